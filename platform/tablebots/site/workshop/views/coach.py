from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from leagues.access import coach_offered, visible_league
from leagues.models import OPEN_SLUG, League
from robots.engine import Program
from tablebots.accounts.models import User
from tablebots.accounts.visitors import signed_in
from tablebots.bots.access import own_version
from tablebots.bots.models import BotVersion
from tablebots.kit.refusals import Refusal
from tablebots.kit.rows import uuid_or_none
from tablebots.site.workshop import coaching, drafts
from tablebots.site.workshop.lineups import link, version_ticket
from tablebots.site.workshop.models import Consultation
from vision.deck import caption, card_svg


def own_consultation(request: HttpRequest, id: UUID | None) -> Consultation:
    player = signed_in(request)
    consultation = get_object_or_404(Consultation.objects.visible_to(player).select_related("version__bot"), pk=id)
    coaching.require_coach(player=player, version=consultation.version)
    return consultation


def hint_in(request: HttpRequest) -> dict[str, Any]:
    """The hint that an address names. The place and the card tell it from any that has since taken its rank."""
    if not request.user.is_authenticated:
        raise Http404
    consultation = own_consultation(request, uuid_or_none(request.GET.get("advice")))
    for hint in (consultation.advice or {}).get("hints", []):
        if _hint_name(hint) == request.GET.get("hint"):
            return {"place": hint["place"], "program": hint["program"], "bot": consultation.version.bot_id}
    for idle in (consultation.advice or {}).get("idle_cards", []):
        if idle["keep"] and _idle_name(idle) == request.GET.get("hint"):
            program = consultation.version.program
            tidied = program.replace(idle["place"], dict(program.at(idle["place"]).branches)[idle["keep"]])
            return {"place": idle["place"], "program": tidied.to_json(), "bot": consultation.version.bot_id}
    raise Refusal(_("The coach has newer advice now. Go back, and reload the page."), code="old-hint", status=404)


def panel(request: HttpRequest, id: UUID) -> HttpResponse:
    """The coach's panel. A POST asks the coach."""
    player, version, fault = signed_in(request), own_version(request, id), ""
    if request.method == "POST":
        slug = request.POST.get("league", "").replace("\0", "")
        try:
            coaching.ask_coach(player=player, version=version, league=visible_league(request, slug) if slug else None)
        except Refusal as refusal:
            fault = refusal.message
    if "HX-Request" not in request.headers:
        if fault:
            messages.error(request, fault)
        return redirect(f"{version.get_absolute_url()}#coach")
    return render(request, "workshop/coach/panel.html", panel_context(player, version) | {"fault": fault})


@require_POST
@login_required
def keep_hint(request: HttpRequest) -> HttpResponse:
    hint = hint_in(request)
    bot = get_object_or_404(signed_in(request).bots, pk=hint["bot"])
    version = drafts.save_version(bot=bot, program=Program.from_json(hint["program"]))
    messages.success(request, _("Saved as version %d. Swap the card on your table too!") % version.number)
    return redirect(version)


def panel_context(player: User, version: BotVersion) -> dict[str, Any]:
    if not coach_offered(player, version):
        return {"version": version, "offered": False}
    near = Q(pk__in=League.objects.joined_by(player)) | Q(slug=OPEN_SLUG)
    consultations = version.consultations.visible_to(player)
    latest = consultations.order_by("asked_at").last()
    context = {
        "version": version,
        "offered": True,
        "leagues": coaching.leagues_for(player).filter(near).order_by("name"),
        "consultation": latest,
    }
    if latest is None:
        return context
    advice = coaching.named_advice(latest, player)
    if advice is None:
        return context | {"progress": round(100 * latest.progress)}
    return context | {
        "advice": advice,
        "outdated": coaching.is_outdated(latest),
        "hints": [_hint(latest, hint) for hint in advice["hints"]],
        "idle_cards": [_idle(latest, idle) for idle in advice["idle_cards"]],
        "losses": _losses(advice["life_lost"]),
        "matchups": [matchup | {"watch_url": _losing_game(latest, matchup)} for matchup in advice["matchups"]],
    }


def _hint_name(hint: dict[str, Any]) -> str:
    return f"{hint['place']} {hint['after']}"


def _hint(consultation: Consultation, hint: dict[str, Any]) -> dict[str, Any]:
    named = {"advice": consultation.pk, "hint": _hint_name(hint)}
    return hint | {
        "points": 100 * hint["gain"],
        "old": _card(consultation.version.program, hint["place"]),
        "new": _card(Program.from_json(hint["program"]), hint["place"]),
        "try_url": link("editor", [], version=consultation.version_id, **named),
        "keep_url": link("keep-hint", [], **named),
    }


def _idle_name(idle: dict[str, Any]) -> str:
    return f"{idle['place']} away"


def _idle(consultation: Consultation, idle: dict[str, Any]) -> dict[str, Any]:
    try_url = link("editor", [], version=consultation.version_id, advice=consultation.pk, hint=_idle_name(idle))
    return idle | _card(consultation.version.program, idle["place"]) | {"try_url": idle["keep"] and try_url}


def _card(program: Program, place: int) -> dict[str, Any]:
    """A card's drawing, and where to find it on the table."""
    node, where, row = program, _("The top card"), 1
    while place:
        above, first = node, node.children[0].size
        branch, node = above.branches[place > first]
        place, row = place - 1 - first * (place > first), row + 1
        words = {
            "yes": _("Row %(row)d, the YES of “%(card)s”"),
            "no": _("Row %(row)d, the NO of “%(card)s”"),
            "then": _("Row %(row)d, below “%(card)s”"),
        }[branch]
        where = words % {"row": row, "card": " ".join([caption(above.card), *map(str, above.numbers)])}
    return {"drawing": mark_safe(card_svg(node.card, node.numbers)), "where": where}


def _losses(lost: dict[str, float]) -> list[dict[str, Any]]:
    labels = {"shots": _("Being shot"), "walls": _("Crashing into walls"), "collisions": _("Bumping into robots")}
    total = sum(lost.values()) or 1
    return [{"label": label, "life": lost[cause], "share": lost[cause] / total} for cause, label in labels.items()]


def _losing_game(consultation: Consultation, matchup: dict[str, Any]) -> str:
    if not matchup["odds"]["wins"][1] or (consultation.league_id and not matchup["entry"]):
        return ""
    rival = f"e.{matchup['entry']}" if matchup["entry"] else matchup["name"]
    return link("simulator", [version_ticket(consultation.version), rival], find="lose", seat=0)
