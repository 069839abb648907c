"""What the engine's commands share in writing to a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]


def percent(chance: float, *, exact: bool = True) -> str:
    """An estimate gets no more digits than it can stand behind."""
    return f"{chance:.4%}" if exact else f"{chance:.1%}"


def say(text: str = "") -> None:
    """Prints a line, also where the terminal's encoding lacks a character of a bot's name."""
    encoding = sys.stdout.encoding or "utf-8"
    typer.echo(text.encode(encoding, errors="replace").decode(encoding))


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a `report(done, total)` that draws on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
