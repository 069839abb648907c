"""What the services do before they write: take the lock, and ask the rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from robots.party import RuleError
from tablebots.kit import rows
from tablebots.kit.refusals import Refusal
from tablebots.party.models import Game, Group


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
