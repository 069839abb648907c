"""Awarding trophies, for seasons and tournaments alike."""

from leagues.models import League, Trophy
from robots.messages import wording_of
from tablebots.accounts.models import User

LAST_PLACE_WITH_A_TROPHY = 3


def award_trophy(
    *, league: League, player: User | None, place: int, title: str, bot_name: str, link: str, key: str
) -> None:
    """Once for each `key`, which ends in the entry's id. House bots and places below third get nothing."""
    if player is not None and place <= LAST_PLACE_WITH_A_TROPHY:
        details = {"league": league, "player": player, "place": place, "title": title, "bot_name": bot_name}
        Trophy.objects.get_or_create(key=key, defaults={**details, "title_wording": wording_of(title), "link": link})
