"""Everyone meets everyone once, by the circle method."""

from leagues.tournaments.rules.results import Draw, Lineup, Progress


def round_count(size: int) -> int:
    return size - 1 + size % 2


def lineups(size: int, number: int) -> list[Lineup]:
    """Round `number` of the full plan. In an odd field one entrant is alone. The top two seeds meet last."""
    circle = list(range(2, round_count(size) + 2))
    turn = len(circle) - number + 1
    seats = [1, *circle[turn:], *circle[:turn]]
    pairs = (sorted((seats[index], seats[-1 - index])) for index in range(len(seats) // 2))
    return sorted(tuple(entrant for entrant in pair if entrant <= size) for pair in pairs)


def planned_opponent(size: int, number: int, slot: int, entrant: int) -> int:
    """Whom the entrant of a bye would have met, had they not gone."""
    return sum(_matches(size, number)[slot - 1]) - entrant


def draw(progress: Progress, number: int) -> Draw:
    return progress.without_gone(_matches(progress.size, number))


def _matches(size: int, number: int) -> list[Lineup]:
    # Everyone in an odd field rests once, so a rest is not a bye and scores nothing.
    return [pair for pair in lineups(size, number) if len(pair) == 2]
