"""A game's date, place, note and typed totals, and its picture."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tablebots.kit.refusals import shown_on
from tablebots.party.access import player_or_visitor, shared_game
from tablebots.party.dates import players_today
from tablebots.party.forms import GameDetailsForm
from tablebots.party.poster import poster_json
from tablebots.party.services.corrections import correct_game

PLACES_OFFERED = 20


@player_or_visitor
def details(request: HttpRequest, id: UUID) -> HttpResponse:
    game = shared_game(request, id)
    form = GameDetailsForm(request.POST or None, game=game)
    if form.is_valid():
        with shown_on(form):
            correct_game(game=game, today=players_today(request.POST.get("today")), **form.changes())
            messages.success(request, _("Your changes are saved."))
            return redirect("party:game", game.pk)
    places = dict.fromkeys(game.group.games.exclude(place="").values_list("place", flat=True))
    context = {"game": game, "group": game.group, "form": form, "places": list(places)[:PLACES_OFFERED]}
    return render(request, "party/details.html", context)


@player_or_visitor
def picture(request: HttpRequest, id: UUID) -> HttpResponse:
    game = shared_game(request, id)
    if game.outcome is None:
        messages.info(request, _("Finish the game to get its picture."))
        return redirect("party:game", game.pk)
    return render(request, "party/picture.html", {"game": game, "data": {"poster": poster_json(game)}})
