"""Running text for a PDF, in Bitstream Vera, which comes with ReportLab. It is embedded, so a print needs no font."""

import re
import unicodedata
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import reportlab
from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont, registerFontFamily
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

from vision.deck.shapes import INK

ABOVE = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c", "`´ˆ˜¯˘˙¨˚˝ˇ", strict=True))
BELOW = dict(zip("\u0326\u0327\u0328", "¸¸˛", strict=True))
"""Vera lacks letters such as ę and ř, but has each combining accent as a character by itself."""
CAPITAL_RISE = 0.18
"""How much higher an accent stands on a tall letter, as a share of the type's size."""
_ALIKE = str.maketrans({"\u202f": "\xa0", "\u2009": " ", "\u2010": "-", "\u2011": "-", "ʼ": "’", "\xad": ""})
_BOLD = re.compile("(</?b>)")


@cache
def _fonts() -> list[TTFont]:
    folder = Path(reportlab.__file__).parent / "fonts"
    fonts = [TTFont("DeckText", str(folder / "Vera.ttf")), TTFont("DeckBold", str(folder / "VeraBd.ttf"))]
    for font in fonts:
        face: Any = font.face  # Its type stubs lack these tables.
        for combining, alone in (ABOVE | BELOW).items():
            # With no width, an accent lands on the letter that is set after it.
            face.charToGlyph[ord(combining)], face.charWidths[ord(combining)] = face.charToGlyph[ord(alone)], 0
        registerFont(font)
    registerFontFamily("DeckText", normal="DeckText", bold="DeckBold")
    return fonts


def text_font() -> str:
    return _fonts()[0].fontName


def lacking(text: str) -> set[str]:
    """The characters that would print as an empty box."""
    return {letter for letter in _tidied(text) if not _has(letter) and not _can_compose(letter)}


def paragraph(text: str, width: float, points: float) -> tuple[Paragraph, float]:
    """Set to a width, and with its height, in millimetres. `<b>` and `</b>` are the only markup, paired or not."""
    markup, is_bold = "", False
    for part in _BOLD.split(_tidied(text)):
        if _BOLD.fullmatch(part):
            is_bold = part == "<b>"
        elif letters := "".join(_marked_up(letter, points) for letter in part):
            markup += f"<b>{letters}</b>" if is_bold else letters
    style = ParagraphStyle("deck", fontName=text_font(), fontSize=points, leading=1.3 * points, textColor=HexColor(INK))
    result = Paragraph(markup, style)
    return result, result.wrap(width * mm, 0)[1] / mm


def _tidied(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_ALIKE)


def _has(letter: str) -> bool:
    face: Any = _fonts()[0].face
    return letter.isspace() or bool(face.charToGlyph.get(ord(letter)))


def _can_compose(letter: str) -> bool:
    return all(map(_has, unicodedata.normalize("NFD", letter)))


def _marked_up(letter: str, points: float) -> str:
    if _has(letter) or not _can_compose(letter):
        return escape(letter, quote=False)
    base, *accents = list(unicodedata.normalize("NFD", letter))
    above, below = ("".join(accent for accent in accents if accent in side) for side in (ABOVE, BELOW))
    if above and (base.isupper() or base in "bdfhklt"):
        above = f'<super rise="{CAPITAL_RISE * points:.2f}" size="{points}">{above}</super>'
    return above + below + ("ı" if above and base == "i" else base)
