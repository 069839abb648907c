"""The rules of Robots: who may play, whose turn it is, and what a guess is worth."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from robots.messages import Message
from robots.party import messages


class RuleError(ValueError):
    """Something that the rules don't allow. The message tells the players what to do instead."""

    @property
    def message(self) -> str:
        """As `str()` gives it, but with its code and parameters."""
        return self.args[0] if self.args and isinstance(self.args[0], Message) else str(self)


class Mode(StrEnum):
    TEAM = "team"
    VERSUS = "versus"


class Speed(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"


class Side(StrEnum):
    """Where a wrong guess lies, seen from the target."""

    SHORT = "short"
    PAST = "past"


class Verdict(StrEnum):
    KEEP_PRACTISING = "keep-practising"
    GOOD = "good"
    REALLY_GREAT = "really-great"
    OUT_OF_THIS_WORLD = "out-of-this-world"


PLAYERS = {Mode.TEAM: range(2, 13), Mode.VERSUS: range(3, 7)}
TEAM_ROUNDS = 11
VERSUS_TURNS_EACH = 3
CHIPS_BY_OFF = {Mode.TEAM: (3, 2, 1), Mode.VERSUS: (2, 1)}
ROBOT_CHIPS_PER_EXACT_GUESS = 1
VERDICT_FROM_CHIPS = {
    Verdict.KEEP_PRACTISING: 0,
    Verdict.GOOD: 21,
    Verdict.REALLY_GREAT: 26,
    Verdict.OUT_OF_THIS_WORLD: 29,
}


def chips_for(mode: Mode, off: int) -> int:
    """What a guess earns when it is `off` steps from the target."""
    chips = CHIPS_BY_OFF[mode]
    return chips[off] if off < len(chips) else 0


def verdict_for(chips: int) -> Verdict:
    return [verdict for verdict, least in VERDICT_FROM_CHIPS.items() if chips >= least][-1]


@dataclass(frozen=True)
class Guess:
    off: int
    side: Side | None = None

    def __post_init__(self) -> None:
        if isinstance(self.off, bool) or not isinstance(self.off, int) or self.off < 0:
            raise RuleError(messages.BAD_COUNT())
        if self.off == 0 and self.side is not None:
            raise RuleError(messages.EXACT_HAS_NO_SIDE())


@dataclass(frozen=True)
class Round:
    """A team's one joint guess, or in versus a guess from each seat but the robot player's."""

    joint: Guess | None = None
    guesses: Mapping[int, Guess] = field(default_factory=dict)
    speed: Speed | None = None

    @property
    def by_seat(self) -> list[tuple[int | None, Guess]]:
        """Every guess, in the order of the seats. A joint guess has no seat."""
        return [(None, self.joint)] if self.joint else [(seat, self.guesses[seat]) for seat in sorted(self.guesses)]


@dataclass(frozen=True)
class Setup:
    """Who plays what. `players` sit clockwise, the first robot player first; a seat is an index into them."""

    mode: Mode
    players: tuple[str, ...]
    normal_speed_only: bool = False
    fixed_robot: bool = False

    def __post_init__(self) -> None:
        allowed = PLAYERS[self.mode]
        if len(self.players) not in allowed:
            wrong_size = messages.TEAM_SIZE if self.mode == Mode.TEAM else messages.VERSUS_SIZE
            raise RuleError(wrong_size(least=allowed[0], most=allowed[-1], count=len(self.players)))
        for name in self.players:
            if self.players.count(name) > 1:
                raise RuleError(messages.NAME_TWICE(name=name))
        if self.fixed_robot and self.mode is not Mode.TEAM:
            raise RuleError(messages.FIXED_ROBOT_IN_VERSUS())

    @property
    def rounds(self) -> int:
        return TEAM_ROUNDS if self.mode is Mode.TEAM else VERSUS_TURNS_EACH * len(self.players)

    @property
    def most_chips(self) -> int:
        """The most that the team, or in versus one player, can end with."""
        exact = chips_for(self.mode, 0)
        if self.mode is Mode.TEAM:
            return exact * self.rounds
        return VERSUS_TURNS_EACH * (len(self.players) - 1) * (exact + ROBOT_CHIPS_PER_EXACT_GUESS)

    def check_number(self, number: int) -> None:
        if not 1 <= number <= self.rounds:
            raise RuleError(messages.NO_SUCH_ROUND(last=self.rounds, round=number))

    def robot(self, number: int) -> int:
        """The seat of the robot player in a round, counted from 1."""
        self.check_number(number)
        return 0 if self.fixed_robot else (number - 1) % len(self.players)

    def guessers(self, number: int) -> list[int]:
        robot = self.robot(number)
        return [seat for seat in range(len(self.players)) if seat != robot]

    def check_round(self, number: int, played: Round) -> None:
        robot = self.robot(number)
        if self.normal_speed_only and played.speed not in (None, Speed.NORMAL):
            raise RuleError(messages.NORMAL_SPEED_ONLY())
        if self.mode is Mode.TEAM:
            if played.joint is None or played.guesses:
                raise RuleError(messages.NEEDS_JOINT_GUESS())
            return
        if played.joint is not None:
            raise RuleError(messages.JOINT_GUESS_IN_VERSUS())
        if robot in played.guesses:
            raise RuleError(messages.ROBOT_GUESSED(name=self.players[robot], round=number))
        if missing := [self.players[seat] for seat in self.guessers(number) if seat not in played.guesses]:
            raise RuleError(messages.GUESSES_MISSING(round=number, names=missing))
        if len(played.guesses) != len(self.players) - 1:
            raise RuleError(messages.STRANGER_GUESSED())

    def chips(self, number: int, played: Round) -> tuple[int, ...]:
        """What a round earns: one number for a team, and one for each seat in versus."""
        if played.joint is not None:
            return (chips_for(self.mode, played.joint.off),)
        earned = [0] * len(self.players)
        for seat, guess in played.guesses.items():
            earned[seat] = chips_for(self.mode, guess.off)
            if guess.off == 0:
                earned[self.robot(number)] += ROBOT_CHIPS_PER_EXACT_GUESS
        return tuple(earned)
