"""Sort out what only looks like a card: two cards can't lie in one place."""

from functools import cache

import numpy as np

from vision.reader.cards import LEFT_EDGE, LaidCard, Layout
from vision.reader.frames import CARD_HEIGHT, Floats, offsets

BIGGEST_TANGLE = 40
"""Overlapping strips are sorted out exactly up to this many in one bunch, and best first beyond that."""
PROBES = np.array([(1, 0, 0), (1, 6, 0), (1, 4, -4), (1, 4, 4)])
"""Points of a card that no other card may lie on."""
SUSPECT_COST = 0.35
"""In generated scenes, 95 in 100 true cards cost less than half of this."""


def overlaps(frames: Floats, hidden: np.ndarray) -> np.ndarray:
    """Which strips lie on each other, each on itself too: shape (strips, strips).

    One that is `hidden`, and known by its card's face, may have its end under another, short of sharing a guard.
    """
    clash, sure = np.zeros((len(frames), len(frames)), bool), ~(hidden | hidden[:, None])
    for v in (-5.5, -3.75, 0, 3.75, 5.5):
        under = (np.abs(offsets(frames, frames[:, 0] + v * frames[:, 2])) < (1.8, 6.5)).all(axis=2)
        clash |= under & (sure | (abs(v) < 5))
    return np.asarray(clash | clash.T)


def best_apart(costs: list[float], clash: np.ndarray) -> list[int]:
    """The best set of strips of which no two overlap, best first.

    One card's bottom guard and the top guard of the card below it look just like a `forward` card. Such a phantom
    overlaps two true strips, which outweigh it together.
    """
    order = np.argsort(costs, kind="stable")
    rivals = [frozenset(np.flatnonzero(row).tolist()) for row in clash[np.ix_(order, order)]]
    worth = [1 / (1 + cost) ** 2 for cost in sorted(costs)]

    @cache
    def best(among: frozenset[int]) -> tuple[int, ...]:
        chosen: tuple[int, ...] = ()
        while among:
            pivot = min(among)
            tangle = _tangle(pivot, among, rivals)
            if not 2 < len(tangle) <= BIGGEST_TANGLE:
                chosen, among = (*chosen, pivot), among - rivals[pivot]
                continue
            among -= tangle
            options = [(pivot, *best(tangle - rivals[pivot])), best(tangle - {pivot})]
            chosen += max(options, key=lambda option: sum(worth[index] for index in option))
        return chosen

    # Whatever overlaps all that a better strip overlaps, and that strip too, can never be chosen.
    needed = frozenset(at for at, own in enumerate(rivals) if not any(by < at and rivals[by] <= own for by in own))
    return [int(order[index]) for index in sorted(best(needed))]


def _tangle(start: int, among: frozenset[int], rivals: list[frozenset[int]]) -> frozenset[int]:
    """Those that are linked to `start` by overlaps."""
    reached, fresh = frozenset({start}), frozenset({start})
    while fresh:
        fresh = (frozenset().union(*(rivals[index] for index in fresh)) & among) - reached
        reached |= fresh
    return reached


def intruders(layout: Layout) -> set[LaidCard]:
    """Doubtful cards that lie on a better one: letters, pieces of an icon, or the cloth along a card's edge."""
    cards = layout.everything
    suspects = [card for card in (*layout.cards, *layout.stray_numbers) if card.cost > SUSPECT_COST]
    if not suspects:
        return set()
    frames, costs = np.array([card.frame for card in cards]), np.array([card.cost for card in cards])
    rights = np.array([[LEFT_EDGE + card.width - 2] for card in cards])
    u, v = np.moveaxis(offsets(frames, np.concatenate([PROBES @ suspect.frame for suspect in suspects])), 2, 0)
    inside = (u > LEFT_EDGE) & (u < rights) & (np.abs(v) < CARD_HEIGHT / 2 - 1)
    return {
        suspect
        for suspect, under in zip(suspects, inside.T.reshape(len(suspects), len(PROBES), -1).any(axis=1), strict=True)
        if any(cards[index] is not suspect.number for index in np.flatnonzero(under & (costs < suspect.cost)))
    }
