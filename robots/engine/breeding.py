"""Climbs from a program to a stronger one with the coach's search. The bosses and guards were bred this way."""

from collections.abc import Collection, Iterator, Sequence

from robots.engine import luck
from robots.engine.cards import ACTIONS, Card
from robots.engine.changes import FACES, Change, one_card_changes
from robots.engine.idle import idle_cards
from robots.engine.program import MAX_CARDS, MAX_ROWS, Program
from robots.engine.search import Search

_GROWTHS_PER_STEP = 600  # About as many as a house bot has one-card changes.
_QUESTIONS = tuple(face for face in FACES if len(face[0].branches) == 2 and face[0] is not Card.IF)


def breed(
    program: Program,
    opponents: Sequence[Program],
    *,
    steps: int,
    max_cards: int = 25,
    seed: int = 0,
    without: Collection[Card] = (),
) -> Iterator[tuple[Program, float]]:
    """Yields each better program with its score. A step makes the best of all one-card changes and some growths.

    No change lays a card that is in `without`. No clock is involved, so the same arguments give the same programs.
    """
    for step in range(steps):
        changes = list(one_card_changes(program))
        if program.size + 2 <= min(max_cards, MAX_CARDS) and program.depth < MAX_ROWS:
            changes += _growths(program, seed, step)
        changes = [change for change in changes if not _lays_any(change, without)]
        search = Search(program, opponents, changes)
        search.try_out()
        for improvement in search.best(1):
            program = _pruned(improvement.change.program)
            yield program, search.score + improvement.gain


def _growths(program: Program, seed: int, step: int) -> Iterator[Change]:
    """Random ways to put a new question above a card, with a new action as its other answer."""
    for attempt in range(_GROWTHS_PER_STEP):
        bits, place = divmod(luck.draw(seed, step * _GROWTHS_PER_STEP + attempt, 0), program.size)
        bits, question = divmod(bits, len(_QUESTIONS))
        bits, action = divmod(bits, len(ACTIONS))
        answers = Program(ACTIONS[action]), program.at(place)
        yield Change(program, place, Program(*_QUESTIONS[question], answers[:: 1 if bits & 1 else -1]))


def _lays_any(change: Change, cards: Collection[Card]) -> bool:
    old = change.original.at(change.place)
    laid = (change.new, *(child for child in change.new.children if child not in (old, *old.children)))
    return any(node.card in cards for node in laid)


def _pruned(program: Program) -> Program:
    for idle in idle_cards(program):
        if idle.keep:
            return _pruned(program.replace(idle.place, dict(program.at(idle.place).branches)[idle.keep]))
    return program
