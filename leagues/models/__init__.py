from leagues.models.entries import Entry, KeptAlias
from leagues.models.ladder import Contender, HistoryPoint, Pairing, Standing
from leagues.models.leagues import OPEN_SLUG, League, Membership
from leagues.models.seasons import FinalStanding, Season, Trophy

__all__ = [
    "OPEN_SLUG",
    "Contender",
    "Entry",
    "FinalStanding",
    "HistoryPoint",
    "KeptAlias",
    "League",
    "Membership",
    "Pairing",
    "Season",
    "Standing",
    "Trophy",
]
