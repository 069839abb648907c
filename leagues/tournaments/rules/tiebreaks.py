"""The table of a round robin or a Swiss tournament, with the inputs of every tie-break."""

from dataclasses import dataclass, field

from leagues.tournaments.rules.results import Result, ranks_by

WIN, DRAW, LOSS = 3, 1, 0
"""Points for a match. As on the ladder, a win is worth three draws. A bye counts as a win."""

SWISS_ORDER = ("points", "buchholz", "sonneborn_berger", "game_difference")
ROUND_ROBIN_ORDER = ("points", "head_to_head", "sonneborn_berger", "game_difference")


@dataclass
class Meeting:
    """One match, as one of its entrants saw it."""

    round: int
    slot: int
    opponent: int | None
    points: int
    games_won: int
    games_lost: int
    opponent_points: int = 0
    """The opponent's total. A bye stands for an opponent with the entrant's own total."""
    opponent_is_level: bool = False


@dataclass
class Line:
    entrant: int
    meetings: list[Meeting] = field(default_factory=list)
    rank: int = 0

    @property
    def points(self) -> int:
        return sum(meeting.points for meeting in self.meetings)

    @property
    def head_to_head(self) -> int:
        """Points taken from those with the same total."""
        return sum(meeting.points for meeting in self.meetings if meeting.opponent_is_level)

    @property
    def buchholz(self) -> int:
        return sum(meeting.opponent_points for meeting in self.meetings)

    @property
    def sonneborn_berger(self) -> int:
        """Each opponent's total, times the points taken from that opponent."""
        return sum(meeting.points * meeting.opponent_points for meeting in self.meetings)

    @property
    def game_difference(self) -> int:
        return sum(meeting.games_won - meeting.games_lost for meeting in self.meetings)


def table(size: int, results: list[Result], order: tuple[str, ...]) -> list[Line]:
    """Best first, by the figures that `order` names. The order of `results` never matters."""
    lines = {entrant: Line(entrant) for entrant in range(1, size + 1)}
    for result in sorted(results):
        for seat, entrant in enumerate(result.lineup):
            lines[entrant].meetings.append(_meeting(result, seat))
    totals = {entrant: line.points for entrant, line in lines.items()}
    for entrant, line in lines.items():
        for meeting in line.meetings:
            meeting.opponent_points = totals[meeting.opponent or entrant]
            meeting.opponent_is_level = meeting.opponent is not None and meeting.opponent_points == totals[entrant]
    ranks = ranks_by({entrant: tuple(getattr(line, name) for name in order) for entrant, line in lines.items()})
    for entrant, rank in ranks.items():
        lines[entrant].rank = rank
    return [lines[entrant] for entrant in ranks]


def _meeting(result: Result, seat: int) -> Meeting:
    if result.is_bye:
        return Meeting(result.round, result.slot, None, WIN, 0, 0)
    other = 1 - seat
    lead = result.places[other] - result.places[seat]
    points = WIN if lead > 0 else LOSS if lead < 0 else DRAW
    return Meeting(result.round, result.slot, result.lineup[other], points, result.wins[seat], result.wins[other])
