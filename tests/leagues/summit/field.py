"""Bots of every weight, some strong enough for a seat."""

from robots.engine import BOSSES, GUARDS, Card, Program
from tests.robots.engine.guard_recipes import ATTACK, CLIMBER, LOOKOUT, PATROL, RESTER


def padded(program):
    """More cards that change nothing."""
    return Program(Card.COIN, (), [program, program])


def resting_at(program, *life):
    return Program(Card.LIFE, life, [Program(Card.REST), program])


MIDDLE_LEADER = GUARDS["warden"].replace(2, Program(Card.ATTACK))
HEAVY_LEADER = resting_at(BOSSES["champion"], 1)
LEADERS = [CLIMBER, RESTER, MIDDLE_LEADER, HEAVY_LEADER]
FIELD = [*LEADERS, padded(CLIMBER), ATTACK, LOOKOUT, PATROL, padded(PATROL)]
PROGRAMS = {"heavy": HEAVY_LEADER, "middle": MIDDLE_LEADER, "climber": CLIMBER, "lookout": LOOKOUT, "attack": ATTACK}
