"""A player's or a visitor's own robot, and whether they want sound."""

from tablebots.accounts.models import Maker
from tablebots.kit import rows
from tablebots.kit.portraits import clean_look


def change_tastes(*, maker: Maker, look: str | None = None, muted: bool | None = None) -> None:
    """What isn't given stays as it is."""
    person = maker.user or maker.visitor
    assert person is not None
    if look is not None:
        rows.update(person, look=clean_look(look))
    if muted is not None:
        rows.update(person, muted=muted)
