from leagues.models.entries import Entry
from leagues.models.ladder import Contender, HistoryPoint, Pairing, Standing
from leagues.models.leagues import OPEN_SLUG, League, Membership
from leagues.models.seasons import FinalStanding, Season, Trophy

__all__ = [
    "OPEN_SLUG",
    "Contender",
    "Entry",
    "FinalStanding",
    "HistoryPoint",
    "League",
    "Membership",
    "Pairing",
    "Season",
    "Standing",
    "Trophy",
]
