from argparse import BooleanOptionalAction
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection

from tablebots.site import first_tables
from tablebots.site.operations.backups import BackupError, automatic
from tablebots.site.seeding import seed_site

PREPARING_LOCK = 0x7AB1EB075  # Any number will do, so long as all web processes use the same.


class Command(BaseCommand):
    help = "Migrate the database, and add the house bots and the built-in leagues if they are missing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--backup", action=BooleanOptionalAction, default=True, help="Back up before migrating.")

    def handle(self, *args: Any, backup: bool, **options: Any) -> None:
        if connection.vendor == "postgresql":
            # Web processes that start together take turns. Closing the connection frees the lock.
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_lock(%s)", [PREPARING_LOCK])
        try:
            first_tables.create_if_empty(connection)
            if backup:
                self._back_up()
            call_command("migrate", interactive=False, verbosity=options["verbosity"])
            seed_site()
            automatic.delete_old()
        finally:
            connection.close()

    def _back_up(self) -> None:
        if not (target := automatic.due()):
            return
        self.stdout.write(f"This upgrade changes the database, so the site is first backed up to {target}")
        self.stdout.flush()
        try:
            automatic.take(target)
        except (BackupError, OSError) as error:
            cause = str(getattr(error, "strerror", None) or error).rstrip(".")
            advice = "To upgrade without one, run `tablebots manage prepare --no-backup`."
            raise CommandError(f"The backup failed ({cause}), so nothing was changed. {advice}") from None
