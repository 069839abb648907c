from typing import Any

from django.core.management import BaseCommand, call_command
from django.db import connection

from tablebots.site.seeding import seed_site

PREPARING_LOCK = 0x7AB1EB075  # Any number will do, so long as all web processes use the same.


class Command(BaseCommand):
    help = "Migrate the database, and add the house bots and the built-in leagues if they are missing."

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor == "postgresql":
            # Web processes that start together take turns. Closing the connection frees the lock.
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_lock(%s)", [PREPARING_LOCK])
        try:
            call_command("migrate", interactive=False, verbosity=options["verbosity"])
            seed_site()
        finally:
            connection.close()
