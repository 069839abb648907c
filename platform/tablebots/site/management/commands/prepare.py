from typing import Any

from django.core.management import BaseCommand, call_command

from tablebots.site.seeding import seed_site


class Command(BaseCommand):
    help = "Migrate the database, and add the house bots and the Open League if they are missing."

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=options["verbosity"])
        seed_site()
