"""The entry point, which gathers the modules in `commands`."""

import importlib
import pkgutil
import sys

import typer

from tablebots.site.cli import commands
from tablebots.site.cli.errors import BadInputError


def build_app() -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

    @app.callback()
    def tablebots() -> None:
        """Program a robot with printed cards, photograph it, and watch it climb the ladder."""

    for found in pkgutil.iter_modules(commands.__path__):
        module = importlib.import_module(f"{commands.__name__}.{found.name}")
        app.command(**getattr(module, "COMMAND_OPTIONS", {}))(getattr(module, found.name))
    return app


def main() -> None:
    try:
        build_app()(prog_name="tablebots")
    except BadInputError as error:
        print(f"tablebots: {error}", file=sys.stderr)
        sys.exit(1)
