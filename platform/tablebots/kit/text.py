"""An uploaded file's text, in whatever encoding a spreadsheet or an editor saved it."""

from dataclasses import dataclass

from robots.decoding import NotTextError as NotTextError
from robots.decoding import likeliest_encoding

# What spreadsheets and editors save when it isn't Unicode. A list of names is too short to tell more of them apart.
LEGACY_ENCODINGS = (
    "cp1252",
    "mac-roman",
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "cp1255",
    "cp1256",
    "cp1257",
    "cp1258",
    "cp874",
    "cp932",
    "cp949",
    "gb18030",
    "big5hkscs",
)


@dataclass(frozen=True)
class Decoded:
    text: str  # A byte that the encoding lacks is U+FFFD.
    encoding: str  # The name of a Python codec.
    is_guess: bool  # Other encodings would fit as well, and give other letters.


def decode(data: bytes, *, encoding: str = "") -> Decoded:
    """The text of a file, in the likeliest encoding unless a person has chosen one."""
    used = encoding or likeliest_encoding(data, LEGACY_ENCODINGS)
    is_guess = not encoding and used in LEGACY_ENCODINGS and not data.isascii()
    return Decoded(data.decode(used, "replace"), used, is_guess)
