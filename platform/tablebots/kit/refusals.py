"""How a service says no. Pages and the API both show the message as it is."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django_stubs_ext import StrOrPromise


class Refusal(Exception):  # noqa: N818 - the players' word for it
    """A request that can't be carried out, with a message that says what to do next."""

    def __init__(self, message: StrOrPromise, *, code: str = "invalid", status: int = 400, field: str = "") -> None:
        super().__init__(str(message))
        self.message = str(message)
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
