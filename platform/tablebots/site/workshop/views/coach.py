from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from leagues.access import coach_offered, visible_league
from leagues.models import League
from leagues.models.leagues import BUILT_IN_SLUGS
from robots.engine import Program
from tablebots.accounts.models import User
from tablebots.accounts.visitors import signed_in
from tablebots.bots.access import own_version
from tablebots.bots.models import BotVersion
from tablebots.kit.bars import in_a_hundred
from tablebots.kit.portraits import own_look
from tablebots.kit.refusals import Refusal
from tablebots.kit.rows import uuid_or_none
from tablebots.kit.story import Seat
from tablebots.site.workshop import advice, coaching, hints
from tablebots.site.workshop.coach_words import card_at, lesson_for
from tablebots.site.workshop.lineups import BUILT_IN_BOTS, link, version_ticket
from tablebots.site.workshop.models import Consultation

GUARDS_CHOICE = "*"  # In the list of opponents, where the house bots are "" and a league is its slug.


def own_consultation(request: HttpRequest, id: UUID | None) -> Consultation:
    if not request.user.is_authenticated:
        raise Http404
    player = signed_in(request)
    consultation = get_object_or_404(Consultation.objects.visible_to(player).select_related("version__bot"), pk=id)
    coaching.require_coach(player=player, version=consultation.version)
    return consultation


def hint_in(request: HttpRequest) -> dict[str, Any]:
    """The change that an address names, for the editor."""
    consultation = own_consultation(request, uuid_or_none(request.GET.get("advice")))
    proposed = hints.proposal(consultation, request.GET.get("hint", ""))
    return {"place": proposed.place, "program": proposed.program.to_json()}


def panel(request: HttpRequest, id: UUID) -> HttpResponse:
    """The coach's panel. A POST asks the coach."""
    player, version, fault = signed_in(request), own_version(request, id), ""
    if request.method == "POST":
        choice = request.POST.get("league", GUARDS_CHOICE).replace("\0", "")
        try:
            league = None if choice in ("", GUARDS_CHOICE) else visible_league(request, choice)
            coaching.ask_coach(player=player, version=version, league=league, guards=choice == GUARDS_CHOICE)
        except Refusal as refusal:
            fault = refusal.message
    if "HX-Request" not in request.headers:
        if fault:
            messages.error(request, fault)
        return redirect(f"{version.get_absolute_url()}#coach")
    return render(request, "workshop/coach/panel.html", panel_context(player, version) | {"fault": fault})


@require_safe
def lesson(request: HttpRequest, id: UUID, place: int) -> HttpResponse:
    """The part of the panel that is about one weak card."""
    consultation, player = own_consultation(request, id), signed_in(request)
    places = (advice.explanation(consultation, player) or {}).get("weak_cards", [])
    if place not in places:
        return _reloaded()
    return render(request, "workshop/coach/lesson.html", _lesson(consultation, player, places, places.index(place)))


@require_safe
def change(request: HttpRequest, id: UUID, place: int) -> HttpResponse:
    """The answer to a lesson's question."""
    consultation = own_consultation(request, id)
    hint = next((hint for hint in advice.changes(consultation).hints if hint["place"] == place), None)
    if hint is None:
        return _reloaded()
    context = {
        "hint": hint,
        "points": _whole_points(hint),
        "old": card_at(consultation.version.program, place),
        "new": card_at(Program.from_json(hint["program"]), place),
        "try_url": _try_url(consultation, hints.hint_name(hint)),
        "keep_url": link("keep-hint", [], advice=consultation.pk, hint=hints.hint_name(hint)),
    }
    return render(request, "workshop/coach/change.html", context)


@require_POST
@login_required
def keep_hint(request: HttpRequest) -> HttpResponse:
    consultation = own_consultation(request, uuid_or_none(request.GET.get("advice")))
    version = hints.keep_hint(player=signed_in(request), consultation=consultation, name=request.GET.get("hint", ""))
    messages.success(request, _("Saved as version %d. Swap the card on your table too!") % version.number)
    return redirect(version)


