"""The headings and cell words of `games.csv` and `rounds.csv`, by their English, for writing and for reading back."""

from dataclasses import dataclass
from typing import Self

from django.conf import settings
from django.utils import translation
from django.utils.translation import pgettext_lazy

from tablebots.party.words import SPEEDS, THINGS

# The site reads these files again, so within one table no two translations may be the same.
HEADINGS = {
    # Translators: No two headings of this context may be the same, as the site reads its files again by them.
    "game": pgettext_lazy("heading in a party game's CSV file", "game"),
    "date": pgettext_lazy("heading in a party game's CSV file", "date"),
    # Translators: Team or versus.
    "mode": pgettext_lazy("heading in a party game's CSV file", "mode"),
    "variant": pgettext_lazy("heading in a party game's CSV file", "variant"),
    # Translators: Whether the box's boards were used. It must differ from "board".
    "boards": pgettext_lazy("heading in a party game's CSV file", "boards"),
    # Translators: The number of the board that showed the track.
    "board": pgettext_lazy("heading in a party game's CSV file", "board"),
    "status": pgettext_lazy("heading in a party game's CSV file", "status"),
    "rounds": pgettext_lazy("heading in a party game's CSV file", "rounds"),
    "round": pgettext_lazy("heading in a party game's CSV file", "round"),
    "team": pgettext_lazy("heading in a party game's CSV file", "team"),
    "players": pgettext_lazy("heading in a party game's CSV file", "players"),
    "chips": pgettext_lazy("heading in a party game's CSV file", "chips"),
    "result": pgettext_lazy("heading in a party game's CSV file", "result"),
    # Translators: Where the game was played.
    "place": pgettext_lazy("heading in a party game's CSV file", "place"),
    "note": pgettext_lazy("heading in a party game's CSV file", "note"),
    "names": pgettext_lazy("heading in a party game's CSV file", "names"),
    "robot": pgettext_lazy("heading in a party game's CSV file", "robot"),
    "speed": pgettext_lazy("heading in a party game's CSV file", "speed"),
    "seconds": pgettext_lazy("heading in a party game's CSV file", "seconds"),
    "target": pgettext_lazy("heading in a party game's CSV file", "target"),
    # Translators: The player who guessed.
    "guesser": pgettext_lazy("heading in a party game's CSV file", "guesser"),
    # Translators: The object that they guessed.
    "guess": pgettext_lazy("heading in a party game's CSV file", "guess"),
    # Translators: By how many objects the guess missed.
    "off": pgettext_lazy("heading in a party game's CSV file", "off"),
    # Translators: Whether the guess was short of the target, or past it.
    "side": pgettext_lazy("heading in a party game's CSV file", "side"),
    # Translators: The chips that the guess won for the robot player.
    "robot chips": pgettext_lazy("heading in a party game's CSV file", "robot chips"),
}
OBJECTS = THINGS | {"ice-cream": pgettext_lazy("cell in a party game's CSV file", "ice-cream")}
CELLS = {
    "mode": {
        "team": pgettext_lazy("cell in a party game's CSV file", "team"),
        "versus": pgettext_lazy("cell in a party game's CSV file", "versus"),
    },
    "variant": {
        "standard": pgettext_lazy("cell in a party game's CSV file", "standard"),
        "normal-speed": pgettext_lazy("cell in a party game's CSV file", "normal-speed"),
        "fixed-robot": pgettext_lazy("cell in a party game's CSV file", "fixed-robot"),
        "normal-speed-fixed-robot": pgettext_lazy("cell in a party game's CSV file", "normal-speed-fixed-robot"),
    },
    "boards": {
        # Translators: It was played with the boards from the game's box.
        "box": pgettext_lazy("cell in a party game's CSV file", "box"),
        "without the box": pgettext_lazy("cell in a party game's CSV file", "without the box"),
    },
    "status": {
        # Translators: The game is still going on.
        "playing": pgettext_lazy("cell in a party game's CSV file", "playing"),
        "finished": pgettext_lazy("cell in a party game's CSV file", "finished"),
        "abandoned": pgettext_lazy("cell in a party game's CSV file", "abandoned"),
    },
    "result": {
        "winner": pgettext_lazy("cell in a party game's CSV file", "winner"),
        "keep-practising": pgettext_lazy("cell in a party game's CSV file", "keep-practising"),
        "good": pgettext_lazy("cell in a party game's CSV file", "good"),
        "really-great": pgettext_lazy("cell in a party game's CSV file", "really-great"),
        "out-of-this-world": pgettext_lazy("cell in a party game's CSV file", "out-of-this-world"),
    },
    "side": {
        "short": pgettext_lazy("guess: before the target", "short"),
        "past": pgettext_lazy("guess: beyond the target", "past"),
    },
    "speed": {speed.value: word for speed, word in SPEEDS.items()},
    "target": OBJECTS,
    "guess": OBJECTS,
}


@dataclass(frozen=True)
class CsvWords:
    """Those words in one language."""

    headings: dict[str, str]
    cells: dict[str, dict[str, str]]

    @classmethod
    def of(cls, language: str | None) -> Self:
        """None is English."""
        with translation.override(language):
            cells = {column: {code: str(word) for code, word in words.items()} for column, words in CELLS.items()}
            return cls({column: str(heading) for column, heading in HEADINGS.items()}, cells)

    @classmethod
    def of_every_language(cls) -> list[Self]:
        codes = [None, translation.get_language(), *(code for code, _name in settings.LANGUAGES)]
        return [cls.of(code) for code in dict.fromkeys(codes)]

    def written(self, column: str, cell: object) -> object:
        return self.cells.get(column, {}).get(str(cell), cell)

    def meaning(self, column: str, cell: str) -> str:
        """The reverse of `written`."""
        words = self.cells.get(column, {})
        return next((code for code, word in words.items() if word.casefold() == cell.casefold()), cell)
