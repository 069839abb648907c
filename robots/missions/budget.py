"""How big a mission may be. Within this, judging is exact."""

from robots.engine.cards import Card
from robots.engine.program import Program
from robots.missions import messages
from robots.missions.mission import Mission, MissionError

MAX_STATES = 1_000_000
MAX_TRANSITIONS = 10_000_000


def check_budget(mission: Mission) -> None:
    """Refuses a mission that is past the budget by itself."""
    # Without coins, each start leads to one state a turn.
    if mission.starts * mission.turns > MAX_STATES:
        raise MissionError(messages.TOO_MANY_STARTS(count=mission.starts, turns=mission.turns, limit=MAX_STATES))
    if len(mission.rivals) > 1 and any(flips_coins(rival.program) for rival in mission.rivals):
        from robots.missions.exact import explore  # It needs NumPy.
        from robots.missions.table import Table

        if explore(Table.of(mission, Program(Card.REST))) is None:
            raise MissionError(messages.TOO_MUCH_LUCK())


def flips_coins(program: Program) -> bool:
    return any(node.card is Card.COIN for node in program.walk())
