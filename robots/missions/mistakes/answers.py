"""Misunderstandings in an answer to a mission.

The work is one judging, up to `GAMES` games, and then up to `MOST_CHANGES` judgings for each of two kinds of change.
None of those is begun after `seconds` of processor time, so a costly program may have more wrong than is said.
"""

import time
from collections.abc import Iterator

from robots.engine.likeness import TELLING_CARDS, is_close
from robots.engine.program import Program
from robots.missions.games import Showing, play_mission
from robots.missions.mission import Mission
from robots.missions.mistakes import habits, messages, plain, suspects
from robots.missions.mistakes.findings import Finding, Kind
from robots.missions.verdict import judge

SECONDS = 1.0
GAMES = 20
_GAMES_TO_FIND_THEM_IN = 400
_HABIT = 0.5  # The least share of the failing games.
_ONE_MORE_QUESTION = 2  # Cards. Hints lead many pupils to the same answer that is so much over par.


def in_answer(
    mission: Mission, program: Program, *, par: int = 0, classmate_had_it: bool = False, seconds: float = SECONDS
) -> list[Finding]:
    """A program that passes has none, unless it is a classmate's and too long for both to have found it."""
    from robots.missions.exact import chances_by_start  # It needs NumPy.

    chances = chances_by_start(mission, program)
    passed = judge(mission, program).passed if chances is None else mission.passes(chances.mean())
    found: list[Finding] = []
    if not passed:
        games = _failing_games(mission, program)
        if chances is not None:  # Past the budget, no change could be proved to pass.
            found += _mends(mission, program, time.thread_time() + seconds)
        found += [*plain.unreached(program), *_habits(program, games)]
        if chances is not None and len(chances) > 1 and sum(map(mission.passes, chances)) == 1:
            found.append(_one_start(mission, program, games))
    if mission.starter and is_close(program, mission.starter):
        return found
    if twin := plain.twin_of(program):
        return found if passed else [*found, plain.copy_of_built_in(twin)]
    if classmate_had_it and program.size >= TELLING_CARDS and program.size > par + _ONE_MORE_QUESTION:
        found.append(plain.copy_of_classmates(program))
    return found


def telling_game(mission: Mission, program: Program, finding: Finding) -> Showing:
    """A game that shows the finding. It fails, unless the program hardly ever does."""
    return min(_failing_games(mission, program), key=lambda shown: habits.how_telling(shown, finding))


def _failing_games(mission: Mission, program: Program) -> list[Showing]:
    """A fair sample of them. If there are too few to sample, the game that the judge shows."""
    from robots.missions import examples
    from robots.missions.budget import flips_coins
    from robots.missions.table import placements, start_poses

    lucky = any(map(flips_coins, mission.programs(program)))
    starts = examples.sampled_starts(mission)[:_GAMES_TO_FIND_THEM_IN]
    starts = starts if lucky else starts[: mission.starts]
    seeds = sorted(seed for ended in examples.play_games(mission, program, starts) for seed in ended.failed.tolist())
    if not seeds:
        verdict = judge(mission, program)
        return [verdict.failure or verdict.shown]
    poses = start_poses(mission)
    return [play_mission(mission, program, placements(poses[:, starts[seed]]), seed) for seed in seeds[:GAMES]]


def _mends(mission: Mission, program: Program, deadline: float) -> Iterator[Finding]:
    from robots.missions.exact import chances_by_start

    def first_to_pass(changes: Iterator[suspects.Suspect]) -> suspects.Suspect | None:
        for suspect in suspects.in_time(changes, deadline):
            if (chances := chances_by_start(mission, suspect.mended)) is not None and mission.passes(chances.mean()):
                return suspect
        return None

    if swap := first_to_pass(suspects.swaps(program)):
        message = messages.SWAPS_PASS() if swap.everywhere else messages.SWAP_PASSES(card=swap.card.label)
        yield Finding(Kind.SWAPPED, swap.place, message, swap.question, swap.mended)
    if number := first_to_pass(suspects.numbers_one_off(program)):
        message = messages.NUMBER_PASSES(card=number.card.label, other=number.other)
        yield Finding(Kind.ONE_OFF, number.place, message, number.question, number.mended)


def _habits(program: Program, games: list[Showing]) -> Iterator[Finding]:
    for kind in habits.HABITS:
        place, times = habits.commonest_culprit(games, kind)
        card = program.at(place).label
        if times < _HABIT * len(games):
            continue
        if kind is Kind.WALLS:
            message = messages.CRASHES(card=card, times=times, games=len(games))
            yield Finding(kind, place, message, messages.ASK_WALLS(card=card))
        else:
            message = messages.SHOOTS_BLIND(card=card, times=times, games=len(games))
            yield Finding(kind, place, message, messages.ASK_BLIND_SHOTS())


def _one_start(mission: Mission, program: Program, games: list[Showing]) -> Finding:
    shown = min(games, key=lambda shown: shown.turn)
    place = shown.game.turns[shown.turn - 1][0].path[-1]
    message = messages.ONE_START(starts=mission.starts, card=program.at(place).label)
    return Finding(Kind.ONE_START, place, message, messages.ASK_ONE_START())
