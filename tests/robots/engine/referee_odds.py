"""The odds that the referee, a second implementation of the rules in ../shared, gives for some duels.

They are stored as known answers, so that tests need no referee. After changing `duels`, remake them with
`python -m tests.robots.engine.referee_odds`.
"""

import json
import runpy
from functools import cache
from itertools import combinations
from types import SimpleNamespace

from robots.engine import HOUSE_BOTS, Program
from tests import needs
from tests.robots.engine.programs import ANSWERS, field, heavy_program, random_programs

STORED = ANSWERS / "referee_odds.jsonl"
REMEMBERS_AT_THE_EDGE = Program.from_text(
    "edge 1\n yes: if 1\n  yes: turn-left\n  no: attack\n no: coin\n  yes: set 1\n   then: forward\n  no: forward"
)


def duels_of_memory_and_coins():
    programs = random_programs(60, seed=1, cards=25)
    programs += [heavy_program(seed, numbers=2, coins=1, chance_of_coin=0.02) for seed in (1, 2)]
    return list(zip(programs[::2], programs[1::2], strict=True))


def duels():
    return [*combinations(field(), 2), *duels_of_memory_and_coins(), (REMEMBERS_AT_THE_EDGE, HOUSE_BOTS["dodger"])]


@cache
def referee():
    return SimpleNamespace(**runpy.run_path(str(needs.shared("engine/referee.py"))))


def referees_odds(a, b):
    """The stored chances that `a` wins, that `b` wins, and of a draw."""
    return _stored()[_key(a, b)]


@cache
def _stored():
    return {key: tuple(chances) for key, *chances in map(json.loads, STORED.read_text().splitlines())}


def _key(a, b):
    return f"{a.digest[:12]} v {b.digest[:12]}"


def main():
    lines = [json.dumps([_key(a, b), *referee().exact(a.to_json(), b.to_json())]) for a, b in duels()]
    STORED.write_text("\n".join(lines) + "\n")
    print(f"Stored the odds of {len(lines)} duels.")


if __name__ == "__main__":
    needs.run_script(main)
