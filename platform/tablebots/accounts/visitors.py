"""Who is making a request, and what becomes of the things that someone makes with no account.

A row that a visitor can make extends `models.Made`, and its view asks `maker_of`. Most apps need no more. One that
has more to do when a visitor becomes a player says so in its `handovers` module, which is found at start-up:

@on_hand_over
def merge_progress(visitor: Visitor, player: User) -> None: ...
"""

from collections.abc import Callable
from datetime import timedelta
from ipaddress import IPv6Address

from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from tablebots.accounts import quotas
from tablebots.accounts.models import Made, Maker, User, Visitor
from tablebots.kit import rows
from tablebots.kit.sharing import is_from_another_site

Handover = Callable[[Visitor, User], None]

SEEN_TO_WITHIN = timedelta(minutes=1)  # So that a run of taps costs one write.
_VISITOR = "workshop-visit"  # The key in the session. Browsers hold sessions from the first release under it.
_OUTCOME = "tablebots.visitor_outcome"
_HANDOVERS: list[Handover] = []
# What `tablet.js` is told of a visitor's things, unless it is the public id of their new owner.
HERE, GONE = "here", "gone"


def signed_in(request: HttpRequest) -> User:
    """The user of a page or route that requires one."""
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def address(request: HttpRequest) -> str:
    """The network address. Behind a trusted proxy, waitress has already put the client's here."""
    return network_of(str(request.META.get("REMOTE_ADDR", "")))


def network_of(given: str) -> str:
    """One IPv6 client can pick any address in its /64, so the whole block counts as one."""
    try:
        six = IPv6Address(given)
    except ValueError:
        return given
    return str(six.ipv4_mapped or IPv6Address(int(six) >> 64 << 64))


def spender(request: HttpRequest) -> User | str:
    """Whose quota a request counts against: the user's, or a visitor's address."""
    return request.user if isinstance(request.user, User) else address(request)


def maker_of(request: HttpRequest, *, making: bool = False) -> Maker:
    """Whose things a request may see. Pass `making` in a POST that stores one, which gives a visitor a session."""
    if isinstance(request.user, User):
        return Maker(user=request.user)
    visitor = visitor_of(request)
    if making and not visitor:
        # The API asks a visitor for no CSRF token. Another site's form has no cookies, and mustn't replace them.
        if is_from_another_site(request):
            raise PermissionDenied
        quotas.NEW_VISITORS.spend(address(request))
        visitor = Visitor.objects.create()
        request.session[_VISITOR] = visitor.pk.hex
    elif making and visitor and visitor.seen_at < timezone.now() - SEEN_TO_WITHIN:
        _see(request, visitor, had_a_break=visitor.is_in_doubt)
    return Maker(visitor=visitor)


def visitor_of(request: HttpRequest) -> Visitor | None:
    """The visitor who has made things in this browser. A player who has logged in since can't see them unasked."""
    if _VISITOR not in request.session:
        return None
    return Visitor.objects.filter(pk=request.session[_VISITOR], seen_at__gt=timezone.now() - Visitor.LIFE).first()


def must_ask(request: HttpRequest) -> bool:
    """Whether things were made in this browser that may or may not be this person's."""
    visitor = visitor_of(request)
    return bool(visitor and (request.user.is_authenticated or visitor.is_in_doubt))


def welcome(request: HttpRequest, player: User) -> None:
    """A new account gets what its visitor has just made. After a break it is asked first, like anyone who logs in."""
    visitor = visitor_of(request)
    if not (visitor and visitor.is_in_doubt):
        _hand_over(request, player)


def claim(request: HttpRequest) -> None:
    """Yes, that was me."""
    if isinstance(request.user, User):
        _hand_over(request, request.user)
    elif visitor := visitor_of(request):
        _see(request, visitor, had_a_break=False)


def disown(request: HttpRequest) -> None:
    """That was someone else. Nobody can reach their things again, but links that they shared work until they expire."""
    request.session.pop(_VISITOR, None)
    request.META[_OUTCOME] = GONE


def news_for_tablet(request: HttpRequest, *, last: str) -> str:
    if _OUTCOME in request.META:
        return str(request.META[_OUTCOME])
    if _VISITOR in request.session:
        return HERE
    return GONE if last == HERE else last


def on_hand_over(handover: Handover) -> Handover:
    """It runs with both locked, just before the visitor's `Made` rows become the player's. It must not refuse."""
    _HANDOVERS.append(handover)
    return handover


def _hand_over(request: HttpRequest, player: User) -> None:
    if held := visitor_of(request):
        with transaction.atomic():
            quotas.lock_account(player)
            if visitor := rows.locked_or_none(Visitor.objects.filter(pk=held.pk)):
                for handover in _HANDOVERS:
                    handover(visitor, player)
                for model in apps.get_models():
                    if issubclass(model, Made):
                        model._base_manager.filter(visitor=visitor).update(owner=player, visitor=None)
                visitor.delete()
    request.session.pop(_VISITOR, None)
    request.META[_OUTCOME] = str(player.public_id)


def _see(request: HttpRequest, visitor: Visitor, *, had_a_break: bool) -> None:
    rows.update(visitor, seen_at=timezone.now(), had_a_break=had_a_break)
    request.session.modified = True  # So that it lasts as long as the visitor does.
