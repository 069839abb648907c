"""A mission: who starts where, the goal, and the cards on offer. `json_form` reads and checks one."""

import math
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from robots.engine.arena import FULL_LIFE, HEADINGS, SIDE, Placement
from robots.engine.cards import Card
from robots.engine.program import MAX_CARDS, Program, ProgramError
from robots.messages import Message
from robots.missions import messages

Square = tuple[int, int]

EVERY_SQUARE = tuple((x, y) for y in range(SIDE) for x in range(SIDE))
TOLERANCE = 1e-9
"""How far a chance may fall short of the one that it has to reach."""
MAX_STARS = 3


class MissionError(ValueError):
    """What is wrong with a mission, in words for its author."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


@dataclass(frozen=True)
class Start:
    """How a robot may start."""

    squares: tuple[Square, ...] = EVERY_SQUARE
    headings: str = HEADINGS
    life: int = FULL_LIFE

    def to_json(self) -> dict[str, Any]:
        return {"squares": [list(square) for square in self.squares], "headings": self.headings, "life": self.life}


@dataclass(frozen=True)
class Rival:
    program: Program
    start: Start = Start()
    name: str = ""
    """That of a house bot, guard or boss, if it is one."""

    def to_json(self) -> dict[str, Any]:
        return {"program": self.program.to_text(), **self.start.to_json()} | ({"name": self.name} if self.name else {})


@dataclass(frozen=True)
class Goal:
    visit: tuple[Square, ...] = ()
    """Players know these squares as flags."""
    defeat: bool = False
    life: int = 0
    survive: bool = False
    unharmed: bool = False

    def to_json(self) -> dict[str, Any]:
        parts = vars(self) | {"visit": [list(square) for square in self.visit]}
        return {key: value for key, value in parts.items() if value}


@dataclass(frozen=True)
class Star:
    """What a program must do for a star, besides passing: have at most so many cards, or at least this chance."""

    cards: int | None = None
    chance: float | None = None

    def earned(self, size: int, chance: float) -> bool:
        return size <= (self.cards or MAX_CARDS) and chance >= (self.chance or 0) - TOLERANCE

    @property
    def task(self) -> Message:
        return messages.FEW_CARDS(most=self.cards) if self.cards else messages.OFTEN(percent=percent(self.chance or 0))

    def to_json(self) -> dict[str, Any]:
        return {"cards": self.cards} if self.cards else {"chance": self.chance}


@dataclass(frozen=True)
class Opener:
    """Asks what a program does in a turn, once the player has watched the turns before it."""

    program: Program
    start: tuple[Placement, ...]
    """For each of the mission's robots."""
    choices: tuple[Card, ...]
    turn: int = 1

    def to_json(self) -> dict[str, Any]:
        return {
            "program": self.program.to_text(),
            "start": [list(at) for at in self.start],
            "choices": [card.value for card in self.choices],
            "turn": self.turn,
        }


