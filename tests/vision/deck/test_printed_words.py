"""The words of every PDF, in every language: translated, printable, and inside their boxes."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from unittest import mock

import numpy as np
import pypdfium2
import pytest
from django.utils import translation
from django.utils.translation import trans_real
from reportlab.lib.units import mm

from robots import languages
from tablebots.party.art import pdf as party
from tests import needs
from tests.vision.deck.made_up import EVERY_LANGUAGE, Rewritten, spoken
from vision.deck import deck_pdf, faces, glyphs, lettering, page, paragraphs, starter_pdf

MARGIN = 8.3
"""Millimetres that a home printer may leave blank."""
INSET = np.array([0.3, 0.3, -0.3, -0.3])
LEAST_POINTS = 7.0
SMALL_PRINT = "github.com"
GREEK = Rewritten(lambda text: re.sub("[A-Za-z]", "λ", text))


@dataclass
class Printed:
    """What went into the PDFs. Shapes are noted and not drawn, which is most of the time that a PDF takes."""

    documents: list = field(default_factory=list)
    lettered: set = field(default_factory=set)
    written: dict = field(default_factory=dict)
    """Each paragraph with its smallest size."""
    boxes: dict = field(default_factory=lambda: defaultdict(list))
    """By document and page, each shape's left, bottom, right and top in PDF's millimetres."""


@cache
def printed(language):
    found, set_line, set_paragraph = Printed(), lettering._line, page.paragraph

    def line(words, *how):
        found.lettered.add(words)
        return set_line(words, *how)

    def paragraph(text, width, points):
        found.written[text] = min(points, found.written.get(text, points))
        return set_paragraph(text, width, points)

    def draw(self, drawing):
        for shape in drawing:
            points = np.array([points[-1] for _, points in shape.steps if points]) * (1, -1) + (self._left, self._top)
            box = (*points.min(axis=0) - shape.width / 2, *points.max(axis=0) + shape.width / 2)
            found.boxes[len(found.documents), self._canvas.getPageNumber() - 1].append(box)

    faces._face.cache_clear()
    faces.captioned_card.cache_clear()
    with (
        mock.patch.object(lettering, "_line", line),
        mock.patch.object(page, "paragraph", paragraph),
        mock.patch.object(page.Page, "draw", draw),
        mock.patch.dict(trans_real._translations, xx=_ForDjango(language)),
        translation.override("xx"),
    ):
        for make in (
            lambda: deck_pdf("letter", translation),
            lambda: starter_pdf("letter", 0, translation),
            lambda: starter_pdf("a4", 1, translation),
            lambda: party._boards_pdf.__wrapped__("letter", "xx"),
        ):
            found.documents.append(make())
    return found


class _ForDjango(Rewritten):
    def __init__(self, language):
        super().__init__(str)
        self.language = language

    def gettext(self, message):
        context, _, text = message.rpartition("\x04")
        return self.language.pgettext(context, text) if context else self.language.gettext(text)


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def test_these_are_all_the_pdfs():
    sources = (
        path for folder in ("robots", "vision", "platform", "leagues") for path in (needs.ROOT / folder).rglob("*.py")
    )
    makers = {path.relative_to(needs.ROOT).as_posix() for path in sources if "Canvas(" in path.read_text("utf-8")}
    assert makers == {"vision/deck/pdf.py", "platform/tablebots/party/art/pdf.py"}, "Add the new one to `printed`."


def test_no_pdf_has_an_untranslated_word():
    found = printed(GREEK)
    titles = [pypdfium2.PdfDocument(document).get_metadata_value("Title") for document in found.documents]
    words = re.sub("</?b>", "", " ".join([*found.lettered, *found.written, *titles]))
    assert len(found.lettered) > 30
    assert len(found.written) > 25
    assert set(re.findall("[A-Za-z]+", words)) - {"Z"} == {"Tablebots", "A"}  # A sleeper's snore, and the first team.


@pytest.mark.parametrize("code", EVERY_LANGUAGE)
def test_every_letter_of_a_catalogue_can_be_printed(code):
    found = printed(spoken(code))
    assert glyphs.lacking(" ".join(found.lettered)) == set(), "Draw these in vision/deck/glyphs.py."
    assert paragraphs.lacking(" ".join(found.written)) == set(), "The paragraphs' font lacks these."


def test_a_letter_that_cannot_be_printed_is_named():
    found = printed(GREEK)
    assert (glyphs.lacking("".join(found.lettered)), paragraphs.lacking("".join(found.written))) == ({"Λ"}, {"λ"})


@pytest.mark.parametrize("code", EVERY_LANGUAGE)
def test_no_text_leaves_its_sheet_or_runs_into_anything(code):
    found = printed(spoken(code))
    for number, document in enumerate(found.documents):
        for index, sheet in enumerate(pypdfium2.PdfDocument(document)):
            text, (width, height) = sheet.get_textpage(), np.array(sheet.get_size()) / mm
            lines = [np.array(text.get_rect(at)) / mm for at in range(text.count_rects())]
            shapes = found.boxes[number, index]
            assert lines
            assert shapes
            for line in lines:
                words = text.get_text_bounded(*line * mm)
                assert line[0] >= MARGIN, words
                assert line[2] <= width - MARGIN, words
                assert line[1] >= MARGIN, words
                assert line[3] <= height - MARGIN, words
                assert not any(overlap(line, shape) for shape in shapes), words
            if code != "wordy":  # There, an accent is a piece of text that lies on its letter.
                assert not any(overlap(one + INSET, other) for one, other in combinations(lines, 2))
            assert min(shape[1] for shape in shapes) >= MARGIN


@pytest.mark.parametrize("code", languages.codes())
def test_every_paragraph_is_big_enough_to_read(code):
    written = printed(spoken(code)).written
    assert [text for text, points in written.items() if points < LEAST_POINTS and SMALL_PRINT not in text] == []


@pytest.mark.parametrize("text", ["a < b & c", "<b>open", "</b>shut<b><b>", '<img src="x"/>', ""])
def test_a_translators_slip_in_the_markup_stays_text(text):
    assert paragraphs.paragraph(text, 80, 9)[0].getPlainText() == re.sub("</?b>", "", text)
