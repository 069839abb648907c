"""The daily Open Cup."""

from datetime import time

from leagues.models import OPEN_SLUG, League
from leagues.tournaments.models import OPEN_CUP_ID, OPEN_CUP_NAME, Schedule
from leagues.tournaments.rules.formats import Format
from leagues.tournaments.services import create_schedule


def seed() -> None:
    if not Schedule.objects.filter(pk=OPEN_CUP_ID).exists():
        league = League.objects.get(slug=OPEN_SLUG)
        create_schedule(
            league=league, id=OPEN_CUP_ID, name=OPEN_CUP_NAME, format=Format.KNOCKOUT, top=32, time=time(18)
        )
