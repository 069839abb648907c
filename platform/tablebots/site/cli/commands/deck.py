"""`tablebots deck`: write the deck to print."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tablebots.site.cli.errors import BadInputError


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


def deck(
    out: Annotated[Path, typer.Argument(metavar="OUT.pdf", help="The PDF file to write.")],
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The printer's paper.")] = Paper.A4,
) -> None:
    """Write the cards, the board, the tokens and the rules as a PDF to print."""
    from vision.deck import deck_pdf

    if out.suffix.lower() != ".pdf":
        raise BadInputError(f"The deck is a PDF, so its name must end in .pdf, which {out} doesn't.")
    try:
        out.write_bytes(deck_pdf(paper.value))
    except OSError as error:
        raise BadInputError(f"Can't write {out}: {error.strerror}.") from error
    typer.echo(f"Wrote {out}. Print it on one side of the paper, then cut the cards out.")
