"""Keys to the API. Only their hashes are stored."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models.functions import Coalesce
from django.utils import timezone

from tablebots.accounts import quotas
from tablebots.accounts.models import Token, User
from tablebots.kit.names import clean_name

# Noting every use would make every read a write.
USE_NOTED_EVERY = timedelta(hours=1)


@transaction.atomic
def issue_token(*, user: User, name: str = "") -> str:
    """Make a token. This is the only time that its secret is known.

    Past the limit, the longest idle one goes: a script that logs in on every run must never be locked out.
    """
    name = clean_name(name) if name.strip() else ""
    quotas.lock_account(user)
    by_last_use = user.tokens.order_by(Coalesce("used_at", "created_at").desc()).values_list("pk", flat=True)
    user.tokens.filter(pk__in=list(by_last_use)[max(quotas.TOKENS.limit - 1, 0) :]).delete()
    secret = secrets.token_urlsafe(32)
    Token.objects.create(user=user, digest=_digest(secret), name=name)
    return secret


def use_token(secret: str) -> Token | None:
    token = Token.objects.select_related("user").filter(digest=_digest(secret), user__is_active=True).first()
    now = timezone.now()
    if token and (token.used_at is None or now - token.used_at > USE_NOTED_EVERY):
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
