"""A bot's weight, so that five cards needn't be measured against a machine-bred tree."""

from enum import StrEnum

from robots.engine.program import MAX_CARDS


class Weight(StrEnum):
    LIGHT = "light"
    MIDDLE = "middle"
    HEAVY = "heavy"

    @classmethod
    def of(cls, cards: int) -> "Weight":
        """Number cards don't count, as in `Program.size`."""
        return next(weight for weight in cls if cards <= weight.most_cards)

    @property
    def most_cards(self) -> int:
        """A weight's table holds every bot up to this size, so the heavy table is the whole ladder."""
        return {Weight.LIGHT: 7, Weight.MIDDLE: 15, Weight.HEAVY: MAX_CARDS}[self]

    @property
    def and_heavier(self) -> list["Weight"]:
        return [weight for weight in Weight if weight.most_cards >= self.most_cards]
