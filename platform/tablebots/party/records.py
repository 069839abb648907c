"""A group's records, and the site's table of best team scores. An abandoned game counts in none of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import chain
from statistics import fmean
from typing import Any, NamedTuple
from uuid import UUID

import numpy as np
from django.db.models import F, TextField, Window
from django.db.models.functions import Cast, RowNumber
from numpy.typing import NDArray

from robots.party import Speed, Verdict, verdict_for
from robots.party.rules import VERSUS_TURNS_EACH
from tablebots.party.models import Game, Group, Membership, Player, Seat, Status, Team
from tablebots.party.tallies import READING, SPEEDS, TRIP, WHOLE_TEAM, tally_of
from tablebots.party.words import VARIANTS, VERDICTS, Variant

TREND_GAMES = 5
ENOUGH_GUESSES = 3  # One versus game's worth. A pair with fewer comes last, so one lucky guess isn't the record.
TABLE_LENGTH = 100

Array = NDArray[Any]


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
        return fmean([score.chips for score in self.scores])

    @property
    def trend(self) -> float | None:
        """The mean of the latest games, less that of as many games before them."""
        chips = [score.chips for score in self.scores]
        span = min(TREND_GAMES, len(chips) // 2)
        return fmean(chips[-span:]) - fmean(chips[-2 * span : -span]) if span else None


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


class _Counted(NamedTuple):
    """A game that counts, with its tally."""

    id: str
    team: str | None
    normal_speed_only: bool
    fixed_robot: bool
    status: str
    played_on: date
    totals: bytes
    readings: bytes
    trips: bytes
    seated: list[int]  # Indexes into the group's players, clockwise.


def records_of(group: Group) -> Records:
    """Equal records stand in the order in which they were first set."""
    # Read in this order, what a game refers to is there, unless it has been merged or deleted meanwhile.
    rows = _tallied(group)
    seats = Seat.objects.filter(game__group=group).values_list(_text("game"), _text("player"))
    seated: dict[str, list[str]] = defaultdict(list)
    for game, player in seats:
        seated[game].append(player)
    players = list(group.players.annotate(text_id=_text("id")))
    teams = {team.text_id: team for team in Team.objects.filter(group=group).annotate(text_id=_text("id"))}
    index_of = {player.text_id: index for index, player in enumerate(players)}
    games = [
        _Counted(*row, [index_of[player] for player in lineup])  # type: ignore[call-arg]
        for row in rows
        if (lineup := seated[row[0]]) and index_of.keys() >= {*lineup} and (row[1] is None or row[1] in teams)
    ]
    finished = [game for game in games if game.status == Status.FINISHED]
    return Records(
        _teams(finished, teams, players), _versus(finished, players), *_readings(games, players), _paces(games, players)
    )


def _text(column: str) -> Cast:
    """An id as the database spells it. Making a UUID of each would take longer than all the sums."""
    return Cast(column, TextField())


def _tallied(group: Group) -> list[tuple[Any, ...]]:
    """Oldest first. Just after an upgrade, some games have no stored tally yet."""
    games = group.games.exclude(status=Status.ABANDONED).reverse()
    own = (_text("id"), _text("team"), "normal_speed_only", "fixed_robot", "status", "played_on")
    rows: list[tuple[Any, ...]] = list(games.values_list(*own, "tally__totals", "tally__readings", "tally__trips"))
    if untallied := {UUID(row[0]): index for index, row in enumerate(rows) if row[-1] is None}:
        for game in games.filter(pk__in=untallied).in_full().iterator(chunk_size=200):
            tally, index = tally_of(game), untallied[game.pk]
            rows[index] = (*rows[index][: len(own)], tally.totals, tally.readings, tally.trips)
    return [row for row in rows if row[-1] is not None]


def _teams(games: list[_Counted], teams: Mapping[str, Team], players: Sequence[Player]) -> list[TeamRecord]:
    records: dict[tuple[str, Variant], TeamRecord] = {}
    for game in games:
        if game.team:
            variant = VARIANTS[game.normal_speed_only, game.fixed_robot]
            if (record := records.get((game.team, variant))) is None:
                seated = [players[index] for index in game.seated]
                record = records[game.team, variant] = TeamRecord(teams[game.team], variant, seated)
            record.scores.append(Score(UUID(game.id), game.played_on, game.totals[0]))
    return sorted(records.values(), key=lambda record: -record.best.chips)


def _versus(games: list[_Counted], players: Sequence[Player]) -> list[VersusRecord]:
    records: dict[int, VersusRecord] = {}
    for game in games:
        if not game.team:
            most, rounds = max(game.totals), VERSUS_TURNS_EACH * len(game.seated)
            for index, chips in zip(game.seated, game.totals, strict=True):
                if (record := records.get(index)) is None:
                    record = records[index] = VersusRecord(players[index])
                record.games += 1
                record.wins += chips == most
                record.chips += chips
                record.rounds += rounds
                record.best = max(record.best, chips)
    return sorted(records.values(), key=lambda record: (-record.wins, -record.chips_per_round))


def _readings(games: list[_Counted], players: Sequence[Player]) -> tuple[list[Reading], list[Reading]]:
    rows, player_at = _unpacked(games, [game.readings for game in games], READING)
    robots, readers, alone = player_at(rows["robot"]), player_at(rows["reader"]), rows["reader"] != WHOLE_TEAM
    by_robot = [Reading(players[robot], None, *counts) for robot, counts in _sums(robots, rows["counts"])]
    pairs = [
        Reading(players[pair // len(players)], players[pair % len(players)], *counts)
        for pair, counts in _sums((robots * len(players) + readers)[alone], rows["counts"][alone])
    ]
    return _best_first(by_robot), sorted(_best_first(pairs), key=lambda pair: pair.guesses < ENOUGH_GUESSES)


def _best_first(readings: Iterable[Reading]) -> list[Reading]:
    return sorted(readings, key=lambda reading: (-reading.score, -reading.guesses))


def _paces(games: list[_Counted], players: Sequence[Player]) -> list[Pace]:
    trips, player_at = _unpacked(games, [game.trips for game in games], TRIP)
    robots, paces = player_at(trips["robot"]), []
    for robot in dict.fromkeys(robots.tolist()):
        own = trips[robots == robot]
        for code, speed in enumerate(SPEEDS):
            if len(times := own["pace"][own["speed"] == code]):
                paces.append(Pace(players[robot], speed, float(np.median(times)), len(times)))
    return paces


def _unpacked(
    games: list[_Counted], packed: list[bytes], kind: np.dtype[Any]
) -> tuple[Array, Callable[[Array], Array]]:
    """The rows of all the games, shape (rows,), and a function from a seat for each row to its player's index."""
    seated = np.fromiter(chain.from_iterable(game.seated for game in games), int)
    firsts = np.cumsum([0, *(len(game.seated) for game in games)])[:-1]
    first_seat = np.repeat(firsts, np.array([len(own) // kind.itemsize for own in packed], int))
    return np.frombuffer(b"".join(packed), kind), lambda seats: seated[first_seat + seats]


def _sums(keys: Array, counts: Array) -> Iterator[tuple[int, list[int]]]:
    """Each of the keys, shape (rows,), as it first comes, with the sum of its rows of counts, shape (rows, columns)."""
    unique, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    sums = np.stack([np.bincount(inverse, column) for column in counts.T], axis=1).astype(int)
    order = np.argsort(first)
    return zip(unique[order].tolist(), sums[order].tolist(), strict=True)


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
        .annotate(nth=Window(RowNumber(), partition_by="team", order_by=order))
        .filter(nth=1)
        .order_by(*order)
    )
    rows = list(best.values_list("team", "team__name", "chips", "played_on")[:length])
    scores = [chips for _team, _name, chips, _day in rows]
    return [TableRow(scores.index(chips) + 1, team, name, chips or 0, day) for team, name, chips, day in rows]
