from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from tablebots.site.operations.readiness import CHECKS, OK, findings


class Command(BaseCommand):
    help = "Say whether the site's parts are working, as /readyz does. Exits with 1 if any is not."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--only", action="append", choices=CHECKS, help="Check this part alone. May be repeated.")

    def handle(self, *args: Any, only: list[str] | None, **options: Any) -> None:
        found = findings(only or CHECKS)
        for part, finding in found.items():
            self.stdout.write(f"{part}: {finding}")
        if failing := [part for part, finding in found.items() if finding != OK]:
            raise CommandError(f"Not ready: {', '.join(failing)}.")
