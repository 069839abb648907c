"""The missions that a league can be set."""

from leagues.models import League
from robots.missions import MISSIONS, BuiltIn


def missions_for(league: League) -> dict[str, BuiltIn]:
    """By slug, in order."""
    return dict(MISSIONS)
