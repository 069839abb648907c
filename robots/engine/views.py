"""Numbers every situation that a robot can find itself in: its life, and its *view* of the board."""

from itertools import product

from robots.engine.arena import FULL_LIFE, SHOT_RANGE, SIDE, Senses


def _views(*, duel: bool) -> list[tuple[int, int, bool, bool]]:
    views = []
    for enemy, edge, threatened, facing in product(range(SIDE), range(1, SIDE + 1), (False, True), (False, True)):
        aimed_at_from_ahead = facing and enemy <= SHOT_RANGE
        if enemy >= edge or (facing and not enemy) or (aimed_at_from_ahead and not threatened):
            continue
        needs_a_third_robot = enemy and threatened and not aimed_at_from_ahead
        if bool(needs_a_third_robot) != duel:
            views.append((enemy, edge, threatened, facing))
    return views


DUEL_VIEWS = len(_views(duel=True))
VIEWS = (*_views(duel=True), *_views(duel=False))
"""Each possible (enemy, edge, threatened, face to face). The first `DUEL_VIEWS` are those of a duel."""

SITUATIONS = tuple(Senses(life, *view) for view in VIEWS for life in range(1, FULL_LIFE + 1))
"""Numbered `view * FULL_LIFE + life - 1`, so here too those of a duel come first."""
DUEL_SITUATIONS = DUEL_VIEWS * FULL_LIFE
