"""The deck to print: cards, board, tokens and rules, all as vectors."""

import io

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from robots.messages import ENGLISH, Language
from vision.deck import words
from vision.deck.board import board_page
from vision.deck.icons import robot
from vision.deck.lettering import Room, fitted, lettering
from vision.deck.page import Page
from vision.deck.paragraphs import text_font
from vision.deck.rule_sheet import draw_rules
from vision.deck.shapes import TOMATO, place
from vision.deck.sheets import AREA, PAPERS, sheets
from vision.deck.starter import MOST_TEAMS, TEAM_LETTERS, starter_cards, team_marks

HEADING_HEIGHT = 13.2
"""The cut marks start below this."""


def deck_pdf(paper: str = "a4", language: Language = ENGLISH) -> bytes:
    """The same bytes every time, for "a4" or "letter"."""
    stream = io.BytesIO()
    canvas, page = _start(stream, paper, words.DECK_TITLE(language))
    for sheet in sheets():
        _heading(page, sheet.title(language), words.CUT_CARDS(language))
        page.draw(sheet.drawing(language))
        canvas.showPage()
    _heading(page, words.ARENA(language), words.CUT_BOARD(language))
    page.draw(board_page(language))
    canvas.showPage()
    _heading(page, words.HOW_TO_PLAY(language), words.THE_GAME(language))
    draw_rules(page, language)
    canvas.save()
    return stream.getvalue()


def starter_pdf(paper: str = "a4", teams: int = 0, language: Language = ENGLISH) -> bytes:
    """The one-sheet deck. With `teams`, a class set: a sheet for each team, with its letter on every card."""
    if not 0 <= teams <= MOST_TEAMS:
        raise ValueError(f"A class set is for up to {MOST_TEAMS} teams, not {teams}.")
    stream = io.BytesIO()
    canvas, page = _start(stream, paper, words.STARTER_TITLE(language))
    canvas.beginForm("cards")
    page.draw(starter_cards(language))
    canvas.endForm()
    for team in range(max(teams, 1)):
        title = words.TEAM(language) % {"letter": TEAM_LETTERS[team]} if teams else words.STARTER_DECK(language)
        _heading(page, title, words.CUT_STARTER(language), advice_width=128)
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
    left = AREA[0] - advice_width
    page.draw(
        (*place(robot(), 5, 6.2, 0.85), name, *fitted(title, Room(65, -0.5, left - 4, 11), 66, 5.6, 5.4, align=0))
    )
    page.write(advice, left, 2, advice_width, 8, bottom=HEADING_HEIGHT)
