"""Fetching a league, an entry or a member for a request. What the caller may not see is a 404."""

from uuid import UUID

from django.db.models import Q
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from leagues.addresses import moved_league
from leagues.models import SUMMIT_SLUG, Entry, League, Membership, Season
from tablebots.accounts.models import User, Viewer
from tablebots.bots.models import BotVersion
from tablebots.kit.refusals import Refusal


def visible_league(request: HttpRequest, slug: str) -> League:
    leagues = League.objects.visible_to(request.user)
    return leagues.filter(slug=slug).first() or moved_league(request, leagues, slug)


def home_league(user: Viewer) -> League | None:
    """The Summit, or a pupil's own league."""
    leagues = League.objects.visible_to(user)
    return (leagues if getattr(user, "is_pupil", False) else leagues.filter(slug=SUMMIT_SLUG)).first()


def organised_league(request: HttpRequest, slug: str) -> League:
    """A 403 for someone who can see the league but doesn't organise it."""
    league = visible_league(request, slug)
    require_organiser(league, request.user)
    return league


def require_organiser(league: League, user: Viewer) -> None:
    if not league.is_organiser(user):
        raise Refusal(_("Only this league's organisers can do that."), code="not-organiser", status=403)


def acts_as_staff(league: League, user: Viewer) -> bool:
    """In the leagues that come with the site. Elsewhere, staff are organisers like any other."""
    return league.is_built_in and user.is_staff


def visible_entry(request: HttpRequest, id: UUID) -> Entry:
    return get_object_or_404(Entry.objects.visible_to(request.user).in_full(), pk=id)


def visible_season(request: HttpRequest, slug: str, number: int) -> Season:
    return get_object_or_404(visible_league(request, slug).seasons, number=number)


def organised_season(request: HttpRequest, slug: str, number: int) -> Season:
    return get_object_or_404(organised_league(request, slug).seasons, number=number)


def member_of(league: League, id: UUID) -> Membership:
    return get_object_or_404(league.memberships.select_related("user"), pk=id)


def visible_player(request: HttpRequest, public_id: UUID) -> User:
    """Yourself, or someone who belongs to a league that you can see."""
    if isinstance(request.user, User) and request.user.public_id == public_id:
        return request.user
    members = Membership.objects.visible_to(request.user)
    return get_object_or_404(User.objects.filter(pk__in=members.values("user")), public_id=public_id)


def name_known_to(user: Viewer, player: User) -> str:
    """A league's name for the player, if the user sees them only in leagues that have renamed them."""
    aliases = Membership.objects.visible_to(user).filter(user=player).order_by("alias").values_list("alias", flat=True)
    return player.name if user == player else aliases.first() or player.name


def coach_offered(user: Viewer, version: BotVersion | None = None) -> bool:
    """Not if the player's class has the coach off, nor for a bot that plays in a league that has."""
    return not _plays_under(Q(league__coach=False), user, version)


def coach_changes_offered(version: BotVersion) -> bool:
    """Whether the coach may tell its owner which card to play. The rule reaches as far as `coach_offered`."""
    return not _plays_under(Q(league__coach_changes=False), version.bot.owner, version)


def _plays_under(rule: Q, user: Viewer | None, version: BotVersion | None) -> bool:
    if not isinstance(user, User):
        return False
    bound = user.memberships.filter(rule, role=Membership.Role.PLAYER)
    if user.is_pupil:
        return bound.exists()
    return version is not None and bound.filter(entries__bot=version.bot_id).exists()
