"""The one way to look up a code that someone might guess."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from django.db import transaction

from tablebots.accounts.models import User
from tablebots.accounts.quotas import CODE_GUESSES, OWN_CODE_GUESSES, Rate

Opened = TypeVar("Opened")

# A player may mistype this often before the wrong codes of others at their address count against them. A visitor may
# not: a new cookie costs nothing, while new accounts are counted.
FREE_MISSES = 2


@dataclass(frozen=True)
class CodeLock:
    """Wrong codes count against the guesser, and against their address, which a whole class may share.

    One guesser can spend only a small part of the address's limit, so one child can't lock the others out.
    """

    own: Rate
    shared: Rate

    def open(self, find: Callable[[], Opened | None], *, guesser: User | str, address: str) -> Opened | None:
        """What `find` finds, unless there were too many misses. In a transaction, a miss could be rolled back."""
        with transaction.atomic():
            # Spending nothing locks a count, so that guesses sent at once are still counted one by one.
            misses = self.own.record(guesser, 0).spent
            self.shared.record(address, 0)
            self.own.check(guesser)
            if misses >= FREE_MISSES or not isinstance(guesser, User):
                self.shared.check(address)
            if (found := find()) is None:
                self.own.record(guesser)
                self.shared.record(address)
            return found


INVITATIONS = CodeLock(OWN_CODE_GUESSES, CODE_GUESSES)  # To leagues and to party groups.
