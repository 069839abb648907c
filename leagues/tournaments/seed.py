"""The daily Open Cup, and The Summit's weekly cup for each weight."""

from calendar import SATURDAY
from datetime import time
from typing import Any
from uuid import UUID

from leagues.models import OPEN_SLUG, SUMMIT_SLUG, League
from leagues.tournaments.models import BUILT_IN_CUPS, OPEN_CUP_ID, SUMMIT_CUP_IDS, Schedule
from leagues.tournaments.rules.formats import Format
from leagues.tournaments.services import create_schedule


def seed() -> None:
    _cup(OPEN_CUP_ID, OPEN_SLUG, time=time(18))
    for hour, (weight, id) in enumerate(SUMMIT_CUP_IDS.items(), 15):
        _cup(id, SUMMIT_SLUG, weight=weight.value, weekday=SATURDAY, time=time(hour))


def _cup(id: UUID, slug: str, **settings: Any) -> None:
    if not Schedule.objects.filter(pk=id).exists():
        league = League.objects.get(slug=slug)
        create_schedule(league=league, id=id, name=BUILT_IN_CUPS[id], format=Format.KNOCKOUT, top=32, **settings)
