"""`tablebots rank`."""

import json
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from robots import engine
from robots.engine import GUARDS, Program, Scoring, Weight, standings
from tablebots.site.cli.bots import BOT_HELP, Bot, distinct_names, load_bots
from tablebots.site.cli.errors import BadInputError
from tablebots.site.cli.terminal import JsonOption, percent, progress_bar, say

if TYPE_CHECKING:
    from robots.engine import Summit
    from robots.engine.round_robin import RoundRobin

_PAIRS_PER_JOB = 500  # Starting a process takes about as long as 300 duels of the 40-bot field.


def rank(
    arguments: Annotated[list[str], typer.Argument(metavar="BOT...", help=BOT_HELP)],
    jobs: Annotated[
        int | None, typer.Option(min=1, help="How many processes to use, up to one per core. Default: as many as pay.")
    ] = None,
    as_json: JsonOption = False,
    scoring: Annotated[
        Scoring, typer.Option(help="Against every other bot, or against the guards and the leaders.")
    ] = Scoring.EVERYONE,
) -> None:
    """Rank bots as a ladder does, with a win worth three draws. Each BOT is a player of its own."""
    bots = load_bots(arguments)
    result = _tallied([bot.program for bot in bots], scoring, jobs)
    rows = standings(dict(enumerate(result.tallies)))
    summit = _summit_columns(result, bots) if isinstance(result, engine.Summit) else [{}] * len(bots)
    if as_json:
        table = [{"rank": row.rank, "name": bots[row.key].name, "score": row.score} | summit[row.key] for row in rows]
        print(json.dumps(table))
        return

    names = distinct_names(bots)
    more = f"  {'Trial':>9}  Weight" if scoring is Scoring.SUMMIT else ""
    say(f"Rank  {'Score':>9}  {'Wins':>9}{more}  Bot")
    for row in rows:
        score, wins = ("-" if value is None else percent(value) for value in (row.score, row.tally.mean_win))
        own = summit[row.key]
        more = f"  {percent(own['trial']):>9}  {own['weight']:6}" if own else ""
        notes = " (leader)" * own.get("leader", False) + " (estimate)" * (not result.exact[row.key])
        say(f"{row.rank:>4}  {score:>9}  {wins:>9}{more}  {names[row.key]}{notes}")
    if rows[0].score is None:
        say("A bot needs an opponent to get a score.")


def _tallied(programs: Sequence[Program], scoring: Scoring, jobs: int | None) -> "RoundRobin | Summit":
    # Nothing here uses BLAS, and its idle threads would spin on the cores that the jobs need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from concurrent.futures import BrokenExecutor

    count = len(programs)
    with progress_bar("Working out duels") as report:
        try:
            if scoring is Scoring.SUMMIT:
                return engine.tally_summit(programs, jobs=_jobs(jobs, count * len(GUARDS)), progress=report)
            return engine.tally_round_robin(programs, jobs=_jobs(jobs, count * (count - 1) // 2), progress=report)
        except BrokenExecutor:
            raise BadInputError("One of the jobs was stopped, perhaps for lack of memory. Try --jobs 1.") from None


def _summit_columns(summit: "Summit", bots: Sequence[Bot]) -> list[dict[str, Any]]:
    return [
        {"trial": trial.score, "weight": Weight.of(bot.program.size), "leader": index in summit.seats}
        for index, (bot, trial) in enumerate(zip(bots, summit.trials, strict=True))
    ]


def _jobs(asked: int | None, pairs: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, asked or max(1, pairs // _PAIRS_PER_JOB))
