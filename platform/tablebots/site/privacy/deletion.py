"""Deleting an account, with all that is the player's alone."""

from django.db import transaction

from leagues.ladder.closing import close_if_due
from leagues.models import League, Membership
from leagues.services import delete_players, hand_over_leagues
from tablebots.accounts import quotas, services
from tablebots.accounts.models import User


def delete_account(*, user: User, password: str) -> None:
    """Rows in others' past seasons and tournaments stay, without names."""
    services.confirm_password(user=user, password=password)
    with transaction.atomic():
        quotas.lock_account(user)
        list(user.bots.select_for_update(no_key=True).order_by("pk").values_list("pk"))
        for league in League.objects.joined_by(user).select_for_update(no_key=True).order_by("pk"):
            close_if_due(league)  # A season that has ended keeps the table that it ended with.
        hand_over_leagues(player=user)
        services.forget_wrong_guesses(user)
        quotas.forget_usage(user)
        delete_players(players=User.objects.filter(pk=user.pk))


def classes_that_would_go(user: User) -> list[League]:
    """The classes that nobody else organises. Their pupils' accounts go with this one."""
    organisers = Membership.objects.filter(role=Membership.Role.ORGANISER, user__is_active=True)
    own = League.objects.filter(pk__in=organisers.filter(user=user).values("league"))
    alone = own.exclude(pk__in=organisers.exclude(user=user).values("league"))
    return list(alone.filter(memberships__user__is_pupil=True).distinct().order_by("name"))
