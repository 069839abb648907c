"""Everything that the reader may have to say about a photo, in words for a child."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from robots.engine import Card
from vision.reader.cards import Face, LaidCard
from vision.reader.frames import Floats

MESSAGES = {
    "no-cards": "No cards were found in this picture. Take it from above, close enough to see each card's black bars.",
    "too-far": "This looks too far away to read. Move closer, until the cards fill the picture.",
    "too-dark": "The picture is too dark. Turn on a light, or move to a window.",
    "blurry": "The picture is blurry. Hold the camera still, and tap the cards on the screen to make them sharp.",
    "two-bots": "There are two bots in this picture, or one without its top card. Show one whole bot at a time.",
    "two-top-cards": "A bot has just one card in its top row. Take {this} away, or put the top card back above it.",
    "too-many-cards": "{reason}",
    "missing-yes": "{This} needs a YES card below it, on the left, with all its black bars showing.",
    "missing-no": "{This} needs a NO card below it, on the right, with all its black bars showing.",
    "missing-then": "{This} needs one card below it, with all its black bars showing.",
    "cut-off": "The picture ends below {this}, which needs more cards. Step back, so that the whole bot is in it.",
    "cut-card": "The edge of the picture cuts through {this}. Step back, so that the whole bot is in it.",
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
    "odd-card": "{This} doesn't look like a whole card. Check that it is the right card, and that nothing covers it.",
    "wrong-icon": 'The bars here say "{read}", but its picture says "{seen}". Check for shine or a smudge.',
    "unread-card": "There seems to be a card here that can't be read. Show all of its black bars, or take it away.",
}
NAMELESS = ("covered", "cut-card", "odd-card", "unclear-strip")
"""With these problems, the card may well be another than it reads as."""


@dataclass(frozen=True)
class Finding:
    """A problem before it is put into words. It is about a card, or a place in the picture, or the whole picture."""

    code: str
    card: LaidCard | None = None
    outline: Floats | None = None
    words: Mapping[str, str] = field(default_factory=dict)

    @property
    def message(self) -> str:
        this = "this card"
        if self.card and self.card.is_number:
            this = "this number card"
        elif self.card and self.code not in NAMELESS:
            this = f'this "{name_of(self.card.face)}" card'
        return MESSAGES[self.code].format(this=this, This=this.capitalize(), **self.words)


def name_of(face: Face) -> str:
    return face.value if isinstance(face, Card) else " ".join(map(str, face)) or "blank"
