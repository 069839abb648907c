"""What the host asks for."""

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from tablebots.accounts import services as accounts
from tablebots.accounts.models import User
from tablebots.host.reach import Reach
from tablebots.kit.refusals import Refusal


def has_staff() -> bool:
    return User.objects.filter(is_staff=True, is_active=True).exists()


def make_first_staff(*, request: HttpRequest, username: str, password: str) -> User:
    """A new superuser, or the account that has this name and password already. Registration need not be open."""
    if User.objects.named(accounts.tidy_username(username)):
        user = accounts.check_login(request=request, username=username, password=password)
        accounts.require_own_account(user)
    else:
        user = accounts.draft_account(username=username, password=password)
    with transaction.atomic():  # The page exists only on SQLite, where this shuts out every other writer.
        if has_staff():
            raise Refusal(_("This site has a staff account already. Log in with it."), code="has-staff", status=409)
        user.is_staff = user.is_superuser = True
        if user.pk:
            user.save(update_fields=["is_staff", "is_superuser"])
        else:
            accounts.save_draft(user)
    return user


def let_tablets_in(*, reach: Reach, wanted: bool) -> None:
    if not reach.has_switch:
        raise Refusal(_("The site was started with --host. Start it without that to use the switch."), status=409)
    reach.switch(lets_in=wanted)


def choose_address(*, reach: Reach, number: str) -> None:
    reach.look()
    address = next((own for own in reach.found if own.number == number), None)
    if not address:
        raise Refusal(_("This computer no longer has that address. Choose another."), status=409)
    reach.choose(address)
