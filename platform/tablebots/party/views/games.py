"""Setting a game up, and playing it."""

from datetime import date
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import F, Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST

from robots.party import Mode
from tablebots.accounts.visitors import signed_in
from tablebots.kit.names import APOSTROPHES
from tablebots.kit.refusals import Refusal, shown_on
from tablebots.kit.rows import uuid_or_none
from tablebots.party.access import game_on_screen, open_groups, player_or_visitor, shared_game, shared_group, starter
from tablebots.party.art.sprite import sprite
from tablebots.party.dates import players_today
from tablebots.party.forms import NewGameForm, PastGameForm, SetupForm
from tablebots.party.models import Game, Group, Status
from tablebots.party.script_data import table_data
from tablebots.party.services import games
from tablebots.party.state import game_json, player_json, screen_json
from tablebots.party.words import Colour, Picture

YEAR_SECONDS = 365 * 24 * 3600
OPEN_GAMES_SHOWN = 3


def home(request: HttpRequest) -> HttpResponse:
    """The group that played last, or for a newcomer a first game."""
    if not request.user.is_authenticated:
        return _new_game(request, open_groups(request).first())
    groups = open_groups(request).annotate(played=Max("games__changed_at"))
    if request.method != "POST" and (group := groups.order_by(F("played").desc(nulls_last=True)).first()):
        return redirect("party:play", group.pk)
    return _new_game(request, None)


@player_or_visitor
def play(request: HttpRequest, id: UUID) -> HttpResponse:
    return _new_game(request, shared_group(request, id))


def _new_game(request: HttpRequest, group: Group | None) -> HttpResponse:
    recent = (group.games if group else Game.objects.none()).in_full().order_by("-changed_at")
    last = recent.filter(status=Status.FINISHED).first()
    like = recent.filter(pk__in=[uuid_or_none(request.GET.get("like"))]).first()
    initial: dict[str, Any] = {}
    if model := like or last:
        regulars = [player.name for player in model.players if not player.retired]
        initial = {"players": regulars, "without_box": model.without_box}
    if like:
        initial |= {"mode": like.mode, "normal_speed_only": like.normal_speed_only, "fixed_robot": like.fixed_robot}
    form = NewGameForm(request.POST or None, initial=initial)
    if form.is_valid():
        with shown_on(form):
            game = games.start_game(by=starter(request), group=group, today=_today(request), **form.cleaned_data)
            return redirect("party:game", game.pk)
    playing = recent.filter(status=Status.PLAYING)[:OPEN_GAMES_SHOWN]
    return render(request, "party/play.html", {**_setup(form, group), "playing": playing, "last": last})


@login_required
def past_game(request: HttpRequest, id: UUID | None = None) -> HttpResponse:
    group = shared_group(request, id) if id else None
    form = PastGameForm(request.POST or None)
    if form.is_valid():
        fields = dict(form.cleaned_data)
        totals = fields.pop("totals")
        if fields["mode"] == Mode.TEAM:
            fields["chips"] = totals[0] if totals else None
        else:
            fields["scores"] = dict(zip(fields["players"], totals, strict=False))
        with shown_on(form):
            game = games.enter_past_game(by=signed_in(request), group=group, today=_today(request), **fields)
            messages.success(request, _("The game is in your history."))
            return redirect("party:history", game.group_id)
    return render(request, "party/past_game.html", _setup(form, group))


def _today(request: HttpRequest) -> date:
    return players_today(request.POST.get("today"))


def _setup(form: SetupForm, group: Group | None) -> dict[str, Any]:
    data = {
        "players": [player_json(player) for player in group.players.filter(retired=False)] if group else [],
        "seated": form["players"].value() or [],
        "totals": form["totals"].value() if "totals" in form.fields else None,
        "apostrophes": APOSTROPHES.pattern,
        "colours": Colour.values,
        "pictures": Picture.values,
    }
    return {"group": group, "form": form, "data": data}


@player_or_visitor
def game(request: HttpRequest, id: UUID) -> HttpResponse:
    game = shared_game(request, id)
    context = {
        "game": game,
        "data": {**table_data(game, game_json(game), reverse("api:party-game", args=[game.pk])), "page": request.path},
    }
    return render(request, "party/game.html", context)


def screen(request: HttpRequest, code: str) -> HttpResponse:
    game = game_on_screen(code)
    data = table_data(game, screen_json(game), reverse("api:party-screen", args=[code]))
    return render(request, "party/screen.html", {"data": data})


@player_or_visitor
@require_POST
def rematch(request: HttpRequest, id: UUID) -> HttpResponse:
    game, bring_back = shared_game(request, id), "bring_back" in request.POST
    try:
        again = games.start_rematch(game=game, by=starter(request), played_on=_today(request), bring_back=bring_back)
    except Refusal as refusal:
        if refusal.code != "player-removed":
            raise
        removed = [player for player in game.players if player.retired]
        return render(request, "party/again.html", {"game": game, "group": game.group, "removed": removed})
    return redirect("party:game", again.pk)


@player_or_visitor
@require_POST
def abandon(request: HttpRequest, id: UUID) -> HttpResponse:
    game = games.set_abandoned(game=shared_game(request, id), abandoned=True)
    if request.user.is_authenticated:
        messages.info(request, _("The game is kept in your history. Open it there to carry on."))
    return redirect("party:play", game.group_id)


@player_or_visitor
@require_POST
def delete(request: HttpRequest, id: UUID) -> HttpResponse:
    game = shared_game(request, id)
    games.delete_game(game=game)
    return redirect("party:history" if request.user.is_authenticated else "party:play", game.group_id)


@gzip_page
@cache_control(public=True, max_age=YEAR_SECONDS, immutable=True)  # Its address changes with its content.
def art(request: HttpRequest) -> HttpResponse:
    return HttpResponse(sprite(), content_type="image/svg+xml")
