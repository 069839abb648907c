from leagues.models.entries import Entry, KeptAlias
from leagues.models.ladder import Contender, HistoryPoint, Pairing, Standing
from leagues.models.leagues import OPEN_SLUG, SUMMIT_SLUG, League, Membership
from leagues.models.seasons import FinalStanding, Season, Trophy
from leagues.models.summit import Climb, Score, Seat, Summit

__all__ = [
    "OPEN_SLUG",
    "SUMMIT_SLUG",
    "Climb",
    "Contender",
    "Entry",
    "FinalStanding",
    "HistoryPoint",
    "KeptAlias",
    "League",
    "Membership",
    "Pairing",
    "Score",
    "Season",
    "Seat",
    "Standing",
    "Summit",
    "Trophy",
]
