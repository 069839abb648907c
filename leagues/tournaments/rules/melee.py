"""Heats of up to six, until few enough are left for one final."""

from math import ceil
from typing import NamedTuple

from leagues.tournaments.rules.results import Draw, Progress
from robots.engine.arena import MAX_ROBOTS


class Stage(NamedTuple):
    heats: int
    advancing: int
    """From each heat. Nobody advances from the final."""


def stages(size: int) -> list[Stage]:
    if size <= MAX_ROBOTS:
        return [Stage(1, 0)]
    heats = ceil(size / MAX_ROBOTS)
    # As many as the final holds, though no heat is a formality. With too many heats for one final, two from each.
    advancing = min(MAX_ROBOTS // heats or 2, size // heats - 1)
    return [Stage(heats, advancing), *stages(heats * advancing)]


def round_count(size: int) -> int:
    return len(stages(size))


def draw(progress: Progress, number: int) -> Draw:
    """Entrants are dealt to the heats back and forth, best first, so that the heats are alike in strength."""
    plan = stages(progress.size)
    field = progress.active if number == 1 else _qualifiers(progress, number - 1, plan[number - 2].advancing)
    heats: list[list[int]] = [[] for _ in range(plan[number - 1].heats)]
    for index, entrant in enumerate(field):
        lap, step = divmod(index, len(heats))
        heats[-1 - step if lap % 2 else step].append(entrant)
    return progress.without_gone([tuple(heat) for heat in heats])


def _qualifiers(progress: Progress, number: int, advancing: int) -> list[int]:
    """Heat winners first. The place of an entrant who has gone passes to the next in its heat."""
    through: list[tuple[int, int]] = []
    for result in progress.results_of(number):
        through += enumerate([entrant for entrant in result.order if entrant not in progress.gone][:advancing])
    return [entrant for _place, entrant in sorted(through)]
