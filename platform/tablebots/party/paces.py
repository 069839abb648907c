"""How fast each player usually travels, from their warm-up and their latest timed trips."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import median

from robots.party import Board, Speed
from tablebots.party.models import Game, Player, Seat, Status

PACE_TRACK = 1350  # Board units: the mean length of the twelve tracks, to the nearest 50.
STEADY = {Speed.SLOW: 12.0, Speed.NORMAL: 8.0, Speed.FAST: 4.5}  # The phone's own paces, when it is the robot.
SHORTEST_TRIP, LONGEST_TRIP = 0.05, 600  # Seconds between the beeps.
LATEST_GAMES = 20
LATEST_TRIPS = 9  # At one speed. Few, so that "usual" follows a child who is growing steadier.


def pace_of(*, seconds: float, distance: float) -> float:
    """A pace is the time for a track of average length."""
    return seconds * PACE_TRACK / distance


def usual_paces(players: Iterable[Player]) -> dict[Player, dict[Speed, float]]:
    """A round that has no score yet is left out, as its pace would give its target away."""
    paces: dict[Player, dict[Speed, list[float]]] = {player: defaultdict(list) for player in players}
    games = Game.objects.filter(without_box=True, pk__in=Seat.objects.filter(player__in=paces).values("game"))
    for game in games.exclude(status=Status.ABANDONED).order_by("-changed_at").in_full()[:LATEST_GAMES]:
        for number, played in reversed([*game.play.rounds.items()]):
            robot, seconds = game.players[game.setup.robot(number)], game.beeps.get(str(number))
            if robot in paces and played.speed and seconds and len(paces[robot][played.speed]) < LATEST_TRIPS:
                paces[robot][played.speed].append(pace_of(seconds=seconds, distance=game.deal(number).distance))
    for player, by_speed in paces.items():
        for speed, pace in player.warm_up.items():
            by_speed[Speed(speed)].append(pace)
    return {player: {speed: median(each) for speed, each in by_speed.items()} for player, by_speed in paces.items()}


def reached(board: Board, *, seconds: float, pace: float) -> str:
    """The object nearest to where that pace leads in that time."""
    distance = seconds / pace * PACE_TRACK
    return min(board.track.stops, key=lambda stop: abs(stop.distance - distance)).thing
