"""Follows a chain for 100 turns from all starts at once."""

from collections.abc import Iterator

import numpy as np

from robots.engine.arena import TURN_LIMIT
from robots.engine.behaviour import Bools, Floats
from robots.engine.chain import ENDS, FIRST_WINS, SECOND_WINS, STARTS, Chain
from robots.engine.geometry import PLACEMENTS
from robots.engine.sparse import kernel, multiply

NEGLIGIBLE = 1e-15
"""Once less than this share of the games is still going on, they cannot move a chance stored to 1e-12."""

_TURNS_BETWEEN_CHECKS = 8
_STEPS_TO_LOOK_AHEAD = 12  # Each costs over a turn, and long chains of memories can need hundreds.
_WORTH_SHRINKING = 0.5  # The share of states in play below which a smaller chain pays, measured on the 40-bot field.


def wins(chain: Chain) -> tuple[float, float]:
    ends = _follow_pointers(chain) if chain.coin_free else _follow_mass(chain)
    return float(ends[FIRST_WINS]) / PLACEMENTS, float(ends[SECOND_WINS]) / PLACEMENTS


def masses(chain: Chain) -> Iterator[Floats]:
    """The mass on each state at the start, and after each turn. An end holds only what came to it in that turn."""
    mass = _start_mass(chain)
    yield mass
    for _ in range(TURN_LIMIT):
        yield (mass := _forward(chain, mass))


def wins_by_start(chain: Chain, end: int) -> Floats:
    """The chance of coming to that end from each placement."""
    value = np.zeros(chain.states)
    for _ in range(TURN_LIMIT):
        value[end] = 1
        value = multiply(chain.source, chain.target, chain.chance, value)
    return value[STARTS]


def _forward(chain: Chain, mass: Floats) -> Floats:
    return multiply(chain.target, chain.source, chain.chance, mass)


def _start_mass(chain: Chain) -> Floats:
    """1 on each start, not 1 / 2,400: halves and quarters of it then add up without rounding."""
    mass = np.zeros(chain.states)
    mass[STARTS] = 1
    return mass


def _follow_pointers(chain: Chain) -> Floats:
    """Without coins each state has one successor, so jumps of 1, 2, 4… turns come from squaring."""
    jump = np.concatenate([np.arange(ENDS), chain.target])
    at, turns = np.arange(STARTS.start, STARTS.stop), TURN_LIMIT
    while turns:
        if turns & 1:
            at = jump.take(at)
        if turns := turns >> 1:
            jump = jump.take(jump)
    return np.bincount(at, minlength=ENDS)[:ENDS].astype(float)


def _follow_mass(chain: Chain) -> Floats:
    mass, ended = _start_mass(chain), np.zeros((TURN_LIMIT, ENDS))
    spare, add_product = np.empty(chain.states), kernel()
    in_play_before = chain.states
    for turn in range(1, TURN_LIMIT + 1):
        spare.fill(0)  # Two arrays take turns, as a large new one costs a page fault every 512 states.
        add_product(len(chain.chance), chain.target, chain.source, chain.chance, mass, spare)
        mass, spare = spare, mass
        ended[turn - 1] = mass[:ENDS]
        if turn % _TURNS_BETWEEN_CHECKS or TURN_LIMIT - turn < _TURNS_BETWEEN_CHECKS:
            continue
        if mass[ENDS:].sum() < NEGLIGIBLE * PLACEMENTS:
            break
        occupied = mass > 0
        if (in_play := int(np.count_nonzero(occupied))) < _WORTH_SHRINKING * in_play_before:
            in_play_before = in_play
            if (ahead := _still_ahead(chain, occupied)) is None:
                continue
            if not ahead[:ENDS].any():
                break
            ahead[:ENDS] = True
            chain, mass = _restrict(chain, ahead), mass[ahead]
            spare = np.empty(chain.states)
    return np.asarray(ended.sum(axis=0))


def _still_ahead(chain: Chain, occupied: Bools) -> Bools | None:
    """The states that the games still going on can come to. None if finding them would cost more than it saves."""
    ahead = occupied.copy()
    ahead[:ENDS] = False
    for _ in range(_STEPS_TO_LOOK_AHEAD):
        count = np.count_nonzero(ahead)
        ahead |= _forward(chain, ahead.astype(float)) > 0
        if np.count_nonzero(ahead) == count:
            return ahead
    return None


def _restrict(chain: Chain, states: Bools) -> Chain:
    number = states.cumsum(dtype=np.int32) - 1
    kept = states[chain.source]
    source, target = number[chain.source[kept]], number[chain.target[kept]]
    return Chain(int(number[-1]) + 1, source, target, chain.chance[kept], None)
