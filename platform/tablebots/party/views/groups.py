"""A group's players, and the accounts that share it."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tablebots.accounts.visitors import address, signed_in
from tablebots.kit.refusals import Refusal, shown_on
from tablebots.kit.rows import uuid_or_none
from tablebots.party.access import shared_group, shared_player
from tablebots.party.forms import PlayerForm
from tablebots.party.models import Group, Seat
from tablebots.party.services import groups, players
from tablebots.party.services.merging import merge_players


@login_required
def group_page(request: HttpRequest, id: UUID) -> HttpResponse:
    group, user = shared_group(request, id), signed_in(request)
    form = PlayerForm(request.POST or None)
    if form.is_valid():
        with shown_on(form):
            players.add_player(group=group, **form.cleaned_data)
            return redirect("party:group", group.pk)
    context = {
        "group": group,
        "form": form,
        "members": group.memberships.select_related("user"),
        "keeper": groups.keeps(user, group),
        "invitation": reverse("party:join", args=[group.invite_code]) if groups.may_invite(user, group) else None,
        "others": Group.objects.visible_to(user).exclude(pk=group.pk),
    }
    return render(request, "party/group.html", context)


@login_required
@require_POST
def create(request: HttpRequest) -> HttpResponse:
    return redirect("party:play", groups.create_group(keeper=signed_in(request), name=request.POST.get("name", "")).pk)


@login_required
@require_POST
def rename(request: HttpRequest, id: UUID) -> HttpResponse:
    groups.rename_group(group=shared_group(request, id), name=request.POST.get("name", ""))
    return redirect("party:group", id)


@login_required
@require_POST
def renew_invite(request: HttpRequest, id: UUID) -> HttpResponse:
    groups.renew_invite(group=shared_group(request, id), by=signed_in(request))
    messages.success(request, _("The old link no longer works."))
    return redirect("party:group", id)


@login_required
@require_POST
def remove_member(request: HttpRequest, id: UUID, member: UUID) -> HttpResponse:
    user = signed_in(request)
    groups.remove_member(group=shared_group(request, id), member=member, by=user)
    return redirect("party:home") if member == user.public_id else redirect("party:group", id)


@login_required
@require_POST
def delete(request: HttpRequest, id: UUID) -> HttpResponse:
    groups.delete_group(group=shared_group(request, id), by=signed_in(request))
    return redirect("party:home")


@login_required
def join(request: HttpRequest, code: str) -> HttpResponse:
    if request.method == "POST":
        return redirect(
            "party:play", groups.join_group(code=code, user=signed_in(request), address=address(request)).pk
        )
    return render(
        request,
        "party/join.html",
        {"invited": groups.invited_group(code=code, user=signed_in(request), address=address(request))},
    )


@login_required
def player(request: HttpRequest, id: UUID) -> HttpResponse:
    player = shared_player(request, id)
    initial = {"name": player.name, "colour": player.colour, "picture": player.picture}
    form = PlayerForm(request.POST or None, initial=initial)
    if form.is_valid():
        with shown_on(form):
            players.change_player(player=player, retired=False, **form.cleaned_data)
            return redirect("party:group", player.group_id)
    table_mates = Seat.objects.filter(game__in=player.seats.values("game")).values("player")
    strangers = player.group.players.exclude(pk=player.pk).exclude(pk__in=table_mates).order_by("name_key")
    context = {"player": player, "group": player.group, "form": form, "strangers": strangers}
    return render(request, "party/player.html", context)


@login_required
@require_POST
def merge_player(request: HttpRequest, id: UUID) -> HttpResponse:
    player = shared_player(request, id)
    if (into := player.group.players.filter(pk__in=[uuid_or_none(request.POST.get("into"))]).first()) is None:
        raise Refusal(_("Choose another player of this group."))
    merge_players(player=player, into=into)
    # Translators: Two players were merged. This one now has the other's games too.
    messages.success(request, _("%(name)s now has all their games.") % {"name": into.name})
    return redirect("party:group", into.group_id)


@login_required
@require_POST
def remove_player(request: HttpRequest, id: UUID) -> HttpResponse:
    player = shared_player(request, id)
    players.remove_player(player=player)
    return redirect("party:group", player.group_id)
