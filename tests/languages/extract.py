"""`make messages`: finds every marked message, writes the template, and merges it into the catalogues.

It needs GNU gettext. With a language's code, it merges into that catalogue only, and starts it if there is none.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages.plurals import get_plural
from django.utils.translation.template import templatize

from robots import languages

ROOT = Path(__file__).parents[2]
TEMPLATE = languages.FOLDER / "django.pot"
SOURCES = ("robots", "vision", "platform", "leagues")
MARKERS = (
    *("gettext_noop", "gettext_lazy", "ngettext_lazy:1,2"),
    *("pgettext:1c,2", "pgettext_lazy:1c,2", "npgettext:1c,2,3", "npgettext_lazy:1c,2,3"),
)
LAYOUT = ("--no-wrap", "--add-location=file")
NAME_NOTE = "#. Translators: The name is a bot's or a player's. Its gender is not known, so let no word depend on it."
TEMPLATE_HEADER = r"""# Tablebots. Write as one speaks to a child of ten. `make messages` writes this file.
msgid ""
msgstr ""
"Project-Id-Version: Tablebots\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"""
HEADER = r"""# Tablebots in {name}. Write as one speaks to a child of ten.
msgid ""
msgstr ""
"Project-Id-Version: Tablebots\n"
"Language: {locale}\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: {plural}\n"
"""


def gettext_tool(*command, text=None, folder=None):
    done = subprocess.run(command, input=text, cwd=folder, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise SystemExit(f"{command[0]} failed:\n{done.stderr}")
    return done.stdout


def template(root=ROOT):
    """Every message of the sources, as the text of a .pot file, in the order of the files' names."""
    names = []
    with tempfile.TemporaryDirectory() as folder:
        for file in (file for source in SOURCES for file in sorted((root / source).rglob("*"))):
            is_template = "templates" in file.parts and file.is_file()
            if is_template or (file.suffix == ".py" and "migrations" not in file.parts):
                names.append(name := file.relative_to(root).as_posix())
                text = file.read_text("utf-8")
                (copy := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
                copy.write_text(templatize(text, origin=name) if is_template else text, "utf-8")
        options = ["--language=Python", "--from-code=UTF-8", "--add-comments=Translators", "--force-po", *LAYOUT]
        options += [f"--keyword={marker}" for marker in MARKERS]
        found = gettext_tool("xgettext", *options, "--files-from=-", "-o", "-", text="\n".join(names), folder=folder)
    _dated_header, *entries = found.split("\n\n")
    return TEMPLATE_HEADER + "\n" + "\n\n".join(map(with_name_note, entries))


def with_name_note(entry):
    """Any other kind of name needs a note of its own in the source."""
    is_bare = not entry.startswith("#.") and ("%(name)s" in entry or "{name}" in entry)
    return f"{NAME_NOTE}\n{entry}" if is_bare else entry


def merge(messages, catalogue):
    """A changed message keeps its old translation, marked fuzzy. One that has gone is dropped."""
    merged = gettext_tool("msgmerge", "--quiet", "--previous", *LAYOUT, catalogue, "-", text=messages)
    catalogue.write_bytes(gettext_tool("msgattrib", "--no-obsolete", "--force-po", *LAYOUT, text=merged).encode())


def catalogue_for(code, folder=languages.FOLDER):
    try:
        locale = Locale.parse(code.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        raise SystemExit(f"{code!r} is no language's code. Write it like de or pt-br.") from None
    file = folder / str(locale) / "LC_MESSAGES/django.po"
    if not file.exists():
        file.parent.mkdir(parents=True)
        header = HEADER.format(name=locale.english_name, locale=locale, plural=get_plural(locale).plural_forms)
        file.write_bytes(header.encode())
    return file


if __name__ == "__main__":
    messages = template()
    TEMPLATE.write_bytes(messages.encode())
    for file in [catalogue_for(code) for code in sys.argv[1:]] or languages.catalogues().values():
        merge(messages, file)
        print(file.relative_to(ROOT))
