"""Takes off what word processors, phones, mail and chat put around a program. Every line keeps its number.

That is other dashes, spaces and quotes, invisible characters, bullets and list numbers, `>` marks, bold, backticks, and
code fences with the talk around them.
"""

import re
import unicodedata

from robots.engine.spelling import names_a_card

_LOOKALIKES = (
    dict.fromkeys("\u2212\u2043\x1e", "-")  # Minus, the hyphen bullet, and Word's unbreakable hyphen.
    | dict.fromkeys("“”„‟", '"')
    | dict.fromkeys("‘’‚‛", "'")
    | dict.fromkeys("\u2800\u1160", " ")  # The blanks that people indent with where a chat app drops spaces.
    | {"。": ".", "、": ","}
)
_INVISIBLE = re.compile("[\x1a\x1f\u034f\u20e3\ufe00-\ufe0f\ufffc]")  # Besides Unicode's format characters.
_LINE_END = re.compile("\f?(?:\r\n|[\r\n])\f?|[\v\f\x85\u2028\u2029]")  # Word's soft line break is \v.
_QUOTE_MARKS = re.compile(r"^(?:\s*>)+")
_COMMENT = re.compile(r"#.*|^\s*//.*")
_FENCE = re.compile("```+|~~~+")
_LANGUAGE = re.compile(r"\s*[\w+.-]+\s*$|json\b")  # What may follow an opening fence.

# Not "!", "¬" or "~": before a card, people mean "not" by those, or "leave this out".
_BULLET = (
    r"[-+*.|>]|=>|\\-|\[[ x]\]"
    r"|[^\w\s\x00-\x7f¬≠]"  # Any other symbol: round and square bullets, arrows, emoji, the lines of a drawn tree.
    r"|o(?=\s)|\w(?=\t)"  # Word's bullets are letters in a font of symbols.
)
_NUMBER = r"\d+(?:\.\d+)+[.)]?|\(?(?:\d+|[a-z]|[ivxl]+)[.)]"  # 1.2, or 1. or b) or (iii)
_MARKS = rf"(?:\s*+(?:{_NUMBER}|{_BULLET}))*\s*"  # Before Python 3.11.5, a group with "*+" keeps what it failed on.
_LIST_MARKS = re.compile(_MARKS, re.IGNORECASE)
_LINE_NUMBER_AND_MARKS = re.compile(rf"(?:\s*+\d++(?::|(?=\s|$)))?{_MARKS}", re.IGNORECASE)


def plain_lines(text: str) -> list[str]:
    """The lines in plain characters, without quote marks, comments and code fences."""
    text = unicodedata.normalize("NFKC", text)
    text = text.translate({ord(character): _plain(character) for character in set(text)})
    lines = [_QUOTE_MARKS.sub(lambda marks: marks[0].replace(">", " "), line) for line in _LINE_END.split(text)]
    lines = [_COMMENT.sub("", line) for line in lines]  # First, since a fence in a comment is only a decoration.
    return [line.replace("`", "") for line in _unfenced(lines)]


def split_marks(line: str, *, numbered: bool = False) -> tuple[str, str]:
    """A line's indent with any bullet or list number in it, and the rest.

    A bare number is a mark only where all lines are `numbered`. Elsewhere, "3 forward" may mean three steps.
    """
    marks = (_LINE_NUMBER_AND_MARKS if numbered else _LIST_MARKS).match(line)
    assert marks  # It may be empty.
    return marks[0], line[marks.end() :]


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf" or _INVISIBLE.match(character):
        return ""
    return "-" if category == "Pd" else _LOOKALIKES.get(character, character)


def _is_card(text: str) -> bool:
    return names_a_card(split_marks(text)[1])


def _unfenced(lines: list[str]) -> list[str]:
    """Around a fenced block, somebody is talking, which is left out. A card there is kept, never dropped unseen."""
    pieces: list[tuple[int, bool, str]] = []  # Each with its line's index, and whether it is fenced.
    fenced = False
    for index, line in enumerate(lines):
        first, *others = _FENCE.split(line)
        pieces.append((index, fenced, first))
        for piece in others:
            fenced = not fenced
            language = _LANGUAGE.match(piece) if fenced and not _is_card(piece) else None
            is_closed = len(others) > 1 and "{" not in piece  # Then a lone word is the program, however it is spelt.
            pieces.append((index, fenced, piece[language.end() :] if language and not is_closed else piece))
    has_block = any(fenced and piece.strip() for _index, fenced, piece in pieces)
    kept = [""] * len(lines)
    for index, fenced, piece in pieces:
        if fenced or not has_block or not piece.strip() or _is_card(piece):
            kept[index] += piece
    return kept