@dataclass(frozen=True)
class Mission:
    title: str
    turns: int
    goal: Goal
    start: Start = field(default_factory=Start)
    rivals: tuple[Rival, ...] = ()
    cards: tuple[Card, ...] = tuple(Card)
    max_cards: int = MAX_CARDS
    pass_chance: float = 1.0
    story: str = ""
    hints: tuple[str, ...] = ()
    starter: Program | None = None
    """A broken bot to mend."""
    opener: Opener | None = None
    stars: tuple[Star, ...] = ()
    """Up to two. A pass is worth three stars, less one for each of these that it misses."""

    @classmethod
    def from_json(cls, data: object) -> "Mission":
        """From decoded JSON. `parse_mission` takes the undecoded kind."""
        from robots.missions.json_form import read_json  # That module builds missions, so it imports this one.

        return read_json(data)

    def to_json(self) -> dict[str, Any]:
        """With every default spelt out, and its texts in English."""
        extras = {
            "story": str(self.story),
            "hints": [str(hint) for hint in self.hints],
            "starter": self.starter and self.starter.to_text(),
            "opener": self.opener and self.opener.to_json(),
            "stars": [star.to_json() for star in self.stars],
        }
        return {
            "title": str(self.title),
            "turns": self.turns,
            "start": self.start.to_json(),
            "rivals": [rival.to_json() for rival in self.rivals],
            "goal": self.goal.to_json(),
            "cards": [card.value for card in self.cards],
            "max_cards": self.max_cards,
            "pass": self.pass_chance,
        } | {key: value for key, value in extras.items() if value}

    @property
    def robots(self) -> tuple[Start, ...]:
        """By seat: the player's, then the rivals'."""
        return (self.start, *(rival.start for rival in self.rivals))

    @property
    def lives(self) -> tuple[int, ...]:
        return tuple(robot.life for robot in self.robots)

    @property
    def rules(self) -> tuple[object, ...]:
        """Equal for missions that differ only in what no pass depends on: texts, stars, and the order of lists."""
        goal = self.goal
        return (
            tuple((frozenset(robot.squares), robot.headings, robot.life) for robot in self.robots),
            tuple(rival.program for rival in self.rivals),
            (frozenset(goal.visit), goal.defeat, goal.life, goal.survive, goal.unharmed),
            (self.turns, frozenset(self.cards), self.max_cards, self.pass_chance),
        )

    def programs(self, player: Program) -> tuple[Program, ...]:
        return (player, *(rival.program for rival in self.rivals))

    @cached_property
    def starts(self) -> int:
        """How many ways there are to put the robots on distinct allowed squares, with allowed headings."""
        robots = self.robots
        ways = Counter({0: 1})  # By the seats, as bits, that stand on the squares so far.
        for square in EVERY_SQUARE:
            seats = [1 << seat for seat, robot in enumerate(robots) if square in robot.squares]
            for placed, count in list(ways.items()):
                ways.update({placed | seat: count for seat in seats if not placed & seat})
        return ways[(1 << len(robots)) - 1] * math.prod(len(robot.headings) for robot in robots)

    @property
    def tasks(self) -> tuple[Message, ...]:
        """All that it takes to pass, in short sentences."""
        goal, flags, rivals = self.goal, len(self.goal.visit), len(self.rivals)
        wanted = (
            (goal.visit, messages.VISIT_ONE() if flags == 1 else messages.VISIT(flags=flags)),
            (goal.defeat, messages.DEFEAT_ONE() if rivals == 1 else messages.DEFEAT(rivals=rivals)),
            (goal.survive, messages.SURVIVE(turns=self.turns)),
            (goal.life, messages.LIFE(life=goal.life)),
            (goal.unharmed, messages.UNHARMED()),
            (not goal.survive, messages.IN_TIME(turns=self.turns)),
            (self.max_cards < MAX_CARDS, messages.FEW_CARDS(most=self.max_cards)),
            (self.pass_chance < 1, messages.OFTEN(percent=percent(self.pass_chance))),
        )
        return tuple(task for applies, task in wanted if applies)

    def check(self, program: Program) -> None:
        """Raises `ProgramError` if the program breaks `cards` or `max_cards`."""
        for node in program.walk():
            if node.card not in self.cards:
                raise ProgramError(messages.CARD_NOT_OFFERED(card=node.card, cards=self.cards))
        if program.size > self.max_cards:
            raise ProgramError(messages.TOO_MANY_CARDS(most=self.max_cards, size=program.size))

    def passes(self, chance: float) -> bool:
        return chance >= self.pass_chance - TOLERANCE

    def stars_for(self, size: int, chance: float) -> int:
        return MAX_STARS - sum(not star.earned(size, chance) for star in self.stars) if self.passes(chance) else 0


def percent(chance: float) -> int:
    """Rounded down, so that a chance never looks as if it reached a mark that it misses."""
    return math.floor((chance + TOLERANCE) * 100)
