"""What the reader finds wrong with a photo, and which sentence says so."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from robots.engine import Card
from vision import messages
from vision.reader.cards import LaidCard
from vision.reader.frames import Floats
from vision.reader.strips import Face


@dataclass(frozen=True)
class Finding:
    """A problem before it is put into words. It is about a card, or a place in the picture, or the whole picture."""

    code: str
    card: LaidCard | None = None
    outline: Floats | None = None
    words: Mapping[str, str] = field(default_factory=dict)

    @property
    def message(self) -> str:
        if "reason" in self.words:  # The engine's own message.
            return self.words["reason"]
        if self.card and self.card.is_number and self.code in messages.NUMBER_CARD_PROBLEMS:
            return messages.NUMBER_CARD_PROBLEMS[self.code]()
        if self.card and self.code in messages.NAMED_CARD_PROBLEMS:
            return messages.NAMED_CARD_PROBLEMS[self.code](card=name_of(self.card.face))
        return messages.PROBLEMS[self.code](**self.words)


def name_of(face: Face) -> str:
    return face.value if isinstance(face, Card) else " ".join(map(str, face)) or "blank"
