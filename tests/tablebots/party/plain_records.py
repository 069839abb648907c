"""The records worked out round by round: what the tallies must add up to, and the baseline for their speed."""

from collections import defaultdict
from statistics import median

from robots.party import Mode, Side, Speed
from tablebots.party.models import Status
from tablebots.party.paces import pace_of
from tablebots.party.records import ENOUGH_GUESSES, Pace, Reading, Records, Score, TeamRecord, VersusRecord


def plain_records(group):
    games = list(group.games.exclude(status=Status.ABANDONED).in_full().reverse())
    finished = [game for game in games if game.status == Status.FINISHED]
    return Records(_teams(finished), _versus(finished), *_readings(games), _paces(games))


def _teams(games):
    records = {}
    for game in games:
        if game.team:
            record = records.setdefault((game.team, game.variant), TeamRecord(game.team, game.variant, game.players))
            record.scores.append(Score(game.pk, game.played_on, game.totals[0]))
    return sorted(records.values(), key=lambda record: -record.best.chips)


def _versus(games):
    records = {}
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


def _guesses(game):
    """Robot player, reader and guess. A joint guess has a reader only in a team of two."""
    for number, played in game.play.rounds.items():
        others = game.setup.guessers(number)
        for seat, guess in played.by_seat:
            reader = others[0] if len(others) == 1 else seat
            yield game.players[game.setup.robot(number)], None if reader is None else game.players[reader], guess


def _readings(games):
    robots = {}
    pairs = {}
    for game in games:
        for robot, reader, guess in _guesses(game):
            _add(robots.setdefault(robot, Reading(robot)), guess)
            if reader:
                _add(pairs.setdefault((robot, reader), Reading(robot, reader)), guess)
    return _best_first(robots.values()), sorted(_best_first(pairs.values()), key=lambda p: p.guesses < ENOUGH_GUESSES)


def _best_first(readings):
    return sorted(readings, key=lambda reading: (-reading.score, -reading.guesses))


def _paces(games):
    times = defaultdict(lambda: {speed: [] for speed in Speed})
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


def _add(reading, guess):
    reading.guesses += 1
    reading.exact += guess.off == 0
    reading.one_off += guess.off == 1
    reading.short += guess.side is Side.SHORT
    reading.past += guess.side is Side.PAST
