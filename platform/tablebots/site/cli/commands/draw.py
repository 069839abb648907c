"""`tablebots draw`: a bot laid out in our cards."""

from pathlib import Path
from typing import Annotated

import typer

from robots.languages import SOURCE
from tablebots.site.cli.bots import BOT_HELP, load_bot
from tablebots.site.cli.errors import BadInputError
from tablebots.site.cli.language import LanguageOption, language_named


def draw(
    bot: Annotated[str, typer.Argument(metavar="BOT", help=BOT_HELP)],
    out: Annotated[Path, typer.Argument(metavar="OUT", help="The .png or .svg file to write.")],
    language: LanguageOption = SOURCE,
) -> None:
    """Draw a bot laid out in our cards, on white."""
    from vision import deck

    suffix = out.suffix.lower()
    if suffix not in (".png", ".svg"):
        raise BadInputError(f"The picture's name must end in .png or .svg, which {out} doesn't.")
    program, words = load_bot(bot).program, language_named(language)
    if suffix == ".png":
        picture = deck.program_png(program, words)
    else:
        picture = deck.program_svg(program, words, on_white=True).encode()
    try:
        out.write_bytes(picture)
    except OSError as error:
        raise BadInputError(f"Can't write {out}: {error.strerror}.") from error
    typer.echo(f"Wrote {out}.")
