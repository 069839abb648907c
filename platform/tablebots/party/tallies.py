"""What each game adds to its group's records, packed so that thousands of games add up in milliseconds.

A tally is derived from the rounds, and can always be made again. It names only seats, so it outlasts a merge.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from robots.party import Side, Speed
from tablebots.party.models import Game, Tally
from tablebots.party.paces import pace_of

WHOLE_TEAM = -1  # In place of the reader's seat, for the joint guess of several.
SPEEDS = list(Speed)
# These two are stored. A migration that changes either must delete all tallies: the next start makes them again.
READING = np.dtype([("robot", "i1"), ("reader", "i1"), ("counts", "u1", 5)])  # Guesses, exact, 1 off, short, past.
TRIP = np.dtype([("robot", "i1"), ("speed", "i1"), ("pace", "<f8")])


def tally_of(game: Game) -> Tally:
    return Tally(
        game_id=game.pk,
        totals=bytes(game.totals),
        readings=np.array(_readings(game), READING).tobytes(),
        trips=np.array(list(_trips(game)), TRIP).tobytes(),
    )


def store(games: Iterable[Game]) -> None:
    """The caller holds their locks."""
    columns = ["totals", "readings", "trips"]
    tallies = [tally_of(game) for game in games]
    Tally.objects.bulk_create(tallies, update_conflicts=True, unique_fields=["game"], update_fields=columns)


def _readings(game: Game) -> list[tuple[int, int, list[int]]]:
    """A joint guess has a reader only in a team of two."""
    guesses = defaultdict(list)
    for number, played in sorted(game.play.rounds.items()):
        others = game.setup.guessers(number)
        for seat, guess in played.by_seat:
            reader = others[0] if len(others) == 1 else WHOLE_TEAM if seat is None else seat
            marks = (True, guess.off == 0, guess.off == 1, guess.side is Side.SHORT, guess.side is Side.PAST)
            guesses[game.setup.robot(number), reader].append(marks)
    return [(*seats, [sum(column) for column in zip(*marks, strict=True)]) for seats, marks in guesses.items()]


def _trips(game: Game) -> Iterator[tuple[int, int, float]]:
    for number, played in sorted(game.play.rounds.items()):
        if played.speed and (seconds := game.beeps.get(str(number))):
            pace = pace_of(seconds=seconds, distance=game.deal(number).distance)
            yield game.setup.robot(number), SPEEDS.index(played.speed), pace
