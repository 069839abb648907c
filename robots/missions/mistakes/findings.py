"""The misunderstandings, and one that has been found."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from robots.engine.program import Program
from robots.messages import Message, message_in, message_json
from robots.missions.mistakes import messages


class Kind(StrEnum):
    """Rows keep these values."""

    SWAPPED = "swapped"
    ONE_OFF = "one-off"
    UNREACHED = "unreached"
    WALLS = "walls"
    BLIND_SHOTS = "blind-shots"
    ONE_START = "one-start"
    COPY = "copy"

    @property
    def label(self) -> Message:
        return _LABELS[self]()


_LABELS = {
    Kind.SWAPPED: messages.NAME_SWAPPED,
    Kind.ONE_OFF: messages.NAME_ONE_OFF,
    Kind.UNREACHED: messages.NAME_UNREACHED,
    Kind.WALLS: messages.NAME_WALLS,
    Kind.BLIND_SHOTS: messages.NAME_BLIND_SHOTS,
    Kind.ONE_START: messages.NAME_ONE_START,
    Kind.COPY: messages.NAME_COPY,
}


@dataclass(frozen=True)
class Finding:
    kind: Kind
    place: int
    """Of the card that it is about."""
    message: Message
    """What was checked."""
    question: Message
    """For a teacher to ask. It names no bot, and doesn't give the answer away."""
    mended: Program | None = None
    """The program that was tried to check the claim, if one was."""

    @property
    def is_classmates(self) -> bool:
        """Whether it is a copy of a classmate's program, and not of a built-in bot."""
        return bool(self.message.wording and self.message.wording["code"] == messages.CLASSMATES.code)

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind.value,
            "place": self.place,
            **message_json(self.message),
            "question": message_json(self.question),
            "mended": self.mended and self.mended.to_json(),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        mended = data["mended"] and Program.from_json(data["mended"])
        return cls(Kind(data["kind"]), data["place"], message_in(data), message_in(data["question"]), mended)
