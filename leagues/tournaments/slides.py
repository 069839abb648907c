"""One step of a reveal, as the room sees it: on the projector, on the players' own pages and in the API."""

from collections import Counter
from functools import cached_property

from django.urls import reverse

from leagues.spotlight import top_of
from leagues.tournaments import reveal
from leagues.tournaments.models import Entrant, Tournament
from leagues.tournaments.reveal import Scene, Step
from leagues.tournaments.rules.formats import Format
from leagues.tournaments.scoresheet import Card, Row, Scoresheet, Side
from tablebots.accounts.models import Viewer

NAMES_ON_A_SCREEN = 36
ROWS_ON_A_SCREEN = 12
ROUNDS_WORTH_WAITING_FOR = 3  # With more to go, the reveal offers a jump to its last round.


class ClassHeat(Card):
    @property
    def listed(self) -> list[Side]:
        """By name in the draw, whose seats follow the ladder. Afterwards, only the better half and who goes through."""
        if self.match is None or self.is_bye:
            return sorted(self.sides, key=_bot_name)
        last, half = max(self.match.places), len(self.sides) // 2
        ahead = [side for side in super().listed if side.place != last or last == 1]
        return [side for index, side in enumerate(ahead) if index < half or side.fate == "won"]


class ClassScoresheet(Scoresheet):
    """It names nobody last."""

    def cards(self, number: int) -> list[Card]:
        cards = super().cards(number)
        if self.tournament.rules is Format.SWISS:  # Its matches are drawn from the top of the table to the foot.
            return sorted(cards, key=lambda card: _bot_name(card.sides[0]))
        return [ClassHeat(card.sides, card.match) for card in cards] if self.tournament.rules is Format.MELEE else cards

    @property
    def _placed(self) -> list[Entrant]:
        last = max((entrant.rank or 0 for entrant in self.placings if not entrant.is_house), default=0)
        return [entrant for entrant in super()._placed if entrant.rank != last or entrant.podium_place == 1]


class Slide:
    """It holds nothing that a later step tells. A number past either end gives the step at that end."""

    def __init__(self, tournament: Tournament, number: int, *, viewer: Viewer | None = None) -> None:
        """A viewer's own matches come first."""
        self.tournament, self.viewer = tournament, viewer
        self.final = reveal.final_of(tournament)
        self.steps = reveal.steps(tournament, self.final)
        self.number = min(max(number, 1), len(self.steps))
        self.step = self.steps[self.number - 1]
        self.is_ready = self.step.is_ready(tournament)
        self.for_class = tournament.league.is_class
        ahead = min(tournament.rounds - self.step.round + 1, reveal.BRACKET_ROUNDS)  # Past rounds give up their room.
        kind = ClassScoresheet if self.for_class else Scoresheet
        self.sheet = kind(tournament, through=self.step.rounds_known, bracket_rounds=ahead)

    @property
    def title(self) -> str:
        return self.sheet.title(self.step.round)

    @property
    def following(self) -> Step | None:
        return self.steps[self.number] if self.is_ready and self.number < len(self.steps) else None

    @property
    def last_draw(self) -> int | None:
        """The number of the last round's draw, while that is far off."""
        if not self.is_ready or self.tournament.rounds - self.step.round <= ROUNDS_WORTH_WAITING_FOR:
            return None
        return self.steps.index(Step(Scene.DRAW, self.tournament.rounds)) + 1

    @property
    def way_out(self) -> str:
        """Where the projector goes after the podium. All the results would show a class who came last."""
        league = self.tournament.league
        return (
            reverse("leagues:projector", args=[league.slug]) if self.for_class else self.tournament.get_absolute_url()
        )

    @property
    def in_bracket(self) -> bool:
        """The finalists are introduced by themselves."""
        if self.tournament.rules is not Format.KNOCKOUT or self.step == Step(Scene.DRAW, self.tournament.rounds):
            return False
        return self.step.round >= self.sheet.first_bracket_round

    @cached_property
    def matches(self) -> list[Card]:
        if self.step.scene in (Scene.TABLE, Scene.PODIUM):
            return []
        if self.final and self.step.scene is Scene.GAME:
            return [self.sheet.card(self.final)]
        return sorted(self.sheet.cards(self.step.round), key=lambda card: not self._is_the_viewers(card))

    @cached_property
    def cards(self) -> list[Card]:
        """As many of the matches as a screen holds."""
        return self.matches[: NAMES_ON_A_SCREEN // max((len(card.sides) for card in self.matches), default=1)]

    @property
    def more_cards(self) -> int:
        return len(self.matches) - len(self.cards)

    @cached_property
    def rows(self) -> list[Row]:
        if self.step.scene is not Scene.TABLE:
            return []
        return top_of(self.sheet.table) if self.for_class else self.sheet.table[:ROWS_ON_A_SCREEN]

    @property
    def score(self) -> list[tuple[Side, int]]:
        """The games that each finalist has won before this one."""
        if not self.final or self.step.scene is not Scene.GAME:
            return []
        so_far = Counter(self.final.winners[: self.step.game - 1])
        return [(side, so_far[side.seat]) for side in self.sheet.card(self.final).sides]

    @property
    def podium(self) -> list[Entrant]:
        return [*self.sheet.podium, *self.sheet.beside_podium] if self.step.scene is Scene.PODIUM else []

    def _is_the_viewers(self, card: Card) -> bool:
        player = self.viewer and self.viewer.pk
        return bool(player) and any(side.entrant and side.entrant.player_id == player for side in card.sides)


def shown_slide(tournament: Tournament, viewer: Viewer) -> Slide | None:
    """Where the organiser's reveal stands, if it has begun."""
    if not tournament.shown_step or tournament.status == Tournament.Status.CANCELLED:
        return None
    return Slide(tournament, tournament.shown_step, viewer=viewer)


def _bot_name(side: Side) -> str:
    return side.entrant.bot_name.casefold() if side.entrant else ""
