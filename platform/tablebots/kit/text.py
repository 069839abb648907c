"""The one way that a file's bytes become text. It needs no Django, so the command line uses it too."""

from dataclasses import dataclass

import chardet

# What spreadsheets and editors save when it isn't Unicode. A list of names is too short to tell more of them apart.
LEGACY_ENCODINGS = (
    "cp1252",
    "mac-roman",
    "cp850",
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
UNICODE_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
END_OF_FILE = b"\x1a"  # DOS programs write it last. In a short file it would count as a sign of binary data.


class NotTextError(ValueError):
    """The bytes are a picture, a workbook or the like."""


@dataclass(frozen=True)
class Decoded:
    text: str  # A byte that the encoding lacks is U+FFFD.
    encoding: str  # The name of a Python codec.
    is_guess: bool  # Other encodings would fit as well, and give other letters.


def decode(data: bytes, *, encoding: str = "") -> Decoded:
    """The text of a file, in the likeliest encoding unless a person has chosen one."""
    used = encoding or _likeliest(data)
    is_guess = not encoding and used in LEGACY_ENCODINGS and not data.isascii()
    return Decoded(data.decode(used, "replace"), used, is_guess)


def _likeliest(data: bytes) -> str:
    found = chardet.detect(
        data.removesuffix(END_OF_FILE),
        max_bytes=len(data) + 1,  # The only accent may be in the last line.
        include_encodings=("ascii", *UNICODE_ENCODINGS, *LEGACY_ENCODINGS),
        compat_names=False,
    )
    if found["encoding"] is None:
        raise NotTextError(found["mime_type"])
    return found["encoding"]
