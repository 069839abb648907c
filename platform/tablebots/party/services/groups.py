"""Groups, and the accounts that share them."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tablebots.accounts.guessing import INVITATIONS
from tablebots.accounts.models import User, Visitor
from tablebots.accounts.quotas import lock_account
from tablebots.kit import rows
from tablebots.kit.names import clean_name
from tablebots.kit.refusals import Refusal
from tablebots.kit.renaming import erase
from tablebots.party import quotas
from tablebots.party.access import SCREEN_LINK_LIFE
from tablebots.party.jobs import clear_group
from tablebots.party.models import CODE_LETTERS, FIRST_GROUP, Game, Group, Membership, Player, Team, new_code
from tablebots.party.services.guards import lock_group

DELETED_AT_ONCE = 100  # Games or players. More would hold up everyone's writes on SQLite.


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
    return kept or create_group(keeper=user, name=FIRST_GROUP)


@transaction.atomic
def visitors_group(*, visitor: Visitor) -> Group:
    rows.lock(visitor)
    return Group.objects.get_or_create(visitor=visitor, defaults={"name": FIRST_GROUP})[0]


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
    _delete([group])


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
    rows.locked(group.memberships.filter(user__public_id=member)).delete()
    _find_keeper(group)


@transaction.atomic
def leave_every_group(*, users: Sequence[User]) -> None:
    """Before these accounts are deleted. A group with nobody left is deleted too."""
    theirs = Membership.objects.filter(user__in=users)
    shared = list(Group.objects.filter(pk__in=theirs.values("group")).select_for_update(no_key=True).order_by("pk"))
    theirs.delete()
    kept = set(Membership.objects.filter(group__in=shared).values_list("group", flat=True))
    for group in shared:
        if group.pk in kept:
            _find_keeper(group)
    _delete([group for group in shared if group.pk not in kept])


def _find_keeper(group: Group) -> None:
    """When a keeper goes, the longest-standing member keeps the group."""
    rows.update(group.memberships.order_by("-keeper", "id")[0], keeper=True)


def _delete(groups: Sequence[Group]) -> None:
    """Big groups are put out of everyone's reach now, and a job deletes their rows. The caller holds their locks."""
    if all(model.objects.filter(group__in=groups).count() <= DELETED_AT_ONCE for model in (Game, Player)):
        erase(groups)
        return
    expired = timezone.now() - SCREEN_LINK_LIFE
    Membership.objects.filter(group__in=groups).delete()
    Game.objects.filter(group__in=groups, without_box=True, changed_at__gt=expired).update(changed_at=expired)
    Team.objects.filter(group__in=groups, listed=True).update(listed=False)
    for group in groups:
        rows.update(group, invite_code=new_code())
    clear_group.request_each((group.pk for group in groups), cost=lambda _key: 0)


def _require_keeper(group: Group, user: User) -> None:
    if not keeps(user, group):
        raise Refusal(_("Only the account that keeps this group can do that."), code="not-the-keeper", status=403)
