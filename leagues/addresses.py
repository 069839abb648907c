"""A league's address holds its name, so it moves with the name. Its random ending stays, and old links go by that."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from rest_framework.request import Request

from leagues import codes
from leagues.models import League


class MovedError(Exception):
    """The page has another address now, which the request's path has been changed to."""


class FollowMoves(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return redirect(request.get_full_path()) if isinstance(error, MovedError) else None


def moved_league(request: HttpRequest, leagues: QuerySet[League], slug: str) -> League:
    """The one of these leagues that had this slug.

    A browser is sent on to the new address. A form or a program is answered where it asked, as it may not follow.
    """
    ending = codes.ending_of(slug)
    league = leagues.filter(slug__endswith=f"-{ending}").order_by("pk").first() if ending else None
    if league is None:
        raise Http404
    if f"/{slug}/" in request.path:
        plain = request._request if isinstance(request, Request) else request
        plain.path = plain.path.replace(f"/{slug}/", f"/{league.slug}/", 1)  # Links in the answer are built on it.
        if plain is request and request.method in ("GET", "HEAD"):
            raise MovedError
    return league


def move_league(league: League) -> None:
    """Put its present name in its address. Needs its lock."""
    if ending := codes.ending_of(league.slug):
        league.slug = codes.new_slug(league.name, ending=ending)
        League.objects.filter(pk=league.pk).update(slug=league.slug)
        for season in league.seasons.exclude(closed_at=None):
            league.trophies.filter(key__startswith=f"season:{season.pk}:").update(link=season.get_absolute_url())
