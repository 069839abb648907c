"""How big a mission may be. Within this, judging is exact."""

from robots.engine.cards import Card
from robots.engine.program import Program
from robots.missions import messages
from robots.missions.mission import Mission, MissionError

MAX_STATES = 4_000_000
MAX_TRANSITIONS = 12_000_000
"""Past either, a program is sampled. bench_missions measures what it costs to find that out."""
MISSION_STATES = 1_000_000
"""What a mission may take of them by itself. It holds a duel: 9,600 starts for 100 turns."""
RIVALS_STATES = 250_000
"""What rivals' coins may take of them, beside a robot that only rests. One that moves makes many times as many."""
LIGHT_STATES = 100_000
"""Where nobody flips a coin, this many are judged as quickly as a built-in mission."""


def check_budget(mission: Mission) -> None:
    """Refuses a mission that is past the budget by itself."""
    # Without coins, each start leads to one state a turn.
    if mission.starts * mission.turns > MISSION_STATES:
        raise MissionError(messages.TOO_MANY_STARTS(count=mission.starts, turns=mission.turns, limit=MISSION_STATES))
    rivals = len(mission.rivals)
    always_legal = rivals < 2 or (rivals == 2 and mission.starts <= 400 and mission.turns <= 20)
    if not always_legal and any(flips_coins(rival.program) for rival in mission.rivals):
        from robots.missions.exact import explore  # It needs NumPy.
        from robots.missions.table import Table

        if explore(Table.of(mission, Program(Card.REST)), mission.starts + RIVALS_STATES) is None:
            raise MissionError(messages.TOO_MUCH_LUCK())


def is_light(mission: Mission, program: Program) -> bool:
    """Whether a small program is sure to be judged quickly. Coins multiply states by every robot and every flag."""
    rivals, flags = len(mission.rivals), len(mission.goal.visit)
    if (rivals == 0 and flags <= 6) or (rivals == 1 and flags == 0):
        return True
    return mission.starts * mission.turns <= LIGHT_STATES and not any(map(flips_coins, mission.programs(program)))


def flips_coins(program: Program) -> bool:
    return any(node.card is Card.COIN for node in program.walk())
