"""Where the marks of the records' charts go. The templates draw them as SVG."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from django_stubs_ext import StrOrPromise

from robots.party import Mode, chips_for, rules
from tablebots.party.models import Player
from tablebots.party.records import Pace, Reading, Score, TeamRecord
from tablebots.party.words import SPEEDS

LEFT, RIGHT, TOP, BOTTOM = 40, 308, 12, 138  # The plot, in a picture of 320 × 160.
MOST_CHIPS = rules.TEAM_ROUNDS * chips_for(Mode.TEAM, 0)
CHARTED_GAMES = 30
GRID_PLAYERS = 12


@dataclass(frozen=True)
class Dot:
    x: int
    y: int
    score: Score
    best: bool


@dataclass(frozen=True)
class Trend:
    dots: list[Dot]
    levels: list[tuple[int, int]]  # The chips and height of each line: the floor, and where each verdict begins.


def trend(record: TeamRecord) -> Trend:
    scores, best = record.scores[-CHARTED_GAMES:], record.best
    floor = min(15, min(score.chips for score in scores) // 5 * 5)

    def height(chips: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (chips - floor) / (MOST_CHIPS - floor))

    step = (RIGHT - LEFT) / max(1, len(scores) - 1)
    dots = [Dot(round(LEFT + step * i), height(score.chips), score, score is best) for i, score in enumerate(scores)]
    levels = [floor, *(least for least in rules.VERDICT_FROM_CHIPS.values() if least), MOST_CHIPS]
    return Trend(dots, [(chips, height(chips)) for chips in levels])


@dataclass(frozen=True)
class Grid:
    robots: list[Player]
    rows: list[tuple[Player, list[Reading | None]]]  # A reader, and how they read each robot player.


def reading_grid(pairs: list[Reading]) -> Grid:
    """Among the players who have guessed most. They go by name here, as a club has many pairs and rows hash slowly."""
    guesses: Counter[str] = Counter()
    by_name, cells = {}, {}
    for pair in pairs:
        assert pair.reader
        cells[pair.reader.name, pair.robot.name] = pair
        for player in (pair.robot, pair.reader):
            by_name[player.name] = player
            guesses[player.name] += pair.guesses
    names = [name for name, _count in guesses.most_common(GRID_PLAYERS)]
    robots = [robot for robot in names if any((reader, robot) in cells for reader in names)]
    rows = [(by_name[reader], [cells.get((reader, robot)) for robot in robots]) for reader in names]
    return Grid([by_name[robot] for robot in robots], rows)


def pace_bars(paces: list[Pace]) -> list[tuple[Player, list[tuple[Pace, StrOrPromise, float]]]]:
    """For each player, each speed's name and its share of the longest bar."""
    longest = max((pace.seconds for pace in paces), default=1)
    return [
        (player, [(pace, SPEEDS[pace.speed], pace.seconds / longest) for pace in own])
        for player, own in groupby(paces, key=lambda pace: pace.player)
    ]
