"""All the luck in a game, as a fixed function of its seed.

Stored seeds are replayed, so nothing here may ever change. A draw is the SplitMix64 output at a numbered position of
the seed's stream. No draw depends on an earlier one, which lets `sampling` play the very same games as arrays.
"""

from robots.engine.arena import HEADINGS, MAX_ROBOTS, SIDE, Placement, check_count

MASK = 2**64 - 1
GAMMA = 0x9E3779B97F4A7C15
MULTIPLIERS = (0xBF58476D1CE4E5B9, 0x94D049BB133111EB)


def mix(value: int) -> int:
    value = (value ^ value >> 30) * MULTIPLIERS[0] & MASK
    value = (value ^ value >> 27) * MULTIPLIERS[1] & MASK
    return value ^ value >> 31


def position(turn: int, seat: int) -> int:
    """Where in the stream a robot's draw for a turn lies. Turn 0 is the start."""
    return turn * MAX_ROBOTS + seat + 1


def draw(seed: int, turn: int, seat: int) -> int:
    """64 random bits. In a turn, the robot's first coin is the top bit, its second the next, and so on; 0 is YES."""
    return mix((mix(int(seed) & MASK) + position(turn, seat) * GAMMA) & MASK)


def random_start(count: int, seed: int) -> tuple[Placement, ...]:
    """The start that `play` uses for this seed: distinct squares, each square and heading equally likely."""
    check_count(count)
    free = list(range(SIDE * SIDE))
    start = []
    for seat in range(count):
        bits = draw(seed, 0, seat)
        y, x = divmod(free.pop((bits >> 32) * len(free) >> 32), SIDE)
        start.append(Placement(x, y, HEADINGS[bits & 3]))
    return tuple(start)
