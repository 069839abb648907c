"""What each card means, in words and as a little scene. The engine acts every scene out, so none can be wrong."""

from dataclasses import dataclass
from typing import Any

from django.utils import translation
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from robots.engine import Card, Placement, Program, arena, play
from robots.engine.game import holds
from tablebots.kit.diagrams import Diagram
from vision.deck import caption, card_svg

Start = tuple[tuple[int, int, str], ...]
_ALONE: Start = ((2, 2, "N"),)
_FAR_CORNER = (4, 4, "S")  # A game needs two robots. This one stands aside, and is not drawn.


@dataclass(frozen=True)
class Lesson:
    card: Card
    meaning: StrOrPromise
    numbers: tuple[int, ...] = ()
    scenes: tuple[Start, ...] = ()

    @property
    def caption(self) -> str:
        return caption(self.card, translation)

    @property
    def drawing(self) -> SafeString:
        return mark_safe(card_svg(self.card, language=translation))

    @property
    def example(self) -> SafeString:
        return mark_safe(card_svg(self.card, self.numbers, translation))

    @property
    def pictures(self) -> list[dict[str, Any]]:
        return [(self._acted if self.card.is_action else self._asked)(start) for start in self.scenes]

    @property
    def lives(self) -> list[tuple[int, bool]]:
        """For the life card, which no board can picture: two lives, each with the card's answer."""
        return [(life, life in self.numbers) for life in (2, 4)] if self.card is Card.LIFE else []

    def _acted(self, start: Start) -> dict[str, Any]:
        game = play([Program(self.card), Program(Card.REST)], start=(*start, _FAR_CORNER)[:2], seed=0)
        move = game.turns[0][0]
        robots = [Placement(move.x, move.y, move.heading), *game.start[1 : len(start)]]
        if self.card is Card.REST:
            return {"diagram": Diagram(robots, note="+1")}
        if shot := move.shot:
            return {"diagram": Diagram(robots, seen=_ahead(robots[0], shot.distance), note=f"−{shot.damage}")}
        return {"diagram": Diagram(robots, faint=game.start[0])}

    def _asked(self, start: Start) -> dict[str, Any]:
        board = {seat: Placement(*at) for seat, at in enumerate(start)}
        senses = arena.sense(board, [arena.FULL_LIFE] * len(board))[0]
        looker = int(self.card is Card.THREATENED)
        sight = senses.edge - 1 if self.card is Card.EDGE else arena.sight(looker, board)[1]
        return {
            "diagram": Diagram(list(board.values()), seen=_ahead(board[looker], sight)),
            "answer": "yes" if holds(self.card, self.numbers, senses) else "no",
            "distance": {Card.EDGE: senses.edge, Card.ENEMY: senses.enemy}.get(self.card),
        }


def _ahead(at: Placement, squares: int) -> list[tuple[int, int]]:
    return [arena.ahead(*at, distance) for distance in range(1, squares + 1)]


ACTION_LESSONS = (
    Lesson(Card.FORWARD, _("Step one square ahead."), scenes=(_ALONE,)),
    Lesson(Card.STEP_RIGHT, _("Step one square to the right, still facing the same way."), scenes=(_ALONE,)),
    Lesson(Card.STEP_LEFT, _("Step one square to the left, still facing the same way."), scenes=(_ALONE,)),
    Lesson(Card.STEP_BACK, _("Step one square back, still facing the same way."), scenes=(_ALONE,)),
    Lesson(Card.TURN_RIGHT, _("Make a quarter turn to the right, on the spot."), scenes=(_ALONE,)),
    Lesson(Card.TURN_LEFT, _("Make a quarter turn to the left, on the spot."), scenes=(_ALONE,)),
    Lesson(Card.REST, _("Stand still and get 1 life back, up to 5."), scenes=(_ALONE,)),
    Lesson(
        Card.ATTACK,
        _("Shoot straight ahead. A robot 1, 2 or 3 squares away loses 3, 2 or 1 life."),
        scenes=(((2, 3, "N"), (2, 1, "E")),),
    ),
)
QUESTION_LESSONS = (
    Lesson(
        Card.ENEMY,
        _("Is the nearest robot straight ahead this many squares away?"),
        (1, 2, 3),
        (((2, 4, "N"), (2, 1, "E")), ((2, 4, "N"), (2, 0, "E"))),
    ),
    Lesson(
        Card.EDGE,
        _("Is the wall ahead this many steps away? 1 means that the next step would crash."),
        (1,),
        (((2, 0, "N"),), ((2, 2, "N"),)),
    ),
    Lesson(
        Card.THREATENED,
        _("Is a robot looking at me from 3 squares away or less?"),
        scenes=(((3, 2, "N"), (0, 2, "E")), ((3, 2, "N"), (0, 2, "S"))),
    ),
    Lesson(
        Card.FACE_TO_FACE,
        _("Is the robot that I see looking back at me, from any distance?"),
        scenes=(((2, 4, "N"), (2, 0, "S")), ((2, 4, "N"), (2, 0, "W"))),
    ),
    Lesson(Card.LIFE, _("Is my life one of these numbers?"), (1, 2)),
    Lesson(Card.COIN, _("Toss a coin: YES half the time, NO the other half.")),
)
MEMORY_LESSONS = (
    Lesson(Card.SET, _("Remember these numbers for the rest of this turn and all of the next. Then go on."), (1,)),
    Lesson(Card.IF, _("Do I remember any of these numbers?"), (1,)),
)
LESSONS = (*ACTION_LESSONS, *QUESTION_LESSONS, *MEMORY_LESSONS)
