"""The deck to print: cards, board, tokens and rules, all as vectors."""

import io
from functools import cache

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from vision.deck.board import board_page
from vision.deck.icons import robot
from vision.deck.lettering import lettering
from vision.deck.page import Page, text_font
from vision.deck.rule_sheet import draw_rules
from vision.deck.shapes import TOMATO, place
from vision.deck.sheets import AREA, sheets

PAPERS = {"a4": (297.0, 210.0), "letter": (279.4, 215.9)}
"""Landscape, in millimetres."""

CUT_CARDS = "Print every page at the same size. Cut on the grey lines, leaving white around the black strips."
CUT_BOARD = "Cut out the robots and the dots. A robot faces where its arrow points. Its dot counts its lives."


@cache
def deck_pdf(paper: str = "a4") -> bytes:
    """The same bytes every time, for "a4" or "letter"."""
    if paper not in PAPERS:
        raise ValueError(f'The paper is "a4" or "letter", not "{paper}".')
    width, height = PAPERS[paper]
    stream = io.BytesIO()
    # Without a first font of ours, ReportLab refers to Helvetica. Its type stubs have this argument wrong.
    canvas = Canvas(stream, (width * mm, height * mm), invariant=True, initialFontName=text_font())  # type: ignore[arg-type]
    canvas.setTitle("Tablebots: cards, board and rules")
    canvas.setAuthor("Tablebots")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", "Simplex")
    page = Page(canvas, (width - AREA[0]) / 2, (height + AREA[1]) / 2)
    for sheet in sheets():
        _heading(page, sheet.title, CUT_CARDS)
        page.draw(sheet.drawing())
        canvas.showPage()
    _heading(page, "The arena", CUT_BOARD)
    page.draw(board_page())
    canvas.showPage()
    _heading(page, "How to play", "Program a robot with cards, then let it battle on its own.")
    draw_rules(page)
    canvas.save()
    return stream.getvalue()


def _heading(page: Page, title: str, advice: str) -> None:
    name = lettering("Tablebots", 13, 5.6, 5.4, TOMATO, align=0)
    page.draw((*place(robot(), 5, 6.2, 0.85), name, lettering(title, 66, 5.6, 5.4, align=0)))
    page.write(advice, AREA[0] - 100, 2, 100, 8)
