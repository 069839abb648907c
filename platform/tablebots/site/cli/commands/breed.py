"""`tablebots breed`."""

import json
import sys
from statistics import fmean
from typing import Annotated

import typer

from robots import engine
from robots.engine import GUARDS, MAX_CARDS, Card
from tablebots.site.cli.bots import BOT_HELP, load_bots
from tablebots.site.cli.errors import BadInputError
from tablebots.site.cli.terminal import JsonOption, say


def breed(
    argument: Annotated[str, typer.Argument(metavar="BOT", help=f"The bot to start from. {BOT_HELP}")],
    against: Annotated[
        list[str] | None, typer.Option(metavar="BOT", help="An opponent; repeat for more. Default: the guards.")
    ] = None,
    steps: Annotated[int, typer.Option(min=1, max=1000, help="How many changes to make at most.")] = 5,
    max_cards: Annotated[int, typer.Option(min=1, max=MAX_CARDS, help="7 keeps it light, and 15 middle.")] = 15,
    without: Annotated[
        list[Card] | None, typer.Option(metavar="CARD", help="A card that no change may lay; repeat for more.")
    ] = None,
    seed: Annotated[int, typer.Option(help="Another seed tries other ways to grow.")] = 0,
    as_json: JsonOption = False,
) -> None:
    """Improve a bot step by step, and print its cards. Ctrl-C stops early, with the best so far."""
    bot, *named = load_bots([argument, *(against or [])])
    if bot.program.size > max_cards:
        raise BadInputError(f"{bot.name} has {bot.program.size} cards already. Allow as many with --max-cards.")
    opponents = [opponent.program for opponent in named] or list(GUARDS.values())
    best = bot.program
    score = fmean(odds.score() for odds in engine.odds_many((best, opponent) for opponent in opponents))
    better = engine.breed(best, opponents, steps=steps, max_cards=max_cards, seed=seed, without=without or ())

    def note(text: str) -> None:
        if not as_json:
            print(text, file=sys.stderr)  # So that `> bot.txt` saves a program and nothing else.

    note(f"Start: {score:.2%}, cards: {best.size}")
    try:
        for best, score in better:
            note(f"Better: {score:.2%}, cards: {best.size}")
    except KeyboardInterrupt:
        note("Stopped early.")
    say(json.dumps({"program": best.to_json(), "score": score, "cards": best.size}) if as_json else best.to_text()[:-1])
