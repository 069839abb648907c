"""`tablebots rank`."""

import json
import os
from typing import Annotated

import typer

from robots.engine import standings
from tablebots.site.cli.bots import BOT_HELP, distinct_names, load_bots
from tablebots.site.cli.errors import BadInputError
from tablebots.site.cli.terminal import JsonOption, percent, progress_bar, say

_PAIRS_PER_JOB = 500  # Starting a process takes about as long as 300 duels of the 40-bot field.


def rank(
    arguments: Annotated[list[str], typer.Argument(metavar="BOT...", help=BOT_HELP)],
    jobs: Annotated[
        int | None, typer.Option(min=1, help="How many processes to use, up to one per core. Default: as many as pay.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Rank bots as a ladder does: each against every other, with a win worth three draws."""
    bots = load_bots(arguments)
    # Nothing here uses BLAS, and its idle threads would spin on the cores that the jobs need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from concurrent.futures import BrokenExecutor

    from robots.engine import tally_round_robin

    with progress_bar("Working out duels") as report:
        try:
            result = tally_round_robin([bot.program for bot in bots], jobs=_jobs(jobs, len(bots)), progress=report)
        except BrokenExecutor:
            raise BadInputError("One of the jobs was stopped, perhaps for lack of memory. Try --jobs 1.") from None
    rows = standings(dict(enumerate(result.tallies)))
    if as_json:
        print(json.dumps([{"rank": row.rank, "name": bots[row.key].name, "score": row.score} for row in rows]))
        return

    names = distinct_names(bots)
    say(f"Rank  {'Score':>9}  {'Wins':>9}  Bot")
    for row in rows:
        score, wins = ("-" if value is None else percent(value) for value in (row.score, row.tally.mean_win))
        say(f"{row.rank:>4}  {score:>9}  {wins:>9}  {names[row.key]}{'' if result.exact[row.key] else ' (estimate)'}")
    if len(rows) == 1:
        say("A bot needs an opponent to get a score.")


def _jobs(asked: int | None, bots: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, asked or max(1, bots * (bots - 1) // 2 // _PAIRS_PER_JOB))
