"""What games show of a program in the first seat: crashes into the wall, and shots at nothing."""

from collections import Counter
from collections.abc import Sequence

from robots.engine.arena import SHOT_RANGE, Placement, sight
from robots.engine.cards import Card
from robots.engine.game import Crash, Game
from robots.missions.games import Showing
from robots.missions.mistakes.findings import Finding, Kind

HABITS = (Kind.WALLS, Kind.BLIND_SHOTS)


def slips(game: Game, kind: Kind) -> dict[int, int]:
    """By turn, from 1: the place of the card that crashed, or that fired with nobody in range before or after."""
    found, board = {}, dict(enumerate(game.start))
    for turn, moves in enumerate(game.turns, 1):
        me = moves[0]
        if kind is Kind.WALLS:
            slipped = me.crash is Crash.WALL
        else:
            slipped = me.action is Card.ATTACK and not me.shot and not 0 < sight(0, board)[1] <= SHOT_RANGE
        if slipped:
            found[turn] = me.path[-1]
        board = {seat: Placement(move.x, move.y, move.heading) for seat, move in enumerate(moves) if move.life}
    return found


def culprits(game: Game, kind: Kind) -> set[int]:
    """The cards that slip more than once in this game, or in its last turn. Once on the way is no habit."""
    found = slips(game, kind)
    times = Counter(found.values())
    return {place for turn, place in found.items() if times[place] > 1 or turn == len(game.turns)}


def commonest_culprit(games: Sequence[Showing], kind: Kind) -> tuple[int, int]:
    """Its place, and in how many of the games it is one: 0 if there is none."""
    counts = Counter(place for shown in games for place in sorted(culprits(shown.game, kind)))
    return next(iter(counts.most_common(1)), (0, 0))


def how_telling(shown: Showing, finding: Finding) -> tuple[bool, bool, int]:
    """Lowest for a game that fails, in which the card plays its part, and that is soon over."""
    turns = shown.game.turns[: shown.turn]
    if finding.kind in HABITS:
        plays_its_part = finding.place in culprits(shown.game, finding.kind)
    else:
        plays_its_part = any(finding.place in moves[0].path for moves in turns)
    return shown.succeeded, not plays_its_part, len(turns)
