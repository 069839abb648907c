"""Taking the first name out of a whole one. Only where the list says which it is: half the world puts it last."""

from dataclasses import dataclass

WHOLE, FIRST_WORD, LAST_WORD = "whole", "first", "last"
PARTS = ("", WHOLE, FIRST_WORD, LAST_WORD)  # Empty: the likeliest.
SHORTEST_SURNAME = 2  # Letters. One capital is an initial.


@dataclass(frozen=True)
class Name:
    given: str
    family: str = ""


def split_names(written: list[str], *, part: str = "", surname_first: bool = False) -> list[Name]:
    if part:
        return [_by_words(name, part) for name in written]
    found = [_by_comma(name) or _by_capitals(name) for name in written]
    # One "Rock, Paper" or "DJ Sam" in a list is a nickname.
    if 2 * sum(map(bool, found)) > len(written):
        return [name or Name(whole) for name, whole in zip(found, written, strict=True)]
    return [_by_words(name, LAST_WORD if surname_first else WHOLE) for name in written]


def _by_comma(name: str) -> Name | None:
    """“Birch, Ada” or “King, Jr., Martin”."""
    family, _comma, given = (piece.strip() for piece in name.rpartition(","))
    return Name(given, family) if family and any(map(str.isalpha, given)) else None


def _by_capitals(name: str) -> Name | None:
    """“LE GALL Marie Anne” or “Ada BIRCH”."""
    family = [word for word in name.split() if word.isupper() and sum(map(str.isalpha, word)) >= SHORTEST_SURNAME]
    given = [word for word in name.split() if word not in family]
    return Name(" ".join(given), " ".join(family)) if family and any(map(str.istitle, given)) else None


def _by_words(name: str, part: str) -> Name:
    words = name.replace(",", " ").split()
    if part == WHOLE or len(words) < 2:
        return Name(name)
    return Name(words[0], words[-1]) if part == FIRST_WORD else Name(words[-1], words[0])
