"""`tablebots deck`: write the deck to print."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from robots.languages import SOURCE
from tablebots.site.cli.errors import BadInputError
from tablebots.site.cli.language import LanguageOption, language_named


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


def deck(
    out: Annotated[Path, typer.Argument(metavar="OUT.pdf", help="The PDF file to write.")],
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The printer's paper.")] = Paper.A4,
    starter: Annotated[bool, typer.Option("--starter", help="Only the one-sheet starter deck.")] = False,
    teams: Annotated[
        int | None, typer.Option(min=1, help="A starter deck for each of this many teams, marked with its letter.")
    ] = None,
    language: LanguageOption = SOURCE,
) -> None:
    """Write the cards, the board, the tokens and the rules as a PDF to print."""
    from vision.deck import deck_pdf, starter_pdf
    from vision.deck.starter import MOST_TEAMS

    if out.suffix.lower() != ".pdf":
        raise BadInputError(f"The deck is a PDF, so its name must end in .pdf, which {out} doesn't.")
    if teams and teams > MOST_TEAMS:
        raise BadInputError(f"A class set is for up to {MOST_TEAMS} teams, one for each letter, not {teams}.")
    words = language_named(language)
    pdf = starter_pdf(paper.value, teams or 0, words) if starter or teams else deck_pdf(paper.value, words)
    try:
        out.write_bytes(pdf)
    except OSError as error:
        raise BadInputError(f"Can't write {out}: {error.strerror}.") from error
    typer.echo(f"Wrote {out}. Print it on one side of the paper, then cut the cards out.")
