from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from robots.engine import GUARDS, Card, ProgramError
from robots.engine.text_form import read_sketch
from tablebots.accounts.models import User
from tablebots.accounts.returning import own_page, way_in
from tablebots.accounts.visitors import maker_of, signed_in, spender
from tablebots.bots import services
from tablebots.bots.models import Bot, BotVersion
from tablebots.kit.api import validated
from tablebots.kit.names import LONGEST_NAME
from tablebots.kit.portraits import look_for, own_look
from tablebots.kit.refusals import Refusal
from tablebots.kit.rows import uuid_or_none
from tablebots.site.workshop import drafts, runs
from tablebots.site.workshop.lineups import (
    BUILT_IN_BOTS,
    PRACTICE_BOTS,
    Fighter,
    draft_ticket,
    fighter,
    handed_back,
    link,
    version_ticket,
)
from tablebots.site.workshop.serializers import RunSerializer, SaveSerializer, TypedSerializer
from tablebots.site.workshop.starts import Start, start_for
from tablebots.site.workshop.views.coach import hint_in

# Enough for a bot that patrols, which scores over a half.
BEGINNERS_CARDS = (Card.FORWARD, Card.TURN_LEFT, Card.ATTACK, Card.ENEMY, Card.EDGE)
FIRST_RIVAL = "gambler"  # A guard that a first bot can beat.


@require_safe
def editor(request: HttpRequest) -> HttpResponse:
    start = start_for(request)
    back = own_page(request, request.GET.get("back", ""))
    guest = _guest(request)
    context = {
        "start": start,
        "back": back,
        "setup": _setup(request, start, back),
        "rivals": [(_("The guards"), list(GUARDS)), (_("House bots and bosses"), list(PRACTICE_BOTS))],
        "first_rival": None if guest else FIRST_RIVAL,
        "guest": guest,
        "longest_name": LONGEST_NAME,
    }
    return render(request, "workshop/editor/bot.html", context)


@require_POST
def try_draft(request: HttpRequest) -> HttpResponse:
    """Take the editor's cards to the page that asked for them, or else to the simulator."""
    program = services.program_from(request.POST.get("program", ""))
    bot = Bot.objects.visible_to(request.user).filter(pk__in=[uuid_or_none(request.POST.get("bot"))]).first()
    draft = drafts.keep_program(maker=maker_of(request, making=True), program=program, who=spender(request), bot=bot)
    if back := own_page(request, request.POST.get("back", "")):
        return redirect(handed_back(back, draft_ticket(draft)))
    against = [name for name in request.POST.getlist("against")[:1] if name in BUILT_IN_BOTS]
    return redirect(link("simulator", [draft_ticket(draft), *against]))


class Read(APIView):
    """The cards that typed text stands for, gaps and all."""

    schema = None
    permission_classes = [AllowAny]

    def post(self, request: Request) -> Response:
        try:
            return Response({"sketch": read_sketch(validated(TypedSerializer, request.data)["text"])})
        except ProgramError as error:
            raise Refusal(error.message, code="bad-program") from None


class Run(APIView):
    schema = None
    permission_classes = [AllowAny]

    def post(self, request: Request) -> Response:
        given = validated(RunSerializer, request.data)
        program, who = services.program_from(given["program"]), spender(request)
        rival = fighter(request, given["against"])
        look = _look(request, Bot.objects.visible_to(request.user).filter(pk__in=[given["bot"]]).first())
        return Response(runs.run(program=program, look=look, rival=rival, losing=given["failing"], who=who))


class Save(APIView):
    """The editor's Save button. It gets JSON, so that the browser forgets a draft only once it is safe."""

    schema = None

    def post(self, request: Request) -> Response:
        player, given = signed_in(request), validated(SaveSerializer, request.data)
        program, source = services.program_from(given["program"]), BotVersion.Source.EDITOR
        if given["bot"] is None:
            opened = BotVersion.objects.visible_to(player).filter(pk__in=[uuid_or_none(request.GET.get("version"))])
            version = services.create_bot_from_program(
                owner=player, name=given["name"], program=program, source=source, copied_from=opened.first()
            )
        else:
            bot = Bot.objects.visible_to(player).filter(pk=given["bot"]).first()
            if bot is None:
                message = _("This bot is gone, or is another player's. Copy the text below into a new bot.")
                raise Refusal(message, code="not-found", status=404)
            version = drafts.save_version(bot=bot, program=program)
        messages.success(request, _("Saved as version %d.") % version.number)
        back = own_page(request, given["back"])
        return Response({"url": handed_back(back, version_ticket(version)) if back else version.get_absolute_url()})


def _guest(request: HttpRequest) -> Fighter | None:
    """The rival that the address brings. If it has gone, as when a challenge ends, the cards must still open."""
    try:
        return fighter(request, request.GET.get("rival", ""))
    except Refusal:
        return None


def _look(request: HttpRequest, bot: Bot | None) -> str:
    return (own_look(bot.name, bot.look) or look_for(bot.name)) if bot else maker_of(request).look


def _setup(request: HttpRequest, start: Start, back: str) -> dict[str, Any]:
    here = link("editor", [], **start.query, back=back or None, rival=request.GET.get("rival"))
    return {
        "source": urlencode(start.query),
        "player": request.user.public_id if isinstance(request.user, User) else None,
        "bot": start.bot and start.bot.pk,
        "program": start.sketch,
        "laid": start.laid,
        "loose": start.loose,
        "back": back,
        "doubts": start.doubts,
        "hint": hint_in(request) if "advice" in request.GET else None,
        "fewCards": None if start.problems else BEGINNERS_CARDS,
        "opening": runs.opening(_look(request, start.bot)),
        "urls": {
            "here": here,
            "login": way_in(request, then=here),
            "run": reverse("api:editor-run"),
            "practice": reverse("api:practice"),
            "save": link("save", [], version=start.query.get("version")),
        },
        "words": {
            "hintLaid": _("The coach's change is on the table. Save it, or Undo."),
            "working": _("Working out the odds…"),
            "exact": _("Worked out over every start and every toss of every coin."),
            "estimate": _("An estimate: this bot has too many possible games to count them all."),
        },
    }
