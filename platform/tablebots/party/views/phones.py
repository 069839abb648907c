"""The page that a game's QR code opens on a player's own phone."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from tablebots.accounts.tablets import tablet_of
from tablebots.kit.refusals import shown_on
from tablebots.party.access import invited_game, seated_game
from tablebots.party.script_data import table_data
from tablebots.party.services import phones
from tablebots.party.state import phone_json


class SeatForm(forms.Form):
    player = forms.UUIDField()


def own_phone(request: HttpRequest, code: str) -> HttpResponse:
    game, phone = invited_game(request, code), tablet_of(request)
    form = SeatForm(request.POST or None)
    if form.is_valid():
        with shown_on(form):
            phones.take_seat(game=game, phone=phone, **form.cleaned_data)
            return redirect("party:phone", game.phone_code)
    if (seat := game.seat_on(phone)) is None:
        return render(request, "party/seats.html", {"seats": game.seats.all(), "form": form})
    data = table_data(game, phone_json(game, phone), reverse("api:party-phone", args=[game.phone_code]))
    # Whoever is logged in here, the seat is the browser's.
    data |= {"account": "seat", "page": request.path}
    return render(request, "party/phone.html", {"data": data, "me": seat.player, "code": game.phone_code})


@require_POST
def leave_seat(request: HttpRequest, code: str) -> HttpResponse:
    game = seated_game(request, code)
    if seat := game.seat_on(tablet_of(request)):
        phones.free_seat(game=game, player=seat.player_id)
    return redirect("party:phone", game.phone_code)
