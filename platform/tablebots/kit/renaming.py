"""The one way to change or erase a name, wherever it is kept.

A name has one home: the `name` of a user, bot, league and so on. Whoever changes it calls `rename`, and whoever deletes
its row calls `erase`. An app that keeps a copy says how the copy follows, in its `copies` module:

@on_rename(Season)
def retitle_trophies(change: Change[Season]) -> None: ...

This lets a lower layer's change reach a higher layer's copies. It all happens in the caller's transaction.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db import models, transaction

from tablebots.kit.rows import lock, update

Row = TypeVar("Row", bound=models.Model)
Follower = TypeVar("Follower", bound=Callable[[Any], None])


@dataclass(frozen=True)
class Change(Generic[Row]):
    row: Row
    old: str
    new: str
    for_good: bool  # Staff or a teacher took the old name down, so not even a record of it may stay.


_RENAMED: list[tuple[type[models.Model], Callable[[Any], None]]] = []
_ERASED: list[tuple[type[models.Model], Callable[[Any], None]]] = []


def on_rename(model: type[models.Model]) -> Callable[[Follower], Follower]:
    """The follower gets the `Change`, once the row has its new name."""
    return _adding_to(_RENAMED, model)


def on_erase(model: type[models.Model]) -> Callable[[Follower], Follower]:
    """The follower gets a list of rows, just before they are deleted."""
    return _adding_to(_ERASED, model)


@transaction.atomic
def rename(row: Any, name: str, *, field: str = "name", for_good: bool = False) -> None:
    """Store a clean name in that field, and have every copy show what `row.name` now is."""
    lock(row)
    old = row.name
    update(row, **{field: name})
    change = Change(row, old, row.name, for_good)
    for model, follow in _RENAMED:
        if isinstance(row, model):
            follow(change)


@transaction.atomic
def erase(rows: Sequence[models.Model]) -> None:
    """Delete these rows of one model, and every copy of their names."""
    if rows:
        for model, follow in _ERASED:
            if isinstance(rows[0], model):
                follow(rows)
        type(rows[0])._base_manager.filter(pk__in=[row.pk for row in rows]).delete()


def _adding_to(followers: list[Any], model: type[models.Model]) -> Callable[[Follower], Follower]:
    def add(follower: Follower) -> Follower:
        followers.append((model, follower))
        return follower

    return add
