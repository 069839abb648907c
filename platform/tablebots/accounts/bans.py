"""Names that were taken down, so that they stay gone.

A ban holds for one account, league or party group. A child's real name may be taken down, and others share it.
"""

from django.db import models
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from tablebots.accounts.models import Ban
from tablebots.kit.names import loose_key
from tablebots.kit.refusals import Refusal


def ban(holder: models.Model, name: str, *, instead: str = "", by_staff: bool = True) -> None:
    """Ban `name`, and allow the one given `instead`, which is how a ban is undone. A teacher can't undo the staff's."""
    subject = subject_of(holder)
    if name:
        Ban.objects.get_or_create(subject=subject, digest=_digest(holder, name), by_staff=by_staff)
    Ban.objects.filter(subject=subject, digest=_digest(holder, instead), by_staff__in={False, by_staff}).delete()


def refuse_banned(name: str, *holders: models.Model | None, field: str = "name") -> None:
    if name and any(is_banned(name, holder) for holder in holders if holder):
        raise Refusal(_("That name was taken down. Choose another."), code="name-taken-down", field=field)


def is_banned(name: str, holder: models.Model) -> bool:
    return bans_on(holder).filter(digest=_digest(holder, name)).exists()


def bans_on(holder: models.Model) -> models.QuerySet[Ban]:
    return Ban.objects.filter(subject=subject_of(holder))


def subject_of(holder: models.Model) -> str:
    return f"{holder._meta.label_lower}:{holder.pk}"


def _digest(holder: models.Model, name: str) -> str:
    return salted_hmac(f"ban {subject_of(holder)}", loose_key(name), algorithm="sha256").hexdigest()
