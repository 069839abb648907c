"""Whom the coach's advice is against."""

from collections.abc import Mapping
from dataclasses import dataclass

from leagues.models import Entry, League
from robots.engine import GUARDS, HOUSE_BOTS, Program
from tablebots.bots.models import BotVersion
from tablebots.site.workshop.chances import fingerprint

TOP = 10


@dataclass(frozen=True)
class Field:
    rivals: list[str]
    """Entry ids, or built-in bots' names. Empty for a leader that has left."""
    programs: list[Program]

    def key(self, program: Program) -> str:
        return fingerprint([program, *self.programs])


def field_for(version: BotVersion, league: League | None, *, guards: bool = False) -> Field:
    """With no league, the guards or else the house bots."""
    if league is None:
        return _built_in(GUARDS if guards else HOUSE_BOTS)
    if league.is_summit:
        return _guards_and_leaders(league)
    entries = Entry.objects.filter(league=league).exclude(bot=version.bot_id).exclude(bot__owner__is_active=False)
    top = list(entries.best_first().select_related("version")[:TOP])
    return Field([str(entry.pk) for entry in top], [entry.version.program for entry in top])


def _built_in(bots: Mapping[str, Program]) -> Field:
    return Field(list(bots), list(bots.values()))


def _guards_and_leaders(league: League) -> Field:
    """The very opponents of the ladder, so that the scores agree. A leader meets itself there too."""
    summit = league.summits.current()
    seats = list(summit.seats.select_related("climb")) if summit else []
    entries = [str(seat.climb.entry_id or "") if seat.climb else "" for seat in seats]
    return Field([*GUARDS, *entries], [*GUARDS.values(), *(seat.program for seat in seats)])
