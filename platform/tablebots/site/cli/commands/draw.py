"""`tablebots draw`: a bot laid out in our cards."""

from pathlib import Path
from typing import Annotated

import typer

from tablebots.site.cli.bots import BOT_HELP, load_bot
from tablebots.site.cli.errors import BadInputError


def draw(
    bot: Annotated[str, typer.Argument(metavar="BOT", help=BOT_HELP)],
    out: Annotated[Path, typer.Argument(metavar="OUT", help="The .png or .svg file to write.")],
) -> None:
    """Draw a bot laid out in our cards, on white."""
    from vision import deck

    suffix = out.suffix.lower()
    if suffix not in (".png", ".svg"):
        raise BadInputError(f"The picture's name must end in .png or .svg, which {out} doesn't.")
    program = load_bot(bot).program
    picture = deck.program_png(program) if suffix == ".png" else deck.program_svg(program, on_white=True).encode()
    try:
        out.write_bytes(picture)
    except OSError as error:
        raise BadInputError(f"Can't write {out}: {error.strerror}.") from error
    typer.echo(f"Wrote {out}.")