def panel_context(player: User, version: BotVersion) -> dict[str, Any]:
    if not coach_offered(player, version):
        return {"version": version, "offered": False}
    near = Q(pk__in=League.objects.joined_by(player)) | Q(slug__in=BUILT_IN_SLUGS)
    leagues = coaching.leagues_for(player).filter(near).order_by("name")
    latest = version.consultations.visible_to(player).order_by("asked_at").last()
    if latest:
        chosen = latest.league.slug if latest.league else GUARDS_CHOICE * latest.guards
    else:
        entered = leagues.filter(scoring=League.Scoring.SUMMIT, entries__bot=version.bot_id)
        chosen = entered.values_list("slug", flat=True).first() or GUARDS_CHOICE
    context = {"version": version, "offered": True, "leagues": leagues, "chosen": chosen, "consultation": latest}
    if latest is None:
        return context
    explained = advice.explanation(latest, player)
    if explained is None:
        return context | {"progress": round(100 * latest.progress)}
    matchups = [
        matchup | {"watch_url": _losing_game(latest, matchup), "look": look}
        for matchup, look in zip(explained["matchups"], advice.looks(latest, player), strict=True)
    ]
    current, removals = version.bot.current_version, advice.changes(latest).removals
    return context | {
        "advice": explained,
        "outdated": coaching.is_outdated(latest),
        "newer": current if current and current.digest != version.digest else None,
        **(_lesson(latest, player, explained["weak_cards"], 0) if explained["weak_cards"] else {}),
        "idle_cards": [_idle(latest, idle, removals) for idle in explained["idle_cards"]],
        "losses": _losses(explained["life_lost"]),
        "matchups": matchups,
        "hardest": max(
            (row for row in matchups if row["watch_url"]), key=lambda row: row["odds"]["wins"][1], default=None
        ),
    }


def _lesson(consultation: Consultation, player: User, places: list[int], number: int) -> dict[str, Any]:
    version, teaching = consultation.version, advice.teaching(consultation, player, number)
    following = places[(number + 1) % len(places)]
    return {
        "teaching": teaching,
        "lesson": lesson_for(version.program, teaching),
        "seats": [
            Seat(version.bot.name, version.program, True, own_look(version.bot.name, version.bot.look)),
            teaching.opponent,
        ],
        "number": number + 1,
        "count": len(places),
        "own_idea_url": link("editor", [], version=version.pk),
        "withheld": advice.changes(consultation).withheld,
        "change_url": reverse("workshop:coach-change", args=[consultation.pk, teaching.place]),
        "next_url": reverse("workshop:coach-lesson", args=[consultation.pk, following]),
    }


def _whole_points(hint: dict[str, Any]) -> int:
    """The step between the two scores as they are shown. It is 0 for a gain under one point, however that rounds."""
    if hint["gain"] < 0.01:
        return 0
    return max(in_a_hundred(hint["score"]) - in_a_hundred(hint["score"] - hint["gain"]), 1)


def _reloaded() -> HttpResponse:
    """For a tab whose advice has been replaced, or its changes withheld."""
    return HttpResponse(status=204, headers={"HX-Refresh": "true"})


def _try_url(consultation: Consultation, name: str) -> str:
    return link("editor", [], version=hints.proposal(consultation, name).base.pk, advice=consultation.pk, hint=name)


def _idle(consultation: Consultation, idle: dict[str, Any], removals: dict[int, str]) -> dict[str, Any]:
    place = idle["place"]
    try_url = _try_url(consultation, hints.removal_name(place)) if place in removals else ""
    return idle | card_at(consultation.version.program, place) | {"try_url": try_url}


def _losses(lost: dict[str, float]) -> list[dict[str, Any]]:
    labels = {"shots": _("Being shot"), "walls": _("Crashing into walls"), "collisions": _("Bumping into robots")}
    total = sum(lost.values()) or 1
    return [{"label": label, "life": lost[cause], "share": lost[cause] / total} for cause, label in labels.items()]


def _losing_game(consultation: Consultation, matchup: dict[str, Any]) -> str:
    if not matchup["odds"]["wins"][1] or not (matchup["entry"] or matchup["name"] in BUILT_IN_BOTS):
        return ""
    rival = f"e.{matchup['entry']}" if matchup["entry"] else matchup["name"]
    return link("simulator", [version_ticket(consultation.version), rival], find="lose", seat=0)
