"""The option `--language`."""

from typing import Annotated

import typer

from robots import languages
from robots.messages import Language
from tablebots.site.cli.errors import BadInputError

LanguageOption = Annotated[
    str, typer.Option(metavar="CODE", help=f"The language of the printed words: {', '.join(languages.codes())}.")
]


def language_named(code: str) -> Language:
    try:
        return languages.language(code)
    except languages.LanguageError as error:
        raise BadInputError(str(error)) from error
