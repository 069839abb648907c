import re
from typing import Any, cast
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.contrib.humanize.templatetags.humanize import intcomma
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from leagues.access import coach_offered
from robots.engine import BOSSES, play
from robots.engine.arena import MAX_ROBOTS, MIN_ROBOTS, SIDE
from tablebots.accounts.metering import BUSY, charged
from tablebots.accounts.visitors import spender
from tablebots.bots.access import own_version
from tablebots.kit.refusals import Refusal
from tablebots.kit.wording import say
from tablebots.site.workshop import chances, charts
from tablebots.site.workshop.lineups import Fighter, challenger, keeping_seat, lineup, link, version_ticket
from tablebots.site.workshop.models import DRAFT_LIFE

STAND_INS = ("veteran", "dodger")  # They fill the seats that a link leaves empty.


def whole_number(request: HttpRequest, name: str, *, below: int) -> int | None:
    text = request.GET.get(name, "")
    if not text:
        return None
    if not re.fullmatch(r"[0-9]{1,19}", text) or int(text) >= below:
        # Translators: The name is a parameter's in the address, and stays English.
        message = _("This link is broken: its “%(name)s” must be a whole number from 0 to %(most)d.")
        raise Refusal(message % {"name": name, "most": below - 1})
    return int(text)


@require_safe
def simulator(request: HttpRequest) -> HttpResponse:
    """One game. Any address that doesn't yet pin its bots and its seed leads to one that does."""
    fighters = _fighters(request)
    tickets = [fighter.ticket for fighter in fighters]
    seed = whole_number(request, "seed", below=chances.LARGEST_SEED + 1)
    if "find" in request.GET or "x" in request.GET:
        return redirect(link("simulator", tickets, seed=_wanted_seed(request, fighters)))
    if seed is None or tickets != request.GET.getlist("bot"):
        return redirect(link("simulator", tickets, seed=chances.fresh_seed() if seed is None else seed))
    me = _my_seat(fighters)
    context = {
        "fighters": fighters,
        "seats": [_seat(fighters, seat) for seat in range(len(fighters))],
        "me": me,
        "mine": fighters[me].mine,
        "my_name": fighters[me].name,
        "my_look": fighters[me].look,
        "my_page": fighters[me].page_url if coach_offered(request.user) else "",
        "private": [fighter for fighter in fighters if fighter.private],
        "draft_days": DRAFT_LIFE.days if any(ticket.startswith("d.") for ticket in tickets) else None,
        "add_url": link("pick", tickets) if len(tickets) < MAX_ROBOTS else "",
        "new_url": link("simulator", tickets),
        "lose_url": link("simulator", tickets, find="lose", seat=me),
        "odds_url": link("odds", tickets, seat=me),
    }
    with charged(spender(request)):
        game = play([fighter.program for fighter in fighters], seed=seed)
        return render(request, "workshop/simulator/page.html", context | {"game": game})


@require_safe
def odds(request: HttpRequest) -> HttpResponse:
    """The part of the page that may take a while."""
    try:
        fighters = _fighters(request)
        tickets, seat = (
            [fighter.ticket for fighter in fighters],
            whole_number(request, "seat", below=len(fighters)) or 0,
        )
        forecast = chances.forecast(programs=[fighter.program for fighter in fighters], who=spender(request))
    except Refusal as refusal:
        return _refused(request, refusal)
    context = {
        "forecast": forecast,
        "seat": seat,
        "name": fighters[seat].name,
        "map_asked": "map" in request.GET,
        "lengths": charts.lengths(forecast),
        "maps": [
            (_("Facing up"), charts.heat(forecast.squares_facing_north[seat]), "&facing=north"),
            (_("Facing any way"), charts.heat(forecast.squares[seat]), ""),
        ],
        "rows": [
            {
                "name": fighter.name,
                "look": fighter.look,
                "chance": forecast.odds.wins[number],
                "win_url": link("simulator", tickets, find="win", seat=number),
                "lose_url": link("simulator", tickets, find="lose", seat=number),
                "map_url": link("odds", tickets, seat=number, map=1),
            }
            for number, fighter in enumerate(fighters)
        ],
        "draw_url": link("simulator", tickets, find="draw"),
        "start_url": link("simulator", tickets, seat=seat),
    }
    return render(request, "workshop/simulator/odds.html", context)


