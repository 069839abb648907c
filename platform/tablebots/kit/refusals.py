"""How a service says no. Pages and the API both show the message as it is."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django_stubs_ext import StrOrPromise

from robots.messages import Message
from tablebots.kit.wording import say


class Refusal(Exception):  # noqa: N818 - the players' word for it
    """A request that can't be carried out, with a message that says what to do next."""

    def __init__(self, message: StrOrPromise, *, code: str = "invalid", status: int = 400, field: str = "") -> None:
        self.unworded = message if isinstance(message, Message) else str(message)
        """What to store, if somebody will read it later."""
        self.message = say(self.unworded)
        super().__init__(self.message)
        self.code = code
        self.status = status
        self.field = field


@contextmanager
def shown_on(form: forms.BaseForm) -> Iterator[None]:
    """Turn a refusal into an error on the form, so that what was typed is kept."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)
