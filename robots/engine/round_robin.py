"""Plays every program against every other, on one process or several."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import combinations_with_replacement

from robots.engine.behaviour import Behaviour, duel_behaviour
from robots.engine.duel import behaviour_odds
from robots.engine.program import Program
from robots.engine.scoring import Odds, Tally

_MOST_JOBS = 61  # Windows can't wait for more processes at once.
_PAIRS_PER_TASK = 64  # Some 70 ms on the 40-bot field: long beside a message, short enough to finish together.

Pair = tuple[int, int]

_worker_behaviours: Sequence[Behaviour] = ()


@dataclass(frozen=True)
class RoundRobin:
    tallies: list[Tally]
    """By program."""
    exact: list[bool]
    """By program: False if any of its pairings is an estimate."""


def tally_round_robin(
    programs: Sequence[Program], *, jobs: int = 1, progress: Callable[[int, int], None] | None = None
) -> RoundRobin:
    """The tallies that a ladder of these programs has. `progress(done, total)` counts the duels worked out."""
    alike: dict[bytes, list[int]] = {}
    behaviours = []
    for index, program in enumerate(programs):
        if (behaviour := duel_behaviour(program)).digest not in alike:
            behaviours.append(behaviour)
        alike.setdefault(behaviour.digest, []).append(index)
    groups = list(alike.values())
    pairs = [(a, b) for a, b in combinations_with_replacement(range(len(groups)), 2) if a != b or len(groups[a]) > 1]

    result = RoundRobin([Tally()] * len(programs), [True] * len(programs))
    for done, ((a, b), odds) in enumerate(zip(pairs, work_out(behaviours, pairs, jobs), strict=True), 1):
        sides = [(0, a, len(groups[b]) - 1)] if a == b else [(0, a, len(groups[b])), (1, b, len(groups[a]))]
        for seat, group, opponents in sides:
            tally = odds.tally(seat) * opponents
            for index in groups[group]:
                result.tallies[index] += tally
                result.exact[index] &= odds.exact
        if progress:
            progress(done, len(pairs))
    return result


def work_out(behaviours: Sequence[Behaviour], pairs: Sequence[Pair], jobs: int) -> Iterator[Odds]:
    """The odds of each pair of indexes, in order, from up to `jobs` processes."""
    jobs = min(jobs, len(pairs) // _PAIRS_PER_TASK, _MOST_JOBS)
    if jobs <= 1:
        yield from (behaviour_odds(behaviours[a], behaviours[b]) for a, b in pairs)
        return
    # Spawned, because a fork of a process with threads (a progress bar's, say) can hang.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker, (behaviours,))
    try:
        with _interrupts_held():
            results = pool.map(_work_out_pair, pairs, chunksize=_PAIRS_PER_TASK)
        yield from results
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers that start meanwhile never see Ctrl-C. It is for the parent, which then winds them down."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(behaviours: Sequence[Behaviour]) -> None:
    global _worker_behaviours
    _worker_behaviours = behaviours
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # For Windows, which can't hold it back.
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A worker whose parent was killed would wait for tasks for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work_out_pair(pair: Pair) -> Odds:
    return behaviour_odds(_worker_behaviours[pair[0]], _worker_behaviours[pair[1]])
