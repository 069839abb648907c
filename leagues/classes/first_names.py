"""Taking the first name out of a whole one. Only where the list says which it is: half the world puts it last."""

import re
from dataclasses import dataclass

WHOLE, FIRST_WORD, LAST_WORD, SECOND_WORD = "whole", "first", "last", "second"
PARTS = ("", WHOLE, FIRST_WORD, LAST_WORD, SECOND_WORD)  # Empty: the likeliest.
REMARK = re.compile(r" (?:\([^()]*\)|[-–] [^-–]+)$")  # "Ada (7B)", "Ada - 7B"
SHORTEST_SURNAME = 2  # Letters. One capital is an initial.


@dataclass(frozen=True)
class Name:
    given: str
    family: str = ""


def split_names(written: list[str], *, part: str = "", usual_part: str = WHOLE, are_people: bool = False) -> list[Name]:
    """`usual_part` is taken unless the names themselves show which is the first."""
    if part == WHOLE:
        return [Name(name) for name in written]
    if 2 * sum(bool(REMARK.search(name)) for name in written) > len(written):
        written = [REMARK.sub("", name) for name in written]
    if part:
        return [_by_words(name, part) for name in written]
    found = [_by_comma(name) or _by_capitals(name) for name in written]
    # One "Rock, Paper" or "DJ Sam" in a list is a nickname.
    if 2 * sum(map(bool, found)) <= len(written):
        found = [_by_comma(name) if are_people else None for name in written]
    return [name or _by_words(whole, usual_part) for name, whole in zip(found, written, strict=True)]


def _by_comma(name: str) -> Name | None:
    """“Birch, Ada” or “King, Jr., Martin”."""
    family, _comma, given = (piece.strip() for piece in name.rpartition(","))
    return Name(given, family) if family and any(map(str.isalpha, given)) else None


def _by_capitals(name: str) -> Name | None:
    """“LE GALL Marie Anne” or “Ada BIRCH”."""
    family, given = list[str](), list[str]()
    for word in name.split():
        (family if word.isupper() and sum(map(str.isalpha, word)) >= SHORTEST_SURNAME else given).append(word)
    return Name(" ".join(given), " ".join(family)) if family and any(map(str.istitle, given)) else None


def _by_words(name: str, part: str) -> Name:
    words = name.replace(",", " ").split()
    if part == WHOLE or len(words) < 2:
        return Name(name)
    if part == FIRST_WORD:
        return Name(words[0], words[-1])
    return Name(words[-1 if part == LAST_WORD else 1], words[0])
