"""The running order of a reveal. It follows from the format alone, so even its length gives nothing away."""

from dataclasses import dataclass
from enum import StrEnum

from leagues.tournaments.models import Match, Tournament
from leagues.tournaments.rules.formats import Format

BRACKET_ROUNDS = 3  # A bracket of more leaves names too little room on a projector. Earlier rounds are lists.


class Scene(StrEnum):
    DRAW = "draw"
    GAME = "game"
    RESULTS = "results"
    TABLE = "table"
    PODIUM = "podium"


@dataclass(frozen=True)
class Step:
    scene: Scene
    round: int
    game: int = 0

    @property
    def rounds_known(self) -> int:
        return self.round - 1 if self.scene in (Scene.DRAW, Scene.GAME) else self.round

    def is_ready(self, tournament: Tournament) -> bool:
        if self.scene is Scene.PODIUM:
            return tournament.status == Tournament.Status.FINISHED
        return self.round <= (tournament.round if self.scene is Scene.DRAW else tournament.rounds_played)


def final_of(tournament: Tournament) -> Match | None:
    """The first match of the last round: the final, the Swiss leader's match, or that of the top two seeds."""
    last_round = tournament.matches.filter(round=tournament.rounds).order_by("slot")
    return next((match for match in last_round if match.seeds), None)


def steps(tournament: Tournament, final: Match | None) -> list[Step]:
    order = []
    for number in range(1, tournament.rounds + 1):
        # A bracket shows the next draw by itself, and a round robin's draws hold no surprise.
        in_bracket = tournament.rules is Format.KNOCKOUT and number > tournament.rounds - BRACKET_ROUNDS + 1
        if number in (1, tournament.rounds) or not (in_bracket or tournament.rules is Format.ROUND_ROBIN):
            order.append(Step(Scene.DRAW, number))
        if final and number == final.round:
            order += [Step(Scene.GAME, number, game + 1) for game in range(len(final.seeds) * len(final.lineup))]
        order.append(Step(Scene.RESULTS, number))
        if tournament.tie_breaks and number < tournament.rounds:  # The last would give the podium away.
            order.append(Step(Scene.TABLE, number))
    return [*order, Step(Scene.PODIUM, tournament.rounds)]
