from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.utils.crypto import get_random_string

from tablebots.accounts.models import User
from tablebots.site.operations.demo import ORGANISER, fill_demo

PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


class Command(BaseCommand):
    help = "Fill a new site with a made-up league, its tournaments and a party group."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--anyway", action="store_true", help="Even though the site already has players.")

    def handle(self, *args: Any, anyway: bool, **options: Any) -> None:
        call_command("prepare", verbosity=0)
        if User.objects.filter(username_key__regex=f"^{ORGANISER}($|-)").exists():
            raise CommandError(f'This site already has a "{ORGANISER}" account. Use a new TABLEBOTS_DATA_DIR.')
        if User.objects.filter(is_staff=False).exists() and not anyway:
            raise CommandError("This site has real players, who would meet the made-up ones. Add --anyway to go on.")
        password = get_random_string(12, PASSWORD_LETTERS)
        club = fill_demo(password=password)
        self.stdout.write(f"The demo is ready, with its league at {club.get_absolute_url()}")
        self.stdout.write(f"Log in as {ORGANISER} with the password {password}")
