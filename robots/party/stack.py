"""Our twelve boards, and how a shuffled stack of them deals a target for each round.

Tracks with the same corner number have the same objects, and each of those is the target on exactly one back.
"""

from dataclasses import dataclass
from functools import cache
from random import Random

from robots.party import messages
from robots.party.chance import shuffled
from robots.party.rules import Guess, RuleError, Side, Speed
from robots.party.tracks import Track, generate_track

BOARD_COUNT = 12
ROUNDS_PER_STACK = BOARD_COUNT - 1  # The last board of a stack is only ever a track.

# The tracks that share a corner number share their objects, so any back fits any track, and no object can be
# ruled out. There are as many objects as backs: each is the target on exactly one.
# fmt: off
THINGS_BY_NUMBER = {
    1: ("apple", "ball", "boat", "cake", "car", "fish", "flower", "house", "key", "star", "tree", "umbrella"),
    2: ("balloon", "banana", "carrot", "crown", "cup", "heart", "ice-cream", "moon", "mushroom", "present", "rocket",
        "sun"),
    3: ("apple", "banana", "boat", "car", "crown", "fish", "flower", "house", "ice-cream", "present", "rocket", "tree"),
}
# fmt: on
THINGS = tuple(sorted({thing for things in THINGS_BY_NUMBER.values() for thing in things}))


@dataclass(frozen=True)
class Task:
    target: str
    speed: Speed


@dataclass(frozen=True)
class Board:
    """A track with a corner `number` on the front, and on the `back` a task for each of the numbers."""

    index: int
    number: int
    track: Track
    back: dict[int, Task]


@cache
def boards() -> tuple[Board, ...]:
    """Always the same twelve: people print them, and stored rounds refer to them by index."""
    targets = {number: shuffled(Random(number), things) for number, things in THINGS_BY_NUMBER.items()}
    speeds = list(Speed)
    made = []
    for index in range(BOARD_COUNT):
        number = 1 + index * len(THINGS_BY_NUMBER) // BOARD_COUNT
        back = {n: Task(targets[n][index], speeds[(index + n) % len(speeds)]) for n in THINGS_BY_NUMBER}
        made.append(Board(index, number, generate_track(index, THINGS_BY_NUMBER[number]), back))
    return tuple(made)


@dataclass(frozen=True)
class Deal:
    """The two boards of a round: the robot player reads the back of `held`, and all look at the track of `shown`."""

    held: Board
    shown: Board

    @property
    def task(self) -> Task:
        return self.held.back[self.shown.number]

    @property
    def distance(self) -> float:
        return self.shown.track.stop(self.task.target).distance

    def judge(self, thing: str) -> Guess:
        """How far along the track a guessed object lies from the target."""
        things = self.shown.track.things
        if thing not in things:
            raise RuleError(messages.NOT_ON_TRACK(things=things))
        steps = things.index(thing) - things.index(self.task.target)
        return Guess(abs(steps), None if steps == 0 else Side.PAST if steps > 0 else Side.SHORT)

    def guessed(self, guess: Guess) -> str | None:
        """The object that a guess was on, if its steps and side name one."""
        things = self.shown.track.things
        index = things.index(self.task.target) + (guess.off if guess.side is Side.PAST else -guess.off)
        return things[index] if (guess.side or not guess.off) and 0 <= index < len(things) else None


def deal(seed: int, number: int, replays: int = 0) -> Deal:
    """The boards of a round, counted from 1. All twelve are shuffled at the start, and again after round 11.

    A replayed round keeps its track, but the robot player takes another back, as the old target may be known.
    """
    shuffles, top = divmod(number - 1, ROUNDS_PER_STACK)
    stack = shuffled(Random(f"{seed}/{shuffles}"), boards())
    held, shown = stack[top], stack[top + 1]
    spares = shuffled(Random(f"{seed}/round {number}"), (board for board in stack if board not in (held, shown)))
    return Deal([held, *spares][replays % ROUNDS_PER_STACK], shown)
