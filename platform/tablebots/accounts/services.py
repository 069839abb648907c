"""Making accounts, getting into them, and changing them."""

from contextlib import suppress
from datetime import timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.auth import authenticate, password_validation
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from tablebots.accounts import quotas
from tablebots.accounts.models import User
from tablebots.accounts.throttling import counted_as
from tablebots.kit.names import LONGEST_NAME, clean_name, clean_player_name
from tablebots.kit.refusals import Refusal

SECOND_TRY_WITHIN = timedelta(minutes=15)
LONGEST_PASSWORD = 200
LONGEST_USERNAME = 150  # `createsuperuser` allows more than registration does.


def register(*, username: str, password: str, address: str, email: str = "") -> User:
    if not settings.REGISTRATION_OPEN:
        raise Refusal(_("This site is not taking new accounts."), code="registration-closed", status=403)
    quotas.REGISTRATIONS.check(address)
    user = draft_account(username=username, password=password, email=email)
    with transaction.atomic():
        quotas.REGISTRATIONS.spend(address)
        save_draft(user)
    return user


def draft_account(*, username: str, password: str, email: str = "") -> User:
    """Checked, but not saved. Call it outside a transaction, as hashing the password is slow."""
    username = clean_player_name(tidy_username(username), field="username")
    user = User(username=username, email=email if settings.MAIL_ENABLED else "")
    _hash_password(user, password, field="password")
    if User.objects.named(username):
        raise _name_taken()
    return user


def save_draft(user: User) -> None:
    try:
        user.save()
    except IntegrityError:
        raise _name_taken() from None


def _name_taken() -> Refusal:
    return Refusal(_("Someone has that name already. Try another."), code="name-taken", field="username")


def register_or_return(*, request: HttpRequest, username: str, password: str, address: str, email: str = "") -> User:
    """Someone who has just joined, but never got the answer, is not told that their own name is taken."""
    try:
        return register(username=username, password=password, address=address, email=email)
    except Refusal as refusal:
        just_now = timezone.now() - SECOND_TRY_WITHIN
        if refusal.code == "name-taken" and _named(tidy_username(username), date_joined__gt=just_now):
            with suppress(Refusal):
                return check_login(request=request, username=username, password=password)
        raise


def tidy_username(typed: str, *, longest: int = LONGEST_NAME) -> str:
    return clean_name(User.normalize_username(typed), field="username", longest=longest)


def check_login(*, request: HttpRequest, username: str, password: str) -> User:
    """The user whose password this is. Wrong guesses are counted by name and address together."""
    username = tidy_username(username, longest=LONGEST_USERNAME)
    user = authenticate(request, username=username, password=password)
    if getattr(request, "axes_locked_out", False):
        raise Refusal(_("Too many wrong passwords. Try again in 10 minutes."), code="locked-out", status=429)
    if not isinstance(user, User):
        suspended = _named(username, is_active=False)
        if suspended and suspended.check_password(password):
            forget_wrong_guesses(suspended)
            raise Refusal(_("This account is suspended. Ask whoever runs this site."), code="suspended")
        raise Refusal(_("That name and password don't match. Check both, and try again."), code="wrong-login")
    return user


def require_own_account(user: User) -> None:
    if user.is_pupil:
        raise Refusal(_("Your teacher looks after this account. Ask them."), code="class-account", status=403)


def confirm_password(*, user: User, password: str) -> None:
    """Before a change that a stranger at a shared tablet must not make.

    Call it outside a transaction, or a wrong guess is rolled back uncounted.
    """
    require_own_account(user)
    quotas.PASSWORD_CHECKS.spend(user)  # First, so that guesses sent at once are all counted.
    if not user.check_password(password):
        raise Refusal(_("That is not your password."), code="wrong-password", field="password")
    quotas.PASSWORD_CHECKS.record(user, -1)


def change_password(*, user: User, password: str, new_password: str) -> None:
    confirm_password(user=user, password=password)
    replace_password(user=user, new_password=new_password)


def replace_password(*, user: User, new_password: str) -> None:
    """Whoever knew the old password is shut out: every session, token and reset link stops working."""
    old_hash = user.password
    _hash_password(user, new_password, field="new_password")
    with transaction.atomic():
        if not User.objects.filter(pk=user.pk, password=old_hash).update(password=user.password):
            raise Refusal(_("The password has just been changed. Log in again."), code="password-changed", status=409)
        user.tokens.all().delete()
        forget_wrong_guesses(user)


def change_email(*, user: User, password: str, email: str) -> None:
    """An empty address removes it. Without mail, the site has no reason to hold one."""
    confirm_password(user=user, password=password)
    if email and not settings.MAIL_ENABLED:
        raise Refusal(_("This site sends no e-mail."), code="no-mail", status=409, field="email")
    user.email = email
    User.objects.filter(pk=user.pk).update(email=email)


def forget_wrong_guesses(user: User) -> None:
    AccessAttempt.objects.filter(username=counted_as(user.username)).delete()


def _named(username: str, **conditions: object) -> User | None:
    with suppress(User.DoesNotExist):
        return User.objects.filter(pk=User.objects.get_by_natural_key(username).pk, **conditions).first()
    return None


def _hash_password(user: User, password: str, *, field: str) -> None:
    try:
        password_validation.validate_password(password, user)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages), code="weak-password", field=field) from None
    user.set_password(password)
