"""A tournament as pages show it, as it stood after any round: match cards, the bracket and the table."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, partial

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from leagues.tournaments.models import Entrant, Match, Tournament
from leagues.tournaments.rules import melee, round_robin, tiebreaks
from leagues.tournaments.rules.formats import Format
from leagues.tournaments.rules.matches import Decider
from leagues.tournaments.rules.tiebreaks import Line, Meeting
from leagues.trophies import LAST_PLACE_WITH_A_TROPHY

PLINTHS = 4  # A knockout has two in third place.
BRACKET_ROUNDS = 5
"""The last rounds, which are drawn as a bracket: 32 names fill a wide page."""


@dataclass(frozen=True)
class Side:
    entrant: Entrant | None
    """None until an earlier round has filled the place."""
    seat: int = 0
    wins: int | None = None
    place: int | None = None
    outlasted: int | None = None
    fate: str = ""
    """`won`, `lost`, `drew`, or nothing before the match."""


@dataclass(frozen=True)
class Card:
    sides: list[Side]
    match: Match | None = None
    """Only if its result is shown."""

    @property
    def is_bye(self) -> bool:
        return len(self.sides) == 1

    @property
    def listed(self) -> list[Side]:
        """As a list of matches shows them: by place."""
        return sorted(self.sides, key=lambda side: side.place or 0)

    @property
    def unlisted(self) -> int:
        return len(self.sides) - len(self.listed)

    @property
    def note(self) -> str:
        notes: dict[str, str] = {
            Decider.ODDS: _("won on the odds"),
            Decider.SEEDING: _("won on seeding"),
            Decider.OUTLASTING: _("won by outlasting"),
        }
        return notes.get(self.match.decider, "") if self.match else ""


@dataclass(frozen=True)
class Column:
    """One half of a round of the bracket, or its final."""

    round: int
    title: str
    depth: int
    half: str
    cards: list[Card]


@dataclass(frozen=True)
class Cell:
    meeting: Meeting
    opponent: Entrant | None
    href: str


@dataclass(frozen=True)
class Row:
    entrant: Entrant
    line: Line
    figures: list[int]
    """The tie-breaks, in their order."""

    @property
    def rank(self) -> int:
        return self.line.rank

    @property
    def is_house(self) -> bool:
        return self.entrant.is_house


class Scoresheet:
    def __init__(
        self, tournament: Tournament, *, through: int | None = None, bracket_rounds: int = BRACKET_ROUNDS
    ) -> None:
        """With `through`, nothing is known but the results of that many rounds and the draw of the next."""
        self.tournament = tournament
        self.first_bracket_round = max(tournament.rounds - bracket_rounds + 1, 1)
        self.through = tournament.rounds if through is None else through

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        return {entrant.seeding: entrant for entrant in self.tournament.entrants.with_names().order_by("seeding")}

    @cached_property
    def _rounds(self) -> dict[int, list[Match]]:
        rounds = defaultdict(list)
        for match in self.tournament.matches.filter(round__lte=self.through + 1).order_by("round", "slot"):
            rounds[match.round].append(match)
        return dict(rounds)

    @property
    def placings(self) -> list[Entrant]:
        placed = [entrant for entrant in self.entrants.values() if entrant.rank]
        return sorted(placed, key=lambda entrant: entrant.rank or 0)

    @property
    def podium(self) -> list[Entrant]:
        return self._placed[:PLINTHS]

    @property
    def beside_podium(self) -> list[Entrant]:
        """Those who share a place on it, and for whom it has no room."""
        return self._placed[PLINTHS:]

    @property
    def house_bots_in_front(self) -> list[Entrant]:
        house_bots = [entrant for entrant in self.placings if entrant.is_house]
        return [entrant for entrant in house_bots if (entrant.rank or 0) <= LAST_PLACE_WITH_A_TROPHY]

    @property
    def _placed(self) -> list[Entrant]:
        return [entrant for entrant in self.placings if entrant.podium_place]

    def title(self, number: int) -> str:
        left = self.tournament.rounds - number
        if self.tournament.rules is Format.KNOCKOUT and left < 3:
            # Translators: A noun: one of a tournament's last rounds.
            return (_("Final"), _("Semi-finals"), _("Quarter-finals"))[left]
        if self.tournament.rules is Format.MELEE and (left == 0 or number == 1):
            # Translators: In a melee: its last game, and the games that lead to it.
            return _("Heats") if left else _("Final")
        return _("Round %(number)d") % {"number": number}

    @property
    def round_titles(self) -> list[tuple[int, str]]:
        """Of the rounds that have been drawn."""
        return [(number, self.title(number)) for number in range(1, self.tournament.round + 1)]

    def cards(self, number: int) -> list[Card]:
        return [self.card(match) for match in self._rounds.get(number, [])]

    def cards_of(self, seeding: int) -> list[tuple[str, Card]]:
        played = (match for matches in self._rounds.values() for match in matches if seeding in match.lineup)
        return [(self.title(match.round), self.card(match)) for match in played]

    def card(self, match: Match) -> Card:
        entrants = [self.entrants[seeding] for seeding in match.lineup]
        if not self._is_shown(match):
            return Card([Side(entrant, seat) for seat, entrant in enumerate(entrants)])
        outlasted = match.outlasted or [None] * len(entrants)
        sides = [
            Side(entrant, seat, match.wins[seat], match.places[seat], outlasted[seat], self._fate(match, seat))
            for seat, entrant in enumerate(entrants)
        ]
        return Card(sides, match)

    @cached_property
    def bracket(self) -> list[Column]:
        columns = []
        for number in range(self.first_bracket_round, self.tournament.rounds + 1):
            depth = self.tournament.rounds - number
            drawn = {match.slot: self.card(match) for match in self._rounds.get(number, [])}
            cards = [drawn.get(slot) or Card([Side(None), Side(None)]) for slot in range(1, 2**depth + 1)]
            middle = len(cards) // 2
            halves = {"left": cards[:middle], "right": cards[middle:]} if depth else {"centre": cards}
            columns += [Column(number, self.title(number), depth, half, part) for half, part in halves.items()]
        return columns

    @cached_property
    def table(self) -> list[Row]:
        """For the formats that are decided on points."""
        order = self.tournament.tie_breaks
        if not order:
            return []
        results = [match.result for matches in self._rounds.values() for match in matches if self._is_shown(match)]
        lines = tiebreaks.table(self.tournament.size, results, order)
        return [Row(self.entrants[line.entrant], line, [getattr(line, name) for name in order[1:]]) for line in lines]

    @property
    def tie_break_names(self) -> list[str]:
        names = {
            # Translators: Points from the matches between level bots.
            "head_to_head": pgettext("tie-break", "Head to head"),
            "buchholz": _("Buchholz"),
            "sonneborn_berger": _("Sonneborn-Berger"),
            "game_difference": _("Game difference"),
        }
        return [names[name] for name in self.tournament.tie_breaks[1:]]

    def cells(self, row: Row) -> list[Cell | None]:
        """A row of the crosstable: by round in a Swiss tournament, and by the opponent's row in a round robin."""
        if self.tournament.rules is Format.SWISS:
            by_round = {meeting.round: meeting for meeting in row.line.meetings}
            meetings = [by_round.get(number) for number in range(1, self.tournament.rounds + 1)]
        else:
            planned = partial(round_robin.planned_opponent, self.tournament.size, entrant=row.line.entrant)
            by_opponent = {each.opponent or planned(each.round, each.slot): each for each in row.line.meetings}
            meetings = [by_opponent.get(other.line.entrant) for other in self.table]
        return [self._cell(meeting) if meeting else None for meeting in meetings]

    def _cell(self, meeting: Meeting) -> Cell:
        # Relative to the tournament's page: reversing the 4,032 links of a full round robin is slow.
        return Cell(meeting, self.entrants.get(meeting.opponent or 0), f"rounds/{meeting.round}/{meeting.slot}/")

    def _is_shown(self, match: Match) -> bool:
        return bool(match.decider) and match.round <= self.through

    def _fate(self, match: Match, seat: int) -> str:
        if match.places == [1, 1]:
            return "drew"
        is_melee = self.tournament.rules is Format.MELEE
        advancing = melee.stages(self.tournament.size)[match.round - 1].advancing if is_melee else 1
        return "won" if match.places[seat] <= max(advancing, 1) else "lost"
