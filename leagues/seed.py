"""The Summit and the Open League."""

from django.conf import settings

from leagues.models import OPEN_SLUG, SUMMIT_SLUG, League
from leagues.models.leagues import BUILT_IN_NAMES
from leagues.services.entries import rebuild_standings, seat_house_bots
from robots.engine import RULES_VERSION

OPEN_LEAGUE = {"visibility": "public", "entries_per_player": 3, "house_bots": True}
THE_SUMMIT = {"visibility": "public", "entries_per_player": 3, "scoring": "summit"}


def seed() -> None:
    for slug, chosen in (OPEN_SLUG, OPEN_LEAGUE), (SUMMIT_SLUG, THE_SUMMIT):
        defaults = {**chosen, "name": BUILT_IN_NAMES[slug], "time_zone": settings.TIME_ZONE}
        league, created = League.objects.get_or_create(slug=slug, defaults=defaults)
        if created:
            league.seasons.create(number=1, scoring=league.scoring)
        seat_house_bots(league)
    for outdated in League.objects.filter(entries__contender__rules_version__lt=RULES_VERSION).distinct():
        rebuild_standings(league=outdated)
