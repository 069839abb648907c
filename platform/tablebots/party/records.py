"""A group's records, and the site's table of best team scores. An abandoned game counts in none of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from statistics import mean, median
from uuid import UUID

from django.db.models import F, Window
from django.db.models.functions import RowNumber

from robots.party import Guess, Mode, Side, Speed, Verdict, verdict_for
from tablebots.party.models import Game, Group, Membership, Player, Status, Team
from tablebots.party.paces import pace_of
from tablebots.party.words import VARIANTS, VERDICTS, Variant

TREND_GAMES = 5
ENOUGH_GUESSES = 3  # One versus game's worth. A pair with fewer comes last, so one lucky guess isn't the record.
TABLE_LENGTH = 100


@dataclass(frozen=True)
class Score:
    game: UUID
    played_on: date
    chips: int


@dataclass
class TeamRecord:
    team: Team
    variant: Variant
    players: list[Player]
    scores: list[Score] = field(default_factory=list)  # Oldest first.

    @property
    def best(self) -> Score:
        return max(self.scores, key=lambda score: score.chips)

    @property
    def mean(self) -> float:
        return mean(score.chips for score in self.scores)

    @property
    def trend(self) -> float | None:
        """The mean of the latest games, less that of as many games before them."""
        chips = [score.chips for score in self.scores]
        span = min(TREND_GAMES, len(chips) // 2)
        return mean(chips[-span:]) - mean(chips[-2 * span : -span]) if span else None


@dataclass
class VersusRecord:
    player: Player
    games: int = 0
    wins: int = 0
    chips: int = 0
    rounds: int = 0
    best: int = 0

    @property
    def chips_per_round(self) -> float:
        return self.chips / self.rounds


@dataclass
class Reading:
    """How well a robot player was read: by one `reader`, or by everyone."""

    robot: Player
    reader: Player | None = None
    guesses: int = 0
    exact: int = 0
    one_off: int = 0
    short: int = 0
    past: int = 0

    def add(self, guess: Guess) -> None:
        self.guesses += 1
        self.exact += guess.off == 0
        self.one_off += guess.off == 1
        self.short += guess.side is Side.SHORT
        self.past += guess.side is Side.PAST

    @property
    def score(self) -> float:
        """From 0 to 1. One off counts half, as in versus; the pad doesn't tell wider misses apart in every mode."""
        return (self.exact + self.one_off / 2) / self.guesses


@dataclass(frozen=True)
class Pace:
    """The median time that a player would take for a whole track at one speed."""

    player: Player
    speed: Speed
    seconds: float
    rounds: int


@dataclass(frozen=True)
class Records:
    teams: list[TeamRecord]
    versus: list[VersusRecord]
    robots: list[Reading]
    pairs: list[Reading]
    paces: list[Pace]


def records_of(group: Group) -> Records:
    games = list(group.games.exclude(status=Status.ABANDONED).in_full().reverse())
    finished = [game for game in games if game.status == Status.FINISHED]
    return Records(_teams(finished), _versus(finished), *_readings(games), _paces(games))


def _teams(games: list[Game]) -> list[TeamRecord]:
    records: dict[tuple[Team, Variant], TeamRecord] = {}
    for game in games:
        if game.team:
            record = records.setdefault((game.team, game.variant), TeamRecord(game.team, game.variant, game.players))
            record.scores.append(Score(game.pk, game.played_on, game.totals[0]))
    return sorted(records.values(), key=lambda record: -record.best.chips)


def _versus(games: list[Game]) -> list[VersusRecord]:
    records: dict[Player, VersusRecord] = {}
    for game in games:
        if game.mode == Mode.VERSUS:
            winners = game.winners
            for player, chips in zip(game.players, game.totals, strict=True):
                record = records.setdefault(player, VersusRecord(player))
                record.games += 1
                record.wins += player in winners
                record.chips += chips
                record.rounds += game.setup.rounds
                record.best = max(record.best, chips)
    return sorted(records.values(), key=lambda record: (-record.wins, -record.chips_per_round))


def _guesses(game: Game) -> Iterator[tuple[Player, Player | None, Guess]]:
    """Robot player, reader and guess. A joint guess has a reader only in a team of two."""
    for number, played in game.play.rounds.items():
        others = game.setup.guessers(number)
        for seat, guess in played.by_seat:
            reader = others[0] if len(others) == 1 else seat
            yield game.players[game.setup.robot(number)], None if reader is None else game.players[reader], guess


def _readings(games: list[Game]) -> tuple[list[Reading], list[Reading]]:
    robots: dict[Player, Reading] = {}
    pairs: dict[tuple[Player, Player], Reading] = {}
    for game in games:
        for robot, reader, guess in _guesses(game):
            robots.setdefault(robot, Reading(robot)).add(guess)
            if reader:
                pairs.setdefault((robot, reader), Reading(robot, reader)).add(guess)
    return _best_first(robots.values()), sorted(_best_first(pairs.values()), key=lambda p: p.guesses < ENOUGH_GUESSES)


def _best_first(readings: Iterable[Reading]) -> list[Reading]:
    return sorted(readings, key=lambda reading: (-reading.score, -reading.guesses))


def _paces(games: list[Game]) -> list[Pace]:
    times: dict[Player, dict[Speed, list[float]]] = defaultdict(lambda: {speed: [] for speed in Speed})
    for game in games:
        for number, played in game.play.rounds.items():
            if played.speed and (seconds := game.beeps.get(str(number))):
                robot = game.players[game.setup.robot(number)]
                times[robot][played.speed].append(pace_of(seconds=seconds, distance=game.deal(number).distance))
    return [
        Pace(player, speed, median(seconds), len(seconds))
        for player, speeds in times.items()
        for speed, seconds in speeds.items()
        if seconds
    ]


@dataclass(frozen=True)
class TableRow:
    """All that the site's table tells of a team."""

    rank: int
    team: UUID
    team_name: str
    chips: int
    played_on: date

    @property
    def verdict(self) -> Verdict:
        return verdict_for(self.chips)

    @property
    def verdict_label(self) -> str:
        return str(VERDICTS[self.verdict])


def best_teams(variant: str, length: int = TABLE_LENGTH) -> list[TableRow]:
    """The best score of each team that chose to be listed. Equal scores share a rank, the earlier one first."""
    normal_speed_only, fixed_robot = next(options for options, name in VARIANTS.items() if name == variant)
    order = [F("chips").desc(), F("played_on").asc(), F("created_at").asc()]
    best = (
        Game.objects.filter(
            team__listed=True,
            group__in=Membership.objects.filter(keeper=True, user__is_active=True).values("group"),
            status=Status.FINISHED,
            normal_speed_only=normal_speed_only,
            fixed_robot=fixed_robot,
        )
        .annotate(place=Window(RowNumber(), partition_by="team", order_by=order))
        .filter(place=1)
        .order_by(*order)
    )
    rows = list(best.values_list("team", "team__name", "chips", "played_on")[:length])
    scores = [chips for _team, _name, chips, _day in rows]
    return [TableRow(scores.index(chips) + 1, team, name, chips or 0, day) for team, name, chips, day in rows]
