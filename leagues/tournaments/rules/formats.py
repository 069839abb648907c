"""The four formats behind one set of questions: how many rounds, who meets whom, and who came where."""

from enum import StrEnum

from leagues.tournaments.rules import knockout, melee, round_robin, swiss, tiebreaks
from leagues.tournaments.rules.results import Draw, Progress, Result, ranks_by_stage


class Format(StrEnum):
    ROUND_ROBIN = "round-robin"
    SWISS = "swiss"
    KNOCKOUT = "knockout"
    MELEE = "melee"


MOST_ENTRANTS = {Format.ROUND_ROBIN: 64, Format.SWISS: 1024, Format.KNOCKOUT: 1024, Format.MELEE: 1024}
TIE_BREAKS = {Format.ROUND_ROBIN: tiebreaks.ROUND_ROBIN_ORDER, Format.SWISS: tiebreaks.SWISS_ORDER}
"""For the formats that are decided on points."""

_DRAWS = {
    Format.ROUND_ROBIN: round_robin.draw,
    Format.SWISS: swiss.draw,
    Format.KNOCKOUT: knockout.draw,
    Format.MELEE: melee.draw,
}


def round_count(format: Format, size: int, swiss_rounds: int | None = None) -> int:
    if size < 2:
        return 0
    match format:
        case Format.ROUND_ROBIN:
            return round_robin.round_count(size)
        case Format.SWISS:
            return swiss.round_count(size, swiss_rounds)
        case Format.KNOCKOUT:
            return knockout.round_count(size)
        case Format.MELEE:
            return melee.round_count(size)


def draw(format: Format, progress: Progress, number: int) -> Draw:
    """Round `number`, from 1. It is empty if all who would have played in it have gone."""
    return _DRAWS[format](progress, number)


def ranks(format: Format, size: int, results: list[Result]) -> dict[int, int]:
    """Every entrant's rank, best first."""
    if format in TIE_BREAKS:
        return {line.entrant: line.rank for line in tiebreaks.table(size, results, TIE_BREAKS[format])}
    return ranks_by_stage(size, results)
