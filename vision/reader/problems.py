"""Everything that the reader may have to say about a photo, in words for a child."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from vision.reader.frames import Floats

if TYPE_CHECKING:
    from vision.reader.cards import LaidCard

MESSAGES = {
    "no-cards": "No cards were found in this picture. Take it from above, close enough to see each card's black bars.",
    "too-far": "The cards are too small to read. Move closer, until they fill the picture.",
    "too-dark": "The picture is too dark. Turn on a light, or move to a window.",
    "blurry": "The picture is blurry. Hold the camera still, and tap the cards on the screen to make them sharp.",
    "two-bots": "There are two bots in this picture, or one without its top card. Show one whole bot at a time.",
    "too-big": "{reason}",
    "missing-yes": "{This} needs a YES card below it, on the left.",
    "missing-no": "{This} needs a NO card below it, on the right.",
    "missing-then": "{This} needs one card below it.",
    "cut-off": "The picture ends below {this}, which needs more cards. Step back, so that the whole bot is in it.",
    "extra-card": "{This} is one too many: no card above leads to it. Take it away, or give it a place.",
    "missing-number": "{This} needs a number card on its empty square.",
    "blank-number": "This number card is blank. Swap it for one with numbers on it.",
    "stray-number": "This number card is not on a card's square. Put it on an empty square, or take it away.",
    "upside-down": "{This} is upside down. Turn it so that its black bars are on the left.",
    "sideways": "{This} lies sideways. Turn it so that its black bars are on the left.",
    "unclear-row": "It is hard to tell which row {this} is in. Line it up with its neighbours.",
    "empty-row": "There is a big gap above {this}. Put back the card that is missing, or move the rows closer.",
    "unclear-direction": "It is hard to tell which way round this bot lies. Spread the cards out, and try again.",
    "unclear-strip": "The black bars on {this} are hard to read. Check that they are flat, clean and not shiny.",
    "covered": "Something covers the black bars on {this}. Keep fingers and their shadows away.",
    "odd-card": "This looks like part of a card, or a number card, not like {a}. Check that nothing covers it.",
    "wrong-icon": 'The bars here say "{name}", but its picture says "{seen}". Check for shine or a smudge.',
    "unread-card": "There seems to be a card here that can't be read. Show all of its black bars, or take it away.",
}


@dataclass(frozen=True)
class Finding:
    """A problem before it is put into words. It is about a card, or a place in the picture, or the whole picture."""

    code: str
    card: "LaidCard | None" = None
    outline: Floats | None = None
    detail: str = ""


def message(finding: Finding, name: str) -> str:
    """`name` is what the card reads as, if the finding is about one."""
    this = "this number card" if finding.card and finding.card.is_number else f'this "{name}" card'
    words = {"this": this, "This": "T" + this[1:], "a": f'a whole "{name}" card', "name": name}
    return MESSAGES[finding.code].format(**words, seen=finding.detail, reason=finding.detail)
