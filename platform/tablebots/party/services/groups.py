"""Groups, and the accounts that share them."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from tablebots.accounts.guessing import INVITATIONS
from tablebots.accounts.models import User, Visitor
from tablebots.accounts.quotas import lock_account
from tablebots.kit import rows
from tablebots.kit.names import clean_name
from tablebots.kit.refusals import Refusal
from tablebots.kit.renaming import erase
from tablebots.party import quotas
from tablebots.party.models import CODE_LETTERS, Group, Membership, new_code
from tablebots.party.services.guards import lock_group


@transaction.atomic
def create_group(*, keeper: User, name: str) -> Group:
    lock_account(keeper)
    quotas.GROUPS.check(keeper.party_memberships.count() + 1)
    group = Group.objects.create(name=clean_name(name))
    Membership.objects.create(group=group, user=keeper, keeper=True)
    return group


@transaction.atomic
def home_group(*, user: User) -> Group:
    """The first group that the user keeps, made now if there is none: nobody has to set one up before playing."""
    lock_account(user)
    kept = Group.objects.filter(memberships__user=user, memberships__keeper=True).first()
    return kept or create_group(keeper=user, name=_("Our table"))


@transaction.atomic
def visitors_group(*, visitor: Visitor) -> Group:
    rows.lock(visitor)
    return Group.objects.get_or_create(visitor=visitor, defaults={"name": _("Our table")})[0]


@transaction.atomic
def rename_group(*, group: Group, name: str) -> Group:
    group = lock_group(group.pk)
    group.name = clean_name(name)
    group.save(update_fields=["name"])
    return group


@transaction.atomic
def delete_group(*, group: Group, by: User) -> None:
    group = lock_group(group.pk)
    _require_keeper(group, by)
    erase([group])


def keeps(user: User, group: Group) -> bool:
    return group.memberships.filter(user=user, keeper=True).exists()


def may_invite(user: User, group: Group) -> bool:
    return not user.is_pupil and keeps(user, group)


@transaction.atomic
def renew_invite(*, group: Group, by: User) -> Group:
    """Make the old invitation link useless."""
    group = lock_group(group.pk)
    _require_keeper(group, by)
    group.invite_code = new_code()
    group.save(update_fields=["invite_code"])
    return group


def invited_group(*, code: str, user: User, address: str = "") -> Group:
    if user.is_pupil:
        raise Refusal(_("A class account can't join other people's groups."), code="class-account", status=403)
    typed = "".join(letter for letter in code.lower() if letter in CODE_LETTERS)
    if group := INVITATIONS.open(Group.objects.filter(invite_code=typed).first, guesser=user, address=address):
        return group
    raise Refusal(_("This invitation doesn't work. Ask for a new link."), code="unknown-invitation", status=404)


def join_group(*, code: str, user: User, address: str = "") -> Group:
    # Outside the transaction, so that a wrong guess stays counted.
    invited = invited_group(code=code, user=user, address=address)
    with transaction.atomic():
        lock_account(user)
        group = lock_group(invited.pk)
        Membership.objects.get_or_create(group=group, user=user)
        quotas.GROUPS.check(user.party_memberships.count())
        quotas.MEMBERS.check(group.memberships.count())
    return group


@transaction.atomic
def remove_member(*, group: Group, member: UUID, by: User) -> None:
    """Leave a group, or as its keeper send someone away. Their old invitation then stops working."""
    group = lock_group(group.pk)
    if member != by.public_id:
        renew_invite(group=group, by=by)
    elif group.memberships.count() == 1:
        message = _("Nobody else shares this group, so its games would be lost. Delete it if you want that.")
        raise Refusal(message, code="last-member", status=409)
    _end_membership(rows.locked(group.memberships.filter(user__public_id=member)))


@transaction.atomic
def leave_every_group(*, user: User) -> None:
    """Before an account is deleted."""
    shared = Group.objects.filter(pk__in=user.party_memberships.values("group"))
    for group in shared.select_for_update(no_key=True).order_by("pk"):
        for membership in group.memberships.filter(user=user):
            _end_membership(membership)


def _end_membership(membership: Membership) -> None:
    """When a keeper goes, the longest-standing member keeps the group. With nobody left, it is deleted."""
    group = membership.group
    membership.delete()
    if (heir := group.memberships.first()) is None:
        erase([group])
    elif membership.keeper:
        heir.keeper = True
        heir.save(update_fields=["keeper"])


def _require_keeper(group: Group, user: User) -> None:
    if not keeps(user, group):
        raise Refusal(_("Only the account that keeps this group can do that."), code="not-the-keeper", status=403)
