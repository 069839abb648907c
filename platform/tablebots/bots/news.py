"""Tells higher layers that a player has new work: a version that can play, or an attempt at a mission."""

from collections.abc import Callable

from tablebots.accounts.models import User

Follower = Callable[[User], None]

_FOLLOWERS: list[Follower] = []


def on_new_work(follower: Follower) -> Follower:
    """It runs in the transaction that stores the work, after the other locks. It should only request a job."""
    _FOLLOWERS.append(follower)
    return follower


def announce_work(player: User | None) -> None:
    if player:
        for follow in _FOLLOWERS:
            follow(player)
