"""The judge."""

from dataclasses import dataclass
from typing import Any

from robots.engine.program import Program
from robots.messages import Message
from robots.missions import messages
from robots.missions.games import Showing
from robots.missions.mission import TOLERANCE, Mission, percent

_STARTS_WORTH_COUNTING = 1_000  # "5,617 of 9,600" says less to a child than "58 of 100".


@dataclass(frozen=True)
class Verdict:
    chance: float
    exact: bool
    """False if the program took the mission past the budget, so that games were sampled."""
    passed: bool
    stars: int
    """0 unless it passed."""
    starts: int
    starts_passed: int | None
    """From how many it is sure to work. None if sampled."""
    summary: Message
    """Such as "It works from 88 of 100 starts."."""
    failure: Showing | None
    """A game that goes wrong soon. None if the chance is 1."""
    success: Showing | None
    """A game that goes well, if it passed."""

    @property
    def shown(self) -> Showing:
        """The game to play first."""
        shown = self.success or self.failure
        assert shown
        return shown

    def to_json(self) -> dict[str, Any]:
        """As `tablebots mission --json` prints it."""
        counterexample = self.failure and self.failure.game.to_json()
        return {"chance": self.chance, "exact": self.exact, "passed": self.passed, "counterexample": counterexample}


def judge(mission: Mission, program: Program) -> Verdict:
    """The same program always gets the same verdict. Raises `ProgramError` if it breaks `cards` or `max_cards`."""
    from robots.missions import exact, examples, rare  # They need NumPy, which is slow to load.

    mission.check(program)
    failure = success = starts_passed = None
    by_luck = False
    if (chances := exact.chances_by_start(mission, program)) is None:
        starts = examples.sampled_starts(mission)
        chance = sum(len(ended.succeeded) for ended in examples.play_games(mission, program, starts)) / len(starts)
        if chance < 1:
            failure = examples.failing_game(mission, program, starts)
        if mission.passes(chance):
            success = examples.passing_game(mission, program, starts)
    else:
        chance, starts_passed = min(float(chances.mean()), 1.0), int((chances >= 1 - TOLERANCE).sum())
        by_luck = int((chances > 0).sum()) > starts_passed
        if chance < 1:
            failure = examples.failing_game(mission, program, examples.likely_starts(mission, program, 1 - chances))
            failure = failure or rare.rare_failing_game(mission, program)
        if chance > 0 and mission.passes(chance):
            success = examples.passing_game(mission, program, examples.likely_starts(mission, program, chances))
    summary = _summary(mission, starts_passed, chance, by_luck=by_luck)
    passed, stars = mission.passes(chance), mission.stars_for(program.size, chance)
    return Verdict(chance, chances is not None, passed, stars, mission.starts, starts_passed, summary, failure, success)


def _summary(mission: Mission, starts_passed: int | None, chance: float, *, by_luck: bool) -> Message:
    starts, needed = mission.starts, percent(mission.pass_chance)
    if starts_passed is None:
        return messages.WORKS_IN_ABOUT(percent=percent(chance))
    if chance >= 1 - TOLERANCE:
        return messages.WORKS() if starts == 1 else messages.WORKS_EVERYWHERE(starts=starts)
    if chance == 0:
        return messages.FAILS()
    if 0 < percent(chance) < needed < 100:
        return messages.WORKS_TOO_SELDOM(percent=percent(chance), needed=needed)
    if not by_luck and starts <= _STARTS_WORTH_COUNTING:
        return messages.WORKS_FROM(passed=starts_passed, starts=starts)
    return messages.WORKS_IN(percent=percent(chance)) if percent(chance) else messages.WORKS_RARELY()
