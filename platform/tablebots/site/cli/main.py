"""The entry point, which gathers the modules in `commands`."""

import errno
import importlib
import os
import pkgutil
import sys

import typer

from tablebots import system
from tablebots.site.cli import commands
from tablebots.site.cli.errors import BadInputError
from tablebots.site.serving.errors import CannotRunError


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
    system.prepare_output()
    try:
        try:
            build_app()(prog_name="tablebots")
        finally:
            if sys.stdout:
                sys.stdout.flush()  # Here its failure can still be explained.
    except (BadInputError, CannotRunError) as error:
        sys.exit(_fail(str(error)))
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EPIPE):
            raise
        # Python flushes once more as it exits, and would report the same failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1 if error.errno == errno.EPIPE else _fail("The disk is full, so the output is not complete."))


def _fail(message: str) -> int:
    print(f"tablebots: {message}", file=sys.stderr)
    return 1
