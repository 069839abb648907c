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
from vision.deck.starter import MOST_TEAMS, TEAM_LETTERS, starter_cards, team_marks

PAPERS = {"a4": (297.0, 210.0), "letter": (279.4, 215.9)}
"""Landscape, in millimetres."""

CUT_CARDS = "Print every page at the same size. Cut on the grey lines, leaving white around the black strips."
CUT_STARTER = (
    "Cut right across the page on the grey lines. The numbers stay on their questions. "
    "Lay one card at the top. Below a question, YES goes on the left and NO on the right."
)
CUT_BOARD = "Cut out the robots and the dots. A robot faces where its arrow points. Its dot counts its lives."


@cache
def deck_pdf(paper: str = "a4") -> bytes:
    """The same bytes every time, for "a4" or "letter"."""
    stream = io.BytesIO()
    canvas, page = _start(stream, paper, "Tablebots: cards, board and rules")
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


@cache
def starter_pdf(paper: str = "a4", teams: int = 0) -> bytes:
    """The one-sheet deck. With `teams`, a class set: a sheet for each team, with its letter on every card."""
    if not 0 <= teams <= MOST_TEAMS:
        raise ValueError(f"A class set is for up to {MOST_TEAMS} teams, not {teams}.")
    stream = io.BytesIO()
    canvas, page = _start(stream, paper, "Tablebots: starter deck")
    canvas.beginForm("cards")
    page.draw(starter_cards())
    canvas.endForm()
    for team in range(max(teams, 1)):
        _heading(page, f"Team {TEAM_LETTERS[team]}" if teams else "Starter deck", CUT_STARTER, advice_width=128)
        canvas.doForm("cards")
        if teams:
            page.draw(team_marks(team))
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def _start(stream: io.BytesIO, paper: str, title: str) -> tuple[Canvas, Page]:
    if paper not in PAPERS:
        raise ValueError(f'The paper is "a4" or "letter", not "{paper}".')
    width, height = PAPERS[paper]
    # Without a first font of ours, ReportLab refers to Helvetica. Its type stubs have this argument wrong.
    canvas = Canvas(stream, (width * mm, height * mm), invariant=True, initialFontName=text_font())  # type: ignore[arg-type]
    canvas.setTitle(title)
    canvas.setAuthor("Tablebots")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", "Simplex")
    return canvas, Page(canvas, (width - AREA[0]) / 2, (height + AREA[1]) / 2)


def _heading(page: Page, title: str, advice: str, advice_width: float = 100) -> None:
    name = lettering("Tablebots", 13, 5.6, 5.4, TOMATO, align=0)
    page.draw((*place(robot(), 5, 6.2, 0.85), name, lettering(title, 66, 5.6, 5.4, align=0)))
    page.write(advice, AREA[0] - advice_width, 2, advice_width, 8)
