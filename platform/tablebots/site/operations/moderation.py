"""What staff may do to an account."""

from django.db import transaction
from django.utils.translation import gettext as _

from leagues.services import withdraw_all
from tablebots.accounts.models import User
from tablebots.accounts.recovery import reset_path
from tablebots.kit.refusals import Refusal


def may_manage(staff: User, player: User) -> bool:
    """Only a superuser may touch another of the staff: a reset link would hand over their powers."""
    return staff.is_superuser or not (player.is_staff or player.is_superuser)


@transaction.atomic
def suspend(*, player: User, by: User) -> None:
    """Log the player out, stop their tokens, hide their names, and take their bots off every ladder."""
    require_power(by, player)
    if player == by:
        raise Refusal(_("You can't suspend yourself."), code="yourself", status=409)
    User.objects.filter(pk=player.pk).update(is_active=False)
    withdraw_all(player=player)


def reinstate(*, player: User, by: User) -> None:
    """They have their bots and leagues back, and enter the ladders again themselves."""
    require_power(by, player)
    User.objects.filter(pk=player.pk).update(is_active=True)


def reset_link_path(*, player: User, by: User) -> str:
    """For someone who has forgotten their password and gave no e-mail address."""
    require_power(by, player)
    return reset_path(user=player)


def require_power(staff: User, player: User) -> None:
    if not may_manage(staff, player):
        raise Refusal(_("Only a superuser can do that to a member of staff."), code="not-superuser", status=403)
