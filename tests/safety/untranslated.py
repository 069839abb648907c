"""Finds the words of a page or a CSV file that no catalogue gave. They are the Latin ones, in `languages.Cyrillic`.

Three kinds of text are rightly the same in every language. What people typed: the world's names all hold `MARKUP`.
What a page sets apart as code, as another `lang`, or with `translate="no"`, which a browser's own translator obeys
too. And what is no word: an address, an id, a file's name, a time zone, or the product's name.
"""

import csv
import io
import json
import re
from html.parser import HTMLParser

from tests.safety.world import MARKUP

READ_ATTRIBUTES = {"alt", "aria-label", "aria-description", "data-confirm", "label", "placeholder", "title"}
CODE = {"code", "kbd", "pre", "textarea"}
EMPTY = {"area", "br", "col", "hr", "img", "input", "link", "meta", "source"}
NO_WORDS = re.compile(
    rf"""\w*{MARKUP}\w*
    | \S*\w[/@.]\w\S* | (?<!\S)/\S*       # Addresses, files' names and Europe/London.
    | \b[0-9A-F]{{3}}\b                   # The id in the name of a draft.
    | \b[0-9a-f]{{8}}-[0-9a-f-]{{27}}
    | \b(UTC|Tablebots)\b""",
    re.VERBOSE,
)
LATIN = re.compile("[A-Za-z]{2,}")
# Scripts are handed codes too, such as "turn-left" or "forward\n". Words for a reader have a capital or a gap.
PROSE = re.compile(r"⟦|^[A-Z][a-z]|[a-z]{2}[,.:!?]? [A-Za-z]{2}")


def untranslated(response, typed=()):
    """For each run of such words, a text that has it. `typed` is what the request itself sent."""
    kind = response.get("Content-Type", "")
    if kind.startswith("text/html"):
        (page := _Page()).feed(response.text)
        texts = page.texts
    elif kind.startswith("text/csv"):
        texts = [cell for row in csv.reader(io.StringIO(response.text)) for cell in row]
    else:
        texts = _handed(response.json()) if kind.startswith("application/json") else []
    return {words: text for text in set(texts) if (words := " ".join(LATIN.findall(_words(text, typed))))}


def _words(text, typed):
    if not LATIN.search(text):
        return ""
    text = re.sub(r"%\(\w+\)\w|\{\w+\}", " ", text)  # A script fills these in.
    for sent in typed:
        text = re.sub(rf"(?<!\w){re.escape(sent)}(?!\w)", " ", text)
    return NO_WORDS.sub(" ", re.sub("[⟦⟧]", " ", text))


def _handed(data, *, is_words=False):
    """What a script may show: all that is under the key "words", and whatever else reads like prose."""
    if isinstance(data, dict):
        shown = {key: value for key, value in data.items() if key not in ("program", "text")}  # The text form.
        return [text for key, value in shown.items() for text in _handed(value, is_words=is_words or key == "words")]
    if isinstance(data, list):
        return [text for item in data for text in _handed(item, is_words=is_words)]
    is_text = isinstance(data, str) and not data.startswith("<")
    return [data] if is_text and (is_words or PROSE.search(data)) else []


class _Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self._open, self._language = [], [], None

    def handle_starttag(self, tag, attrs):
        given = {name: value for name, value in attrs if value}
        self.texts += [value for name, value in given.items() if name in READ_ATTRIBUTES]
        self.texts += _handed([value for name, value in given.items() if name.startswith("data-")])
        if tag == "html":
            self._language = given.get("lang")
        if tag not in EMPTY:
            is_foreign = given.get("lang", self._language) != self._language
            self._open.append((tag, tag in CODE or is_foreign or given.get("translate") == "no"))

    def handle_endtag(self, tag):
        while tag not in EMPTY and self._open and self._open.pop()[0] != tag:
            pass

    def handle_data(self, data):
        if self._open and self._open[-1][0] == "script":
            self.texts += _handed(json.loads(data)) if data.strip() else []
        elif not any(is_code for _tag, is_code in self._open):
            self.texts.append(data)
