"""Joining and leaving a league, and what organisers may do to its members."""

from django.db import transaction
from django.utils.translation import gettext as _

from leagues import codes
from leagues.ladder.closing import close_if_due
from leagues.models import League, Membership
from leagues.services.departures import delete_membership, delete_players
from leagues.services.entries import admit
from leagues.services.leagues import delete_league
from tablebots.accounts.guessing import INVITATIONS
from tablebots.accounts.models import User
from tablebots.kit import rows
from tablebots.kit.refusals import Refusal


def league_with_code(*, code: str, player: User, address: str) -> League:
    """The league that a code opens. Call it outside a transaction, or a wrong guess is rolled back uncounted."""
    if player.is_pupil:
        raise _class_account()
    matching = League.objects.filter(join_code=codes.typed_code(code))
    if league := INVITATIONS.open(matching.first, guesser=player, address=address):
        return league
    message = _("No league has that code. Check each letter, or ask the organiser for the new one.")
    raise Refusal(message, code="wrong-code", status=404, field="join_code")


@transaction.atomic
def join(*, league: League, player: User) -> Membership:
    """Joining twice does no harm. The caller has checked the code, or that the league is public."""
    league.lock()
    if player.is_pupil and (league.is_public or player.memberships.exclude(league=league).exists()):
        raise _class_account()
    return admit(league, player)


@transaction.atomic
def leave(*, membership: Membership) -> None:
    if membership.user.is_pupil:
        raise _class_account()
    remove_member(membership=membership)


@transaction.atomic
def remove_member(*, membership: Membership, block: bool = False) -> None:
    """Their entries go too. A class account has no life outside its league, so it is deleted."""
    league = membership.league
    league.lock()
    _require_another_organiser(membership)
    close_if_due(league)
    if membership.user.is_pupil:
        delete_players(players=User.objects.filter(pk=membership.user_id))
        return
    if block:
        league.blocked.add(membership.user)
    delete_membership(membership=membership)


def unblock(*, league: League, player: User) -> None:
    league.blocked.remove(player)


@transaction.atomic
def set_role(*, membership: Membership, role: str) -> Membership:
    membership.league.lock()
    if role != Membership.Role.ORGANISER:
        _require_another_organiser(membership)
    elif membership.user.is_pupil:
        raise Refusal(_("A class account can't be an organiser."), code="class-account", status=409, field="role")
    rows.update(membership, role=role)
    return membership


@transaction.atomic
def hand_over_leagues(*, player: User) -> None:
    """Before an account is deleted: see to the leagues that it alone organises.

    The longest-standing member takes over. A class is deleted with its accounts instead, because nobody has been
    trusted with the pupils' photos, and so is a league with nobody left.
    """
    organised = player.memberships.filter(role=Membership.Role.ORGANISER)
    for league in (
        League.objects.filter(pk__in=organised.values("league")).select_for_update(no_key=True).order_by("pk")
    ):
        others = league.memberships.listed().exclude(user=player)
        has_organiser = league.is_built_in or others.filter(role=Membership.Role.ORGANISER).exists()
        if not has_organiser:
            heir = others.first()
            if heir is None or league.memberships.filter(user__is_pupil=True).exists():
                delete_league(league=league)
                continue
            set_role(membership=heir, role=Membership.Role.ORGANISER)
        # Of two organisers who go at once, the second must see that they are the last.
        organised.filter(league=league).update(role=Membership.Role.PLAYER)


def _require_another_organiser(membership: Membership) -> None:
    organisers = membership.league.memberships.filter(role=Membership.Role.ORGANISER, user__is_active=True)
    if not membership.league.is_built_in and list(organisers.values_list("pk", flat=True)) == [membership.pk]:
        message = _("A league needs an organiser. Make someone else one first, or delete the league.")
        raise Refusal(message, code="last-organiser", status=409)


def _class_account() -> Refusal:
    return Refusal(_("A class account plays in its own league only."), code="class-account", status=403)
