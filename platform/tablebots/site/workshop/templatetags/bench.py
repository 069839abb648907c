"""What `workshop/editor/bench.html` needs, whichever app's page extends it."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils import translation
from django.utils.html import json_script
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from robots.engine import MAX_CARDS, MAX_ROWS, NUMBER_CARDS, Card
from robots.engine.words import BRANCHES, branch_name, branch_tag, card_label
from tablebots.site.workshop.lessons import LESSONS, MEMORY_LESSONS, Lesson
from vision.deck import icon_svg
from vision.deck.faces import digits
from vision.deck.words import QUESTION

register = template.Library()


@register.simple_tag
def bench_setup(page: dict[str, Any]) -> SafeString:
    """The scripts' `setup`. The page gives at least `source`, `program` and `urls.run`."""
    cards = {
        lesson.card.value: {
            "caption": lesson.caption,
            "typed": card_label(lesson.card, translation),
            "help": lesson.meaning,
            "branches": lesson.card.branches,
            "numbered": lesson.card.takes_numbers,
        }
        for lesson in LESSONS
    }
    common = {"offered": list(cards), "doubts": {}, "loose": [], "mostCards": MAX_CARDS, "mostRows": MAX_ROWS}
    urls, words = {"read": reverse("api:editor-read")} | page["urls"], _words() | page.get("words", {})
    return json_script(common | page | {"cards": cards, "urls": urls, "words": words}, "editor-setup")


@register.simple_tag
def card_faces() -> list[dict[str, Any]]:
    return [
        {"lesson": lesson, "picture": mark_safe(icon_svg(lesson.card, translation)), "suit": _suit(lesson)}
        for lesson in LESSONS
    ]


@register.simple_tag
def number_faces() -> list[tuple[str, str]]:
    """Each number card's name, and what is written on it."""
    in_order = sorted(NUMBER_CARDS, key=lambda numbers: (len(numbers), numbers))
    return [(" ".join(map(str, numbers)), digits(numbers)) for numbers in in_order]


def _suit(lesson: Lesson) -> str:
    if lesson in MEMORY_LESSONS:
        return "memory"
    if lesson.card in (Card.ATTACK, Card.REST):
        return lesson.card.value
    return "move" if lesson.card.is_action else "question"


def _words() -> dict[str, Any]:
    return {
        "gap": _("Empty spot"),
        "places": {
            "": _("%(card)s, the top card"),
            "yes": _("%(card)s, YES of %(above)s"),
            "no": _("%(card)s, NO of %(above)s"),
            "then": _("%(card)s, after %(above)s"),
        },
        "branches": {branch: branch_tag(branch, translation) for branch in BRANCHES},
        "question": QUESTION(translation),
        "typedBranches": {branch: branch_name(branch, translation) for branch in BRANCHES},
        "remembers": _("Remembers %(numbers)s"),
        "pickCard": _("Pick a card for the yellow spot."),
        "pickNumbers": _("Pick a number card for it."),
        "pickAbove": _("Pick a card to go above this one."),
        "pickTool": _("Pick a tool for the yellow card."),
        "pickLoose": _("Some of your cards lie loose in the tray. Lay the missing card, then put them back."),
        "loose": _("Loose cards: %(cards)s"),
        "noSlot": _("That card has no square for a number card."),
        "tookAway": _("The cards that no longer fit below it are gone. Undo brings them back."),
        "copied": _("Copied, with the cards below it. Choose a spot, then Paste."),
        "restored": _("Here are your cards, as you left them."),
        "restarted": _("Back at the start. Undo brings your cards back."),
        "tooManyCards": _("A bot can have at most %d cards.") % MAX_CARDS,
        "tooManyRows": _("A bot can have at most %d rows.") % MAX_ROWS,
        "notKept": _("This browser won't keep your cards, so copy the text before you leave."),
        "fillGaps": _("Fill every empty spot and number square first."),
        "mendText": _("The text has a mistake. Mend it, or tap Undo, and try again."),
        "offline": _("We can't reach the site. Your cards are kept here, so try again in a moment."),
        "loggedOut": _("You were logged out. Your cards are kept: log in, and open this page again."),
    }
