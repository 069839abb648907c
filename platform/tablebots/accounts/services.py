"""Making accounts, and getting into them."""

import hashlib
import secrets

from django.conf import settings
from django.contrib.auth import authenticate, password_validation
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from tablebots.accounts import quotas
from tablebots.accounts.models import Token, User
from tablebots.kit.names import clean_name
from tablebots.kit.refusals import Refusal


def register(*, username: str, password: str, address: str, email: str = "") -> User:
    if not settings.REGISTRATION_OPEN:
        raise Refusal(_("This site is not taking new accounts."), code="registration-closed", status=403)
    quotas.REGISTRATIONS.check(address)
    user = User(username=clean_name(User.normalize_username(username), field="username"), email=email)
    try:
        password_validation.validate_password(password, user)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages), code="weak-password", field="password") from None
    user.set_password(password)
    try:
        with transaction.atomic():
            quotas.REGISTRATIONS.spend(address)
            user.save()
    except IntegrityError:
        raise Refusal(_("Someone has that name already. Try another."), code="name-taken", field="username") from None
    return user


def check_login(*, request: HttpRequest, username: str, password: str) -> User:
    """The user whose password this is. Wrong guesses are counted by name and address together."""
    user = authenticate(request, username=" ".join(username.split()), password=password)
    if getattr(request, "axes_locked_out", False):
        raise Refusal(_("Too many wrong passwords. Try again in 10 minutes."), code="locked-out", status=429)
    if not isinstance(user, User):
        raise Refusal(_("That name and password don't match. Check both, and try again."), code="wrong-login")
    return user


def issue_token(*, user: User) -> str:
    """Make an API token. This is the only time that its secret is known."""
    secret = secrets.token_urlsafe(32)
    Token.objects.create(user=user, digest=token_digest(secret))
    return secret


def token_digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
