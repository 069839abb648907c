"""Misunderstandings in a bot. It has no pass mark, so claims are checked against its exact duels with the guards.

Nearly any bot can be tuned, and that is no misunderstanding. So a change counts only if it cures a bad habit and raises
the trial, or if it is a swap that raises the trial a great deal. Only the best such change is named.

The work is up to two games against each guard, for the bot and for each change, and a trial for each change that those
games don't rule out. No change is begun after `seconds` of processor time. A bot of over `MOST_CARDS` plays no game.
"""

import time
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from statistics import fmean

from robots.engine.arena import TURN_LIMIT
from robots.engine.cards import Card
from robots.engine.guards import GUARDS
from robots.engine.likeness import TELLING_CARDS
from robots.engine.luck import random_start
from robots.engine.program import MAX_ROWS, Program
from robots.missions.games import Showing, play_mission
from robots.missions.mission import Goal, Mission, Rival
from robots.missions.mistakes import habits, messages, plain, suspects
from robots.missions.mistakes.findings import Finding, Kind

SECONDS = 3.0
MOST_CARDS = 63

_DUELS = tuple(Mission(name, TURN_LIMIT, Goal(defeat=True), rivals=(Rival(bot),)) for name, bot in GUARDS.items()) * 2
_HABIT = len(_DUELS) // 3  # Games.
_LIFE_TO_WALLS = 1.5  # In a mean game.
_GAIN, _GREAT_GAIN = 0.03, 0.15  # Of the trial.
_WEAK, _STRONG = 0.2, 0.5  # Trials. A bot that only attacks has 0.24. A strong one's crashes are the price of dodging.


def in_bot(
    program: Program, *, copied: str = "", classmate_had_it: bool = False, seconds: float = SECONDS
) -> list[Finding]:
    """`copied` names the built-in bot that it is known to be an unchanged copy of, however small."""
    found = list(plain.unreached(program))
    if twin := copied or plain.twin_of(program):
        return [*found, plain.copy_of_built_in(twin)]
    if program.size <= MOST_CARDS and _trial(program) < _STRONG:
        found += [*_habits(program), *_mends(program, time.thread_time() + seconds)]
    if classmate_had_it and program.size >= TELLING_CARDS:
        found.append(plain.copy_of_classmates(program))
    return sorted(found, key=lambda finding: list(Kind).index(finding.kind))


def telling_duel(program: Program, finding: Finding) -> tuple[Mission, Showing]:
    """A duel with a guard, as a mission, and a game of it that shows the finding."""
    return min(zip(_DUELS, _games(program), strict=True), key=lambda duel: habits.how_telling(duel[1], finding))


@lru_cache(maxsize=4)
def _games(program: Program) -> tuple[Showing, ...]:
    return tuple(_game(program, seed) for seed in range(len(_DUELS)))


def _game(program: Program, seed: int) -> Showing:
    return play_mission(_DUELS[seed], program, random_start(2, seed), seed)


@lru_cache(maxsize=1024)
def _trial(program: Program) -> float:
    from robots.engine import trial  # It needs NumPy.

    return trial(program)


def _score(program: Program) -> int:
    return round(100 * _trial(program))


def _habits(program: Program) -> Iterator[Finding]:
    from robots.engine import life_lost

    place, times = habits.commonest_culprit(_games(program), Kind.WALLS)
    if times and (life := fmean(life_lost(program, guard).walls for guard in GUARDS.values())) >= _LIFE_TO_WALLS:
        card = program.at(place).label
        message = messages.LOSES_TO_WALLS(life=round(life), card=card)
        yield Finding(Kind.WALLS, place, message, messages.ASK_WALLS(card=card))

    # Some bots fire blind on purpose, at whoever may walk past. They aren't weak, and don't gain by looking first.
    place, times = habits.commonest_culprit(_games(program), Kind.BLIND_SHOTS)
    if times < _HABIT or program.depth == MAX_ROWS:
        return
    looking = program.replace(place, Program(Card.ENEMY, (1, 2, 3), (program.at(place), Program(Card.TURN_RIGHT))))
    if _trial(looking) >= _trial(program) + _GAIN:
        message = messages.LOOKING_GAINS(card=Card.ATTACK, before=_score(program), after=_score(looking))
        yield Finding(Kind.BLIND_SHOTS, place, message, messages.ASK_BLIND_SHOTS(), looking)
    elif _trial(program) < _WEAK:
        message = messages.BLIND_AND_WEAK(card=Card.ATTACK, times=times, games=len(_DUELS), score=_score(program))
        yield Finding(Kind.BLIND_SHOTS, place, message, messages.ASK_BLIND_SHOTS())


def _mends(program: Program, deadline: float) -> Iterator[Finding]:
    before = [sum(shows) for shows in zip(*map(_habits_in, _games(program)), strict=True)]

    def cures(after: list[int]) -> bool:
        return any(was >= _HABIT and now <= was // 3 for was, now in zip(before, after, strict=True))

    def mends(suspect: suspects.Suspect) -> bool:
        after = [0] * len(before)
        for shown in _games_with(suspect, program):  # The counts only rise, so most changes fail in a few games.
            after = [count + shows for count, shows in zip(after, _habits_in(shown), strict=True)]
            if any(now >= _HABIT > was for was, now in zip(before, after, strict=True)):
                return False
            if not (suspect.is_swap or cures(after)):
                return False
        return _trial(suspect.mended) >= _trial(program) + (_GAIN if cures(after) else _GREAT_GAIN)

    numbers = suspects.numbers_one_off(program) if max(before) >= _HABIT else ()
    tried = chain(suspects.in_time(suspects.swaps(program), deadline), suspects.in_time(numbers, deadline))
    if best := max(filter(mends, tried), key=lambda suspect: _trial(suspect.mended), default=None):
        was, now = _score(program), _score(best.mended)
        if best.everywhere:
            message = messages.SWAPS_GAIN(before=was, after=now)
        elif best.is_swap:
            message = messages.SWAP_GAINS(card=best.card.label, before=was, after=now)
        else:
            message = messages.NUMBER_GAINS(card=best.card.label, other=best.other, before=was, after=now)
        yield Finding(Kind.SWAPPED if best.is_swap else Kind.ONE_OFF, best.place, message, best.question, best.mended)


def _games_with(suspect: suspects.Suspect, program: Program) -> Iterator[Showing]:
    """The changed program's. A game that never came to the changed card would go the same way, so it isn't played."""
    for seed, shown in enumerate(_games(program)):
        differs = suspect.everywhere or any(suspect.place in moves[0].path for moves in shown.game.turns)
        yield _game(suspect.mended, seed) if differs else shown


def _habits_in(shown: Showing) -> list[bool]:
    return [bool(habits.culprits(shown.game, kind)) for kind in habits.HABITS]
