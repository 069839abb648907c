"""What the services do before they write: take the lock, and ask the rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.utils.translation import gettext as _

from robots.party import RuleError
from tablebots.kit.refusals import Refusal
from tablebots.party.models import Game, Group


def lock_group(id: UUID) -> Group:
    if group := Group.objects.select_for_update(no_key=True).filter(pk=id).first():
        return group
    raise Refusal(_("This group has been deleted."), code="not-found", status=404)


def lock_game(id: UUID) -> Game:
    """The game as it stands once other phones have had their turn."""
    locked = Game.objects.select_for_update(no_key=True).prefetch_related("seats__player", "rounds")
    if game := locked.filter(pk=id).first():
        return game
    raise Refusal(_("This game has been deleted."), code="not-found", status=404)


@contextmanager
def by_the_rules() -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise Refusal(str(error), code="against-the-rules") from None