@require_safe
def version_odds(request: HttpRequest, id: UUID) -> HttpResponse:
    """The odds on a version's own page."""
    try:
        [bot] = lineup(request, [version_ticket(own_version(request, id))])
        practice = chances.practice(program=bot.program, who=spender(request))
    except Refusal as refusal:
        return _refused(request, refusal)
    rows = [
        (matchup, matchup["name"] in BOSSES, link("simulator", [bot.ticket, matchup["name"]]))
        for matchup in practice["matchups"]
    ]
    # Rounded, or a boss's twin could beat it by an error in the last digit.
    beaten = [each["name"] for each in practice["matchups"] if round(each["wins"][0] - each["wins"][1], 9) > 0]
    return render(request, "workshop/practice.html", {"practice": practice, "rows": rows, "beaten": beaten})


def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """With status 200, as htmx shows nothing else."""
    return render(request, "workshop/refused.html", {"refusal": refusal, "retry": refusal.code == BUSY})


def _fighters(request: HttpRequest) -> list[Fighter]:
    given = request.GET
    tickets = [
        *given.getlist("bot"),
        *(f"v.{id}" for id in given.getlist("version")),
        *(f"e.{id}" for id in given.getlist("entry")),
    ]
    if len(tickets) == 1 and "entry" in given and (mine := challenger(request, given["entry"])):
        tickets.insert(0, f"e.{mine.pk}")
    tickets += [name for name in STAND_INS if name not in tickets][: max(0, MIN_ROBOTS - len(tickets))]
    return lineup(request, tickets)


def _my_seat(fighters: list[Fighter]) -> int:
    return next((seat for seat, fighter in enumerate(fighters) if fighter.mine), 0)


def _seat(fighters: list[Fighter], seat: int) -> dict[str, Any]:
    tickets = [fighter.ticket for fighter in fighters]
    others = tickets[:seat] + tickets[seat + 1 :]
    # A boss's cards are offered on the page of a bot that has beaten it.
    edit_url = "" if fighters[seat].ticket in BOSSES else fighters[seat].edit_url
    return {
        "fighter": fighters[seat],
        "edit_url": edit_url and f"{edit_url}&{urlencode({'back': keeping_seat(tickets, seat)})}",
        "change_url": link("pick", tickets, seat=seat),
        "remove_url": link("simulator", others) if len(others) >= MIN_ROBOTS else "",
    }


def _wanted_seed(request: HttpRequest, fighters: list[Fighter]) -> int:
    seat = whole_number(request, "seat", below=len(fighters))
    seat = _my_seat(fighters) if seat is None else seat
    if "x" in request.GET:
        x, y = (whole_number(request, axis, below=SIDE) or 0 for axis in "xy")
        return chances.seed_starting_at(seats=len(fighters), seat=seat, x=x, y=y, facing_north="facing" in request.GET)
    result, seed = request.GET["find"], chances.fresh_seed()
    if result not in chances.RESULTS:
        raise Refusal(_("This link is broken: it can find a game to win, lose or draw."))
    programs = [fighter.program for fighter in fighters]
    try:
        game = chances.find_game(
            programs=programs, seat=seat, result=cast(chances.Result, result), seed=seed, who=spender(request)
        )
    except Refusal as refusal:
        if refusal.code != BUSY:
            raise
        messages.warning(request, refusal.message)
        return seed
    if game:
        return game.seed
    words = {
        "win": _("%(name)s won none of the %(games)s games that we tried. Here is one of them."),
        "lose": _("%(name)s lost none of the %(games)s games that we tried! Here is one of them."),
        "draw": _("None of the %(games)s games that we tried was a draw. Here is one of them."),
    }[result]
    messages.info(request, words % {"name": say(fighters[seat].name), "games": intcomma(chances.SEARCHED_GAMES)})
    return seed
