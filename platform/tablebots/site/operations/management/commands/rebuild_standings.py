from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from leagues.models import League
from leagues.services import rebuild_standings


class Command(BaseCommand):
    help = "Have every league's standings summed again from its entries. The match workers do the work."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slugs", nargs="*", metavar="SLUG", help="Only these leagues.")

    def handle(self, *args: Any, slugs: list[str], **options: Any) -> None:
        leagues = list(League.objects.filter(slug__in=slugs) if slugs else League.objects.all())
        if unknown := set(slugs) - {league.slug for league in leagues}:
            raise CommandError(f"There is no league with the slug {', '.join(sorted(unknown))}.")
        for league in leagues:
            rebuild_standings(league=league)
        self.stdout.write(f"Leagues queued: {len(leagues)}. Their tables fill again while the site runs.")
