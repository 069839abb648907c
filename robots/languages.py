"""The languages that Tablebots speaks: English, and one for each catalogue in `locale/`.

A code is written as browsers and Django write it, in small letters: `de`, `pt-br`. The build's hook imports this
module too, so it needs nothing but Babel.
"""

import hashlib
import os
from codecs import BOM_UTF8
from contextlib import suppress
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from robots.messages import ENGLISH, Language
from robots.translations import fault_in

FOLDER = Path(__file__).parent / "locale"
SOURCE = "en-gb"
"""The language that the messages are written in, which needs no catalogue."""


class LanguageError(ValueError):
    """There is no such language, or its catalogue can't be read."""


@cache
def catalogues() -> dict[str, Path]:
    """Each language's .po file, by code."""
    files = sorted(FOLDER.glob("*/LC_MESSAGES/django.po"))
    return {file.parents[1].name.lower().replace("_", "-"): file for file in files}


def codes() -> list[str]:
    return [SOURCE, *catalogues()]


def closest(wanted: str) -> str | None:
    """Our code for any way to write a language or a variant of it: `de` for `de-AT`, `en-gb` for `en`."""
    wanted = wanted.strip().lower().replace("_", "-")
    if wanted in codes():
        return wanted
    return next((code for code in codes() if code.partition("-")[0] == wanted.partition("-")[0]), None)


def code_for(wanted: str) -> str:
    """As `closest`, for a language that someone has asked for by name."""
    if code := closest(wanted):
        return code
    raise LanguageError(f"There is no language {wanted!r}. Choose one of: {', '.join(codes())}.")


def language(wanted: str) -> Language:
    """The catalogue that words messages in a language. What it lacks stays English."""
    return _loaded(code_for(wanted))


def compile_all() -> list[Path]:
    """Brings each .mo file up to date with its .po file, for Django and for a wheel."""
    for source in catalogues().values():
        _compiled(source)
    return [source.with_suffix(".mo") for source in catalogues().values()]


@cache
def _loaded(code: str) -> Language:
    return ENGLISH if code == SOURCE else GNUTranslations(BytesIO(_compiled(catalogues()[code])))


def _compiled(source: Path) -> bytes:
    """A .mo file names its source's digest, as git and installers give files any dates."""
    text, target = source.read_bytes(), source.with_suffix(".mo")
    digest = hashlib.sha256(text).hexdigest()
    with suppress(OSError):  # There is none yet, or on Windows another process is just replacing it.
        if digest.encode() in (compiled := target.read_bytes()):
            return compiled
    compiled = _compile(source, text, digest)
    draft = target.with_name(f"django.{os.getpid()}.mo")  # Several processes may start at once.
    try:
        draft.write_bytes(compiled)
        draft.replace(target)
    except OSError:  # A read-only folder, or on Windows another process that has just done the same.
        with suppress(OSError):
            draft.unlink()
    return compiled


def _compile(source: Path, text: bytes, digest: str) -> bytes:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import PoFileError, read_po

    try:
        catalogue = read_po(BytesIO(text.removeprefix(BOM_UTF8)), abort_invalid=True)
    except (PoFileError, ValueError) as error:
        raise LanguageError(f"{source} is not a gettext catalogue in UTF-8: {error}") from error
    for message in catalogue:
        if message.id and fault_in(message):
            message.flags.add("fuzzy")  # So it is left out, and stays English.
    catalogue.version = digest
    write_mo(compiled := BytesIO(), catalogue)
    return compiled.getvalue()
