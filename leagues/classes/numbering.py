"""The numbers, letters and bullets in front of a list's items."""

import re
import string

from leagues.classes.headings import label_words

# Word's own bullets arrive as characters for private use.
_BULLET = r"(?:[•◦▪▫■□●○‣∙·☐☑✓✔➢➤►→\ue000-\uf8ff] ?|(?:[-–—*+] )?\[[ xX]?\] |[-–—*+o§] )"
_COUNT = r"[#(]?(?P<number>\d{1,3})(?:(?P<mark> ?[.):]-? ?| [-–] )| )|\(?(?P<letter>[a-zA-Z]|[ivx]+|[IVX]+)[.)] "
_ITEM = re.compile(rf"(?:{_COUNT}|{_BULLET})(?P<name>\D.*)")


def is_marker(cell: str) -> bool:
    match = _ITEM.fullmatch(f"{cell} name")
    return bool(match and match["name"].strip() == "name")


def without_marker(cell: str) -> str:
    match = _ITEM.fullmatch(cell)
    return match["name"].strip() if match else cell


def unnumbered(cells: list[str]) -> dict[int, str]:
    """By their places, the items of a list that is mostly numbered. “3 Musketeers” and “J. Smith” are names."""
    found = {index: match for index, cell in enumerate(cells) if (match := _ITEM.fullmatch(cell))}
    bare = {index: int(match["number"]) for index, match in found.items() if match["number"] and not match["mark"]}
    numbers = list(bare.values())
    if len(numbers) == 1 or (numbers and numbers != list(range(numbers[0], numbers[0] + len(numbers)))):
        found = {index: match for index, match in found.items() if index not in bare}
    capitals = {index: match["letter"] for index, match in found.items() if (match["letter"] or "").isupper()}
    letters = "".join(capitals.values())
    if len(capitals) == 1 or not (string.ascii_uppercase.startswith(letters) or letters.startswith("III")):
        found = {index: match for index, match in found.items() if index not in capitals}
    # A title, a teacher and a total never have a number, and could outvote a short list.
    others = sum(not label_words(cell) for index, cell in enumerate(cells) if index not in found)
    return {index: match["name"].strip() for index, match in found.items()} if len(found) > others else {}


def starts_a_list(cell: str) -> bool:
    match = _ITEM.fullmatch(cell)
    return bool(match and (match["number"] or match["letter"] or "").lstrip("0").lower() in ("1", "a", "i"))
