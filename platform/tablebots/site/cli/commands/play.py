"""`tablebots play`."""

import json
import sys
import time
from typing import Annotated

import typer

from robots import engine
from robots.engine.arena import MAX_ROBOTS, MIN_ROBOTS
from tablebots.site.cli import board
from tablebots.site.cli.bots import BOT_HELP, distinct_names, load_bots
from tablebots.site.cli.terminal import JsonOption, say


def play(
    arguments: Annotated[list[str], typer.Argument(metavar="BOT BOT...", help=f"Two to six bots. {BOT_HELP}")],
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same game. Default: a fresh one.")] = None,
    delay: Annotated[
        int, typer.Option(min=0, max=10_000, help="Milliseconds per turn in a terminal. 0 lists all turns at once.")
    ] = 300,
    as_json: JsonOption = False,
) -> None:
    """Play one game and show it turn by turn."""
    if not MIN_ROBOTS <= len(arguments) <= MAX_ROBOTS:
        raise typer.BadParameter(f"A game needs {MIN_ROBOTS} to {MAX_ROBOTS} bots, not {len(arguments)}.")
    bots = load_bots(arguments)
    game = engine.play([bot.program for bot in bots], seed=seed)
    if as_json:
        print(json.dumps(game.to_json()))
        return

    names = distinct_names(bots)
    ascii_only = board.plain_terminal()
    frames = ["\n".join(board.frame(game, turn, names, ascii_only=ascii_only)) for turn in range(len(game.turns) + 1)]
    if delay and sys.stdout.isatty():
        _animate(frames, delay / 1000)
    else:
        say("\n\n".join(frames))
    say(f"\n{board.verdict(game, names)} To see this game again, add --seed {game.seed}")


def _animate(frames: list[str], seconds: float) -> None:
    from rich.live import Live
    from rich.text import Text

    with Live(auto_refresh=False) as live:
        for frame in frames:
            live.update(Text.from_ansi(frame), refresh=True)
            time.sleep(seconds)
