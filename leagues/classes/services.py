"""Everything that changes a class. Pages and the API both call these, after `access` has let them in."""

import secrets
from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from leagues import codes
from leagues.classes import marks
from leagues.classes.access import pupils_of
from leagues.classes.models import CODE_LENGTH, Slip, digest
from leagues.classes.quotas import SLIPS
from leagues.classes.roster import MOST_NAMES, Roster, read_roster, too_many_names
from leagues.ladder.closing import close_if_due
from leagues.models import League, Membership
from leagues.services import delete_players
from tablebots.accounts import quotas
from tablebots.accounts.models import Token, User
from tablebots.accounts.tokens import issue_token
from tablebots.kit import rows
from tablebots.kit.names import clean_player_name, name_key
from tablebots.kit.refusals import Refusal
from tablebots.kit.renaming import erase


def require_private(league: League) -> None:
    if league.is_public:
        message = _("Class accounts never appear in public. Make this league private first, in its settings.")
        raise Refusal(message, code="public-league", status=409)


def names_in(league: League) -> list[str]:
    return [member.name for member in league.memberships.select_related("user")]


def preview_register(*, league: League, text: str, take: str = "", part: str = "") -> Roster:
    """What a register would add to this class. It makes nothing."""
    return read_roster(text, take=take, part=part, taken=names_in(league), listed_before=marks.listed_before(league))


@transaction.atomic
def add_pupils(*, league: League, organiser: User, names: Sequence[str], listed_as: Sequence[str] = ()) -> list[Slip]:
    """An account and a slip for each nickname: all of them, or none. `listed_as` is what the register called each."""
    if not names:
        raise Refusal(_("Give at least one name."), code="no-names", field="names")
    if len(names) > MOST_NAMES:
        raise too_many_names()
    if listed_as and len(listed_as) != len(names):
        raise Refusal(_("Give one of these for each name, or none."), code="invalid", field="listed_as")
    quotas.lock_account(organiser)
    league.lock()
    require_private(league)
    users = [_account(nickname) for nickname in _free_nicknames(names, taken=names_in(league))]
    taught = Membership.objects.filter(league__in=League.objects.organised_by(organiser), user__is_pupil=True)
    quotas.CLASS_ACCOUNTS.check(taught.count() + len(users))
    User.objects.bulk_create(users)
    pupils = Membership.objects.bulk_create(Membership(league=league, user=user) for user in users)
    marks.mark_pupils(zip(pupils, listed_as or [""] * len(pupils), strict=True))
    return _issue(pupils)


@transaction.atomic
def current_slips(*, league: League) -> list[Slip]:
    """Every pupil's slip, to print. One that is missing, or that a new secret key has spoilt, is issued afresh."""
    league.lock()
    pupils = pupils_of(league).select_related("slip")
    _issue([pupil for pupil in pupils if not hasattr(pupil, "slip") or pupil.slip.key_digest != digest(pupil.slip.key)])
    return [pupil.slip for pupil in pupils.all()]


@transaction.atomic
def reissue_slip(*, pupil: Membership) -> Slip:
    """The old slip stops working, and whoever used it is signed out."""
    _lock_accounts([pupil.user_id])
    pupil.league.lock()
    rows.locked(pupils_of(pupil.league).filter(pk=pupil.pk))
    _end_sessions([pupil.user])
    return _issue([pupil])[0]


@transaction.atomic
def sign_everyone_out(*, league: League) -> None:
    """End the pupils' sessions and revoke their tokens. Their slips still work."""
    _end_sessions(_lock_accounts(_pupil_ids(league)))


@transaction.atomic
def delete_class(*, league: League) -> None:
    """Delete every class account with its bots and photos. The league stays, and past results lose their names.

    Its own missions go too, as their stories may name the pupils.
    """
    _lock_accounts(_pupil_ids(league))
    league.lock()
    close_if_due(league)
    delete_players(players=User.objects.filter(pk__in=_pupil_ids(league)))
    erase(list(league.own_missions.all()))


def slip_with(*, secret: str, tablet: str, address: str) -> Slip:
    """The slip whose code, key or link this is. Call it outside a transaction, or a wrong guess goes uncounted."""
    slip = _find_slip(secret, tablet=tablet, address=address)
    if not slip.membership.user.is_active:
        message = _("This account is suspended. Ask your teacher.")
        raise Refusal(message, code="suspended", status=404, field="code")
    return slip


def _find_slip(secret: str, *, tablet: str, address: str) -> Slip:
    typed = codes.typed_code(secret.rpartition("#")[2].replace("/", ""))
    slips = Slip.objects.select_related("membership__user")
    if scanned := slips.filter(key_digest=digest(typed)).first():
        return scanned
    if slip := SLIPS.open(slips.filter(code_digest=digest(typed)).first, guesser=tablet, address=address):
        return slip
    raise _wrong_slip(typed, scanned="#" in secret)


@transaction.atomic
def token_for(*, slip: Slip) -> str:
    """An API token, unless the slip has been reissued since it was checked."""
    _lock_accounts([slip.membership.user_id])
    if not Slip.objects.filter(pk=slip.pk, seed=slip.seed).exists():
        raise _wrong_slip("", scanned=True)
    return issue_token(user=slip.membership.user)


def _wrong_slip(typed: str, *, scanned: bool) -> Refusal:
    if scanned:
        message = _("This slip doesn't work any more. Ask your teacher for a new one.")
    elif len(typed) != CODE_LENGTH:
        message = _("The code on a slip has %(right)d letters and numbers, and you typed %(typed)d. Look again.")
        message %= {"right": CODE_LENGTH, "typed": len(typed)}
    else:
        message = _("No slip has that code. Check each letter, or ask your teacher for a new slip.")
    return Refusal(message, code="wrong-slip", status=404, field="code")


def _free_nicknames(names: Sequence[str], *, taken: list[str]) -> list[str]:
    keys, nicknames = set(map(name_key, taken)), []
    for name in names:
        try:
            nickname = clean_player_name(name)
        except Refusal as refusal:
            raise Refusal(f"“{name[:30]}”: {refusal.message}", code=refusal.code, field="names") from None
        if name_key(nickname) in keys:
            message = _("There is a “%(name)s” already. Add an initial, to tell them apart.") % {"name": nickname}
            raise Refusal(message, code="name-taken", status=409, field="names")
        keys.add(name_key(nickname))
        nicknames.append(nickname)
    return nicknames


def _account(nickname: str) -> User:
    """Nobody types the username, so two classes can use one nickname."""
    username = f"pupil-{secrets.token_hex(12)}"
    user = User(username=username, username_key=name_key(username), nickname=nickname, is_pupil=True)
    user.set_unusable_password()
    return user


def _issue(pupils: list[Membership]) -> list[Slip]:
    """The caller holds the league's lock."""
    slips = [Slip(membership=pupil) for pupil in pupils]
    for slip in slips:
        slip.code_digest, slip.key_digest = digest(slip.code), digest(slip.key)
    Slip.objects.filter(membership__in=pupils).delete()
    return Slip.objects.bulk_create(slips)


def _pupil_ids(league: League) -> list[int]:
    return list(league.memberships.filter(user__is_pupil=True).values_list("user", flat=True))


def _lock_accounts(ids: list[int]) -> list[User]:
    return list(User.objects.filter(pk__in=ids).select_for_update(no_key=True).order_by("pk"))


def _end_sessions(users: list[User]) -> None:
    """A session holds a hash of the password field, and each unusable password is different."""
    for user in users:
        user.set_unusable_password()
    User.objects.bulk_update(users, ["password"])
    Token.objects.filter(user__in=users).delete()
