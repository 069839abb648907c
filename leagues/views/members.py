"""Joining a league, its list of players, and a player's profile."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from leagues import services
from leagues.access import acts_as_staff, member_of, name_known_to, organised_league, visible_league, visible_player
from leagues.forms import JoinForm, MemberForm
from leagues.models import Entry, League
from tablebots.accounts.visitors import address, signed_in
from tablebots.kit.paging import page_of
from tablebots.kit.refusals import shown_on
from tablebots.kit.wording import say

ROWS_ON_A_PROFILE = 24


@login_required
def join_by_code(request: HttpRequest) -> HttpResponse:
    return _join(request, JoinForm(request.POST or None))


@login_required
def join_by_link(request: HttpRequest, code: str) -> HttpResponse:
    return _join(request, JoinForm(request.POST or {"join_code": code}))


def _join(request: HttpRequest, form: JoinForm) -> HttpResponse:
    """A link only asks. It takes a tap to join, so that nobody is put in a league by opening a page."""
    player, league = signed_in(request), None
    if form.is_valid():
        with shown_on(form):
            league = services.league_with_code(
                code=form.cleaned_data["join_code"], player=player, address=address(request)
            )
            if request.method == "POST":
                return _welcome(request, league)
            if league.memberships.filter(user=player).exists():
                return redirect(league)
    return render(request, "leagues/join.html", {"form": form, "invited_to": None if form.errors else league})


@require_POST
@login_required
def join_public(request: HttpRequest, slug: str) -> HttpResponse:
    return _welcome(request, visible_league(request, slug))


def _welcome(request: HttpRequest, league: League) -> HttpResponse:
    services.join(league=league, player=signed_in(request))
    messages.success(request, _("Welcome to %(league)s!") % {"league": say(league.name)})
    return redirect(league)


@require_POST
@login_required
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request, slug)
    services.leave(membership=get_object_or_404(league.memberships, user=request.user))
    messages.success(request, _("You have left %(league)s.") % {"league": say(league.name)})
    return redirect("leagues:list")


def members(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request, slug)
    page = page_of(request, league.memberships.listed().prefetch_related("entries"))
    context = {
        "league": league,
        "tab": "members",
        "page": page,
        "joined": league.memberships.filter(user=request.user.pk).exists(),
    }
    return render(request, "leagues/members.html", context)


def member(request: HttpRequest, slug: str, id: UUID) -> HttpResponse:
    league = organised_league(request, slug)
    membership = member_of(league, id)
    form = MemberForm(request.POST or None, membership=membership)
    as_staff = acts_as_staff(league, request.user)
    if as_staff and not membership.user.is_staff:
        form.fields["name"].label = _("Name everywhere")
    if form.is_valid():
        with shown_on(form), transaction.atomic():
            if "name" in form.changed_data:
                services.rename_member(membership=membership, name=form.cleaned_data["name"], as_staff=as_staff)
            if "role" in form.changed_data:
                services.set_role(membership=membership, role=form.cleaned_data["role"])
            return redirect("leagues:members", slug)
        membership = member_of(league, id)
    context = {"league": league, "tab": "members", "member": membership, "form": form}
    return render(request, "leagues/member.html", context)


@require_POST
def remove(request: HttpRequest, slug: str, id: UUID) -> HttpResponse:
    membership = member_of(organised_league(request, slug), id)
    services.remove_member(membership=membership, block="block" in request.POST)
    messages.success(request, _("%(name)s is no longer in the league.") % {"name": say(membership.name)})
    return redirect("leagues:list") if membership.user == request.user else redirect("leagues:members", slug)


@require_POST
def unblock(request: HttpRequest, slug: str, id: UUID) -> HttpResponse:
    league = organised_league(request, slug)
    services.unblock(league=league, player=get_object_or_404(league.blocked, public_id=id))
    return redirect("leagues:members", slug)


def profile(request: HttpRequest, id: UUID) -> HttpResponse:
    player = visible_player(request, id)
    trophies = player.trophies.visible_to(request.user)
    entries = Entry.objects.visible_to(request.user).owned_by(player).in_full().best_first()
    context = {
        "player": player,
        "name": name_known_to(request.user, player),
        "entries": page_of(request, entries, size=ROWS_ON_A_PROFILE, parameter="entries"),
        "medals": trophies.values("place").annotate(count=Count("pk")).order_by("place"),
        "page": page_of(request, trophies.newest_first(), size=ROWS_ON_A_PROFILE),
    }
    return render(request, "leagues/profile.html", context)
