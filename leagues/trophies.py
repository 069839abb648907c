"""Podiums and trophies, for seasons and tournaments alike."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Protocol

from leagues.models import League, Trophy
from robots.engine import Weight
from robots.messages import wording_of
from tablebots.accounts.models import User

LAST_PLACE_WITH_A_TROPHY = 3


class Finisher(Protocol):
    podium_place: int | None

    @property
    def rank(self) -> int | None: ...

    @property
    def is_house(self) -> bool: ...


def fill_podium(league: League, field: Sequence[Finisher]) -> None:
    """Give places 1 to 3 by rank, unsaved. Equals share one. A class's podium is for its players, if any played."""
    players = [finisher for finisher in field if not finisher.is_house]
    counted = players if players and league.is_class else field
    ranks = sorted(finisher.rank or 0 for finisher in counted)
    for finisher in counted:
        place = bisect_left(ranks, finisher.rank or 0) + 1
        finisher.podium_place = place if place <= LAST_PLACE_WITH_A_TROPHY else None


def award_trophy(
    *,
    league: League,
    player: User | None,
    place: int,
    title: str,
    bot_name: str,
    link: str,
    key: str,
    weight: Weight | None = None,
) -> None:
    """Once for each `key`, which ends in the entry's id. House bots and places below third get nothing."""
    if player is not None and place <= LAST_PLACE_WITH_A_TROPHY:
        details = {"league": league, "player": player, "place": place, "title": title, "bot_name": bot_name}
        details |= {"title_wording": wording_of(title), "link": link, "weight": weight or ""}
        Trophy.objects.get_or_create(key=key, defaults=details)
