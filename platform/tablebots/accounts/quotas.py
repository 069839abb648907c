"""How much one user or address may hold or do. `TABLEBOTS_QUOTAS` overrides a limit by its name."""

import math
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop, ngettext
from django_stubs_ext import StrOrPromise

from robots.messages import Message, Plural, Sentence, ngettext_lazy
from tablebots.accounts.models import Maker, Usage, User, Visitor
from tablebots.kit import rows
from tablebots.kit.refusals import Refusal

NAMES: set[str] = set()  # Whole at start-up, when each app's `quotas` module is found.
TRY_LATER = Sentence(
    "quota.try-later",
    ngettext_lazy(
        # Translators: The reason is a whole sentence.
        "%(reason)s Try again in %(minutes)d minute.",
        "%(reason)s Try again in %(minutes)d minutes.",
        "minutes",
    ),
)


@dataclass(frozen=True)
class Quota:
    name: str
    default: int
    message: StrOrPromise | Plural  # May hold %(limit)d. A `Message` where a refusal is stored, to be read later.

    def __post_init__(self) -> None:
        NAMES.add(self.name)

    @property
    def limit(self) -> int:
        return int(settings.QUOTAS.get(self.name, self.default))

    @property
    def explained(self) -> str:
        if isinstance(self.message, Plural):
            return ngettext(self.message.singular, self.message.plural, self.limit) % {"limit": self.limit}
        return self.message if isinstance(self.message, Message) else str(self.message) % {"limit": self.limit}


@dataclass(frozen=True)
class Cap(Quota):
    """The most that someone may hold at once."""

    def check(self, total: float) -> None:
        """Refuse if `total`, which includes what is being added, is too much. The caller holds the owner's lock."""
        if total > self.limit:
            raise Refusal(self.explained, code=f"too-many-{self.name}", status=409)


@dataclass(frozen=True)
class Rate(Quota):
    """The most that someone may spend in a window, which opens at the first use."""

    window: timedelta = timedelta(hours=1)

    def check(self, who: User | str) -> None:
        """Refuse if nothing is left. With `record`, for costs that are known only afterwards."""
        current = Usage.objects.filter(quota=self.name, subject=_subject(who), resets_at__gt=timezone.now())
        if usage := current.filter(spent__gte=self.limit).first():
            raise self._refusal(usage)

    def record(self, who: User | str, amount: float = 1) -> Usage:
        now = timezone.now()
        with transaction.atomic():
            usage, _created = Usage.objects.select_for_update().get_or_create(
                quota=self.name, subject=_subject(who), defaults={"resets_at": now}
            )
            if usage.resets_at <= now:
                usage.spent, usage.resets_at = 0, now + self.window
            usage.spent += amount
            usage.save()
        return usage

    def spend(self, who: User | str, amount: float = 1) -> None:
        with transaction.atomic():
            usage = self.record(who, amount)
            if usage.spent > self.limit:
                raise self._refusal(usage)

    def _refusal(self, usage: Usage) -> Refusal:
        minutes = max(1, math.ceil((usage.resets_at - timezone.now()) / timedelta(minutes=1)))
        return Refusal(TRY_LATER(reason=self.explained, minutes=minutes), code=f"too-many-{self.name}", status=429)


def lock_account(user: User) -> None:
    """Make one user's requests take turns, so that two at once can't both slip under a cap."""
    rows.locked(User.objects.filter(pk=user.pk))


def lock_maker(maker: Maker) -> None:
    """The same, for a player or a visitor."""
    if maker.user:
        lock_account(maker.user)
    elif maker.visitor:
        rows.locked(Visitor.objects.filter(pk=maker.visitor.pk))


def forget_usage(user: User) -> None:
    Usage.objects.filter(subject=_subject(user)).delete()


def _subject(who: User | str) -> str:
    return f"user:{who.pk}" if isinstance(who, User) else who


# Limits by address are wide, because a whole school can share one.
REGISTRATIONS = Rate("registrations", 300, _("Too many accounts were made from this network in the last hour."))
NEW_VISITORS = Rate("new-visitors", 600, _("Too many people began to play from this network in the last hour."))
PASSWORD_CHECKS = Rate("password-checks", 10, _("Too many wrong passwords."), timedelta(minutes=10))
RESET_REQUESTS = Rate("reset-requests", 60, _("Too many reset links were asked for from this network."))
RESET_MAILS = Rate("reset-mails", 5, _("Enough reset links were sent to that address."))
TOKENS = Quota(
    "tokens",
    50,
    ngettext_lazy(
        "You can hold %(limit)d token. One more replaces the one that was idle longest.",
        "You can hold %(limit)d tokens. One more replaces the one that was idle longest.",
        "limit",
    ),
)
CLASS_ACCOUNTS = Cap(
    "class-accounts",
    500,
    ngettext_lazy(
        "One organiser can have at most %(limit)d class account.",
        "One organiser can have at most %(limit)d class accounts.",
        "limit",
    ),
)
OWN_CODE_GUESSES = Rate("own-code-guesses", 10, _("You have tried too many wrong codes."), timedelta(minutes=10))
CODE_GUESSES = Rate("code-guesses", 60, _("Too many wrong codes were tried."), timedelta(minutes=10))
BOTS = Cap(
    "bots",
    100,
    ngettext_lazy(
        "You have %(limit)d bot, which is the most. Delete one to make room.",
        "You have %(limit)d bots, which is the most. Delete one to make room.",
        "limit",
    ),
)
VERSIONS = Cap(
    "versions",
    200,
    ngettext_lazy(
        "This bot has %(limit)d version, which is the most. Start a new bot.",
        "This bot has %(limit)d versions, which is the most. Start a new bot.",
        "limit",
    ),
)
UPLOADS = Rate(
    "uploads",
    300,
    ngettext_lazy(
        "You have sent %(limit)d photo in the last hour.", "You have sent %(limit)d photos in the last hour.", "limit"
    ),
)
PHOTO_MEGABYTES = Cap(
    "photo-megabytes", 300, _("Your photos fill your %(limit)d MB of space. Delete some to make room.")
)
LEAGUES = Cap(
    "leagues",
    50,
    ngettext_lazy(
        "You have founded %(limit)d league, which is the most.",
        "You have founded %(limit)d leagues, which is the most.",
        "limit",
    ),
)
NEW_ENTRIES = Rate(
    "new-entries",
    120,
    ngettext_lazy(
        "You have entered %(limit)d bot in the last hour.", "You have entered %(limit)d bots in the last hour.", "limit"
    ),
)
SIMULATOR_SECONDS = Rate("simulator-seconds", 120, _("The simulator needs a rest."), timedelta(minutes=10))
COACH_SECONDS = Rate(
    "coach-seconds",
    300,
    Sentence("quota.coach", gettext_noop("The coach has worked hard for you, and needs a rest."))(),
)
