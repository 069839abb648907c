"""What the services do before they write: take the lock, and ask the rules."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction

from robots.party import RuleError
from tablebots.kit import rows
from tablebots.kit.refusals import Refusal
from tablebots.party.models import Game, Group

GAMES_AT_ONCE = 25  # To write or delete in one transaction: on SQLite, everyone else waits for it.
PAUSE_SECONDS = 0.1  # The longest that a waiting writer sleeps between tries, so each gets a turn.


def lock_group(id: UUID) -> Group:
    return rows.locked(Group.objects.filter(pk=id))


def lock_game(id: UUID) -> Game:
    """The game as it stands once other phones have had their turn."""
    return rows.locked(Game.objects.filter(pk=id).prefetch_related("seats__player", "rounds"))


@contextmanager
def by_the_rules() -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise Refusal(error.message, code="against-the-rules") from None


@contextmanager
def short_turn() -> Iterator[None]:
    """One of the many transactions of a long write. Others go first before the next."""
    started = time.monotonic()
    with transaction.atomic():
        yield
    time.sleep(min(time.monotonic() - started, PAUSE_SECONDS))
