"""`tablebots duel`."""

import json
from typing import Annotated

import typer

from tablebots.site.cli.bots import BOT_HELP, distinct_names, load_bots
from tablebots.site.cli.terminal import JsonOption, percent, say

MAX_GAMES = 100_000_000


def duel(
    first: Annotated[str, typer.Argument(metavar="BOT", help=BOT_HELP)],
    second: Annotated[str, typer.Argument(metavar="BOT", help="Its opponent.")],
    games: Annotated[
        int | None, typer.Option(min=1, max=MAX_GAMES, help="Play this many games instead of working the odds out.")
    ] = None,
    seed: Annotated[int, typer.Option(help="With --games: the seed of the first game.")] = 0,
    as_json: JsonOption = False,
) -> None:
    """Work out the odds of a duel, over every start and every coin flip."""
    bots = load_bots([first, second])
    from robots.engine import odds, sample
    from robots.engine.duel import FALL_BACK_GAMES
    from robots.engine.outlook import margin_of

    a, b = (bot.program for bot in bots)
    result = sample([a, b], games, seed).odds if games else odds(a, b)
    if as_json:
        print(json.dumps(result.to_json()))
        return

    labels = [f"{name} wins" for name in distinct_names(bots)] + ["draw"]
    for label, chance in zip(labels, (*result.wins, result.draw), strict=True):
        say(f"{label:{max(map(len, labels))}}  {percent(chance, exact=result.exact):>9}")
    if result.exact:
        say("Exact, over every start and every coin flip.")
        return
    if not games:
        say("This duel is too big to work out exactly.")
        games = FALL_BACK_GAMES
    played = "1 game" if games == 1 else f"{games:,} games"
    say(f"An estimate from {played}, good to about {100 * margin_of(games):.2g} points.")
