"""The coach's lesson in words: which card, what it did in the game, and a question to think about."""

from typing import Any

from django.utils import translation
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from robots.engine import Card, Crash, Game, Program
from robots.engine.mistakes import Mistake
from tablebots.site.workshop.advice import Teaching
from vision.deck import caption, card_svg
from vision.deck.words import card_title


def lesson_for(program: Program, teaching: Teaching) -> dict[str, Any]:
    lesson = {"card": card_at(program, teaching.place), "question": _question(program.at(teaching.place))}
    if teaching.mistake and teaching.game:
        told = [_deed(program, teaching.mistake, teaching.game), _harm(teaching.mistake, teaching.game)]
        lesson |= {"what": " ".join(filter(None, told)), "could": _could(teaching.mistake)}
    return lesson


def card_at(program: Program, place: int) -> dict[str, Any]:
    """A card's drawing, and where to find it on the table."""
    node, where, row = program, _("The top card"), 1
    while place:
        above, first = node, node.children[0].size
        branch, node = above.branches[place > first]
        place, row = place - 1 - first * (place > first), row + 1
        words = {
            "yes": _("Row %(row)d, the YES of “%(card)s”"),
            "no": _("Row %(row)d, the NO of “%(card)s”"),
            "then": _("Row %(row)d, below “%(card)s”"),
        }[branch]
        where = words % {"row": row, "card": card_title(above.card, above.numbers, translation)}
    return {"drawing": mark_safe(card_svg(node.card, node.numbers, translation)), "where": where}


def _deed(program: Program, mistake: Mistake, game: Game) -> str:
    move, node = game.turns[mistake.turn - 1][0], program.at(mistake.place)
    assert move.action is not None
    if not node.children:
        words = _("In turn %(turn)d, your robot played this card.")
    elif node.card is Card.SET or mistake.place not in move.path:
        words = _("This card changed what your robot remembered, so in turn %(turn)d it played “%(action)s”.")
    elif mistake.place + 1 in move.path:
        words = _("In turn %(turn)d, this card said YES, so your robot played “%(action)s”.")
    else:
        words = _("In turn %(turn)d, this card said NO, so your robot played “%(action)s”.")
    return words % {"turn": mistake.turn, "action": caption(move.action, translation)}


def _harm(mistake: Mistake, game: Game) -> str:
    mine, theirs = game.turns[mistake.turn - 1]
    if mine.crash:
        return _("It crashed into the wall.") if mine.crash is Crash.WALL else _("It bumped into the other robot.")
    if theirs.shot:
        lost = theirs.shot.damage
        return ngettext("It was shot, and lost %d life.", "It was shot, and lost %d life.", lost) % lost
    return _("Its shot missed.") if mine.action is Card.ATTACK and not mine.shot else ""


def _could(mistake: Mistake) -> str:
    if mistake.could == "win":
        return _("With another card here, you win this very game.")
    return _("With another card here, this very game is a draw.")


def _question(node: Program) -> str:
    if node.card is Card.SET:
        return _("Which numbers should your robot remember here?")
    if node.card is Card.COIN:
        return _("What could your robot ask here, in place of tossing a coin?")
    if node.numbers:
        return _("Would other numbers help here, or another question?")
    return _("What else could your robot ask here?") if node.children else _("What could your robot do here instead?")
