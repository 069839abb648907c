"""Turns a BOT argument (a photo, a text or JSON file, or a house bot's name) into a program."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from robots.engine import BOSSES, GUARDS, HOUSE_BOTS, Program, ProgramError, parse_program
from robots.engine.text_form import MAX_BYTES
from tablebots.site.cli.errors import BadInputError

BOT_HELP = "A photo, a text or JSON file, or the name of a house bot, boss or guard."

_PHOTO_SUFFIXES = frozenset(
    {".avif", ".bmp", ".gif", ".heic", ".heif", ".jfif", ".jpeg", ".jpg", ".pdf", ".png", ".tif", ".tiff", ".webp"}
)
_PHOTO_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8", b"RIFF", b"%PDF", b"II*\0", b"MM\0*", b"BM")


@dataclass(frozen=True)
class Bot:
    name: str
    program: Program
    photo: Path | None = None


def load_bot(argument: str) -> Bot:
    """A file wins over a house bot of the same name. Raises `BadInputError` with the cause."""
    path, built_in = Path(argument), HOUSE_BOTS | BOSSES | GUARDS
    name = plain_name(argument)
    try:
        if (data := read_argument(argument, MAX_BYTES, built_in=name in built_in)) is None:
            return Bot(name, built_in[name])
    except FileNotFoundError:
        near = get_close_matches(name, built_in, n=1)
        advice = f'Did you mean "{near[0]}"?' if near else f"The house bots are: {', '.join(built_in)}."
        raise BadInputError(f"{printable(argument)}: There is no such file or house bot. {advice}") from None

    if path.suffix.lower() in _PHOTO_SUFFIXES or data.startswith(_PHOTO_SIGNATURES) or data[4:8] == b"ftyp":
        return Bot(printable(path.stem), _read_photo(path), path)
    try:
        return Bot(printable(path.stem), parse_program(data))
    except ProgramError as error:
        raise BadInputError(f"{printable(argument)}: {error}") from None


def plain_name(argument: str) -> str:
    """As built-in things are named."""
    return argument.lower().replace("_", "-").replace(" ", "-")


def read_argument(argument: str, most: int, *, built_in: bool) -> bytes | None:
    """Up to a byte more than `most`, or None if a built-in thing is meant. The caller explains `FileNotFoundError`."""
    try:
        if built_in and not Path(argument).is_file():
            return None
        with open(argument, "rb") as file:  # noqa: PTH123 (a Path would take "" for the current folder)
            return file.read(most + 1)
    except FileNotFoundError:
        raise
    except IsADirectoryError:
        raise BadInputError(f"{printable(argument)}: This is a folder. Name the files in it instead.") from None
    except OSError as error:
        raise BadInputError(f"{printable(argument)}: This file cannot be read ({error.strerror}).") from None


def load_bots(arguments: Sequence[str]) -> list[Bot]:
    """Reports every bad argument at once, so that a folder of bots can be mended in one go."""
    bots: dict[str, Bot] = {}
    errors = []
    for argument in dict.fromkeys(arguments):
        try:
            bots[argument] = load_bot(argument)
        except BadInputError as error:
            errors.append(str(error))
    if errors:
        raise BadInputError("\ntablebots: ".join(errors))
    return [bots[argument] for argument in arguments]


def distinct_names(bots: Sequence[Bot]) -> list[str]:
    """Names for people to read: where bots share one, each gets its place among the arguments."""
    uses = Counter(bot.name for bot in bots)
    return [bot.name if uses[bot.name] == 1 else f"{bot.name} #{place}" for place, bot in enumerate(bots, 1)]


def printable(name: str) -> str:
    """A file's name may hold control characters, or bytes that are not text."""
    text = os.fsencode(name).decode(errors="replace")
    return "".join("?" if c < " " or "\x7f" <= c <= "\x9f" else c for c in text)


def _read_photo(path: Path) -> Program:
    from vision.reader import read_photo

    reading = read_photo(path)
    if reading.status == "ok" and reading.program is not None:
        return reading.program
    verdict = "The reader is not sure of this photo." if reading.status == "unsure" else "This photo cannot be used."
    problems = " ".join(problem.message for problem in reading.problems)
    raise BadInputError(f"{printable(str(path))}: {verdict} {problems}")
