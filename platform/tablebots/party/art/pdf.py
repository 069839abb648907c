"""The twelve boards to print. Each sheet folds in half, so it needs neither scissors nor a two-sided printer."""

import io
from functools import cache

from django.utils import translation
from django.utils.translation import pgettext, pgettext_lazy
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from robots.party import boards
from robots.party.tracks import HEIGHT, WIDTH
from tablebots.party.art.boards import back, front
from vision.deck.page import Page
from vision.deck.paragraphs import text_font
from vision.deck.shapes import GREY, path, place
from vision.deck.sheets import PAPERS

MM_PER_UNIT = 0.345  # A board fits half a Letter sheet, with 7 mm to spare at each side.
MARGIN = 8.5  # Millimetres at the foot, where a printer can't print.
ADVICE = pgettext_lazy(
    "sheet advice",
    # Translators: Printed on each board of the party game. Room for 280 characters.
    "Fold on the dashed line, pictures outside. Stack all 12 boards, tracks up. The robot player takes the top board "
    "and secretly reads its back. The number on the next track picks the target and the speed.",
)


def boards_pdf(paper: str) -> bytes:
    """For one of `PAPERS`, in the active language."""
    return _boards_pdf(paper, translation.get_language())


@cache
def _boards_pdf(paper: str, language: str) -> bytes:
    with translation.override(language):
        return _drawn(paper)


def _drawn(paper: str) -> bytes:
    width, height = PAPERS[paper]
    stream = io.BytesIO()
    size = width * mm, height * mm
    canvas = Canvas(stream, size, invariant=True, initialFontName=text_font())  # type: ignore[arg-type]
    canvas.setTitle(pgettext("title of a PDF", "Tablebots: twelve boards for the party game"))
    canvas.setViewerPreference("Duplex", "Simplex")
    page = Page(canvas, 0, height)
    across, down = WIDTH * MM_PER_UNIT, HEIGHT * MM_PER_UNIT
    left, top = (width / 2 - across) / 2, (height - down) / 2
    fold = "".join(f"M{width / 2} {y}V{y + 3}" for y in range(10, int(height) - 10, 6))
    for board in boards():
        page.draw(place(back(board), left, top - 6, MM_PER_UNIT))
        page.write(str(ADVICE), left + 6, top + down - 6, across - 12, bottom=height - MARGIN)
        page.draw((path(fold, None, GREY, 0.3), *place(front(board), width / 2 + left, top, MM_PER_UNIT)))
        canvas.showPage()
    canvas.save()
    return stream.getvalue()
