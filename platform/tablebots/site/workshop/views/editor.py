from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from robots.engine import BOSSES, MAX_CARDS, MAX_ROWS, NUMBER_CARDS
from tablebots.accounts.models import User
from tablebots.accounts.returning import own_page, way_in
from tablebots.accounts.visitors import maker_of, signed_in, spender
from tablebots.bots import services
from tablebots.bots.models import Bot, BotVersion
from tablebots.kit.api import validated
from tablebots.kit.names import LONGEST_NAME
from tablebots.kit.refusals import Refusal
from tablebots.kit.rows import uuid_or_none
from tablebots.site.workshop import drafts
from tablebots.site.workshop.lessons import LESSONS
from tablebots.site.workshop.lineups import (
    BUILT_IN_BOTS,
    PRACTICE_BOTS,
    draft_ticket,
    handed_back,
    link,
    version_ticket,
)
from tablebots.site.workshop.serializers import SaveSerializer
from tablebots.site.workshop.starts import Start, start_for
from tablebots.site.workshop.views.coach import hint_in
from vision.deck import number_svg
from vision.deck.faces import BRANCH_X, NUMBER_AT
from vision.deck.layout import CARD_GAP, ROW_GAP
from vision.geometry import ACTION, WIDE, card_format


@require_safe
def editor(request: HttpRequest) -> HttpResponse:
    start = start_for(request)
    back = own_page(request, request.GET.get("back", ""))
    context = {
        "start": start,
        "back": back,
        "setup": _setup(request, start, back),
        "hand": LESSONS,
        "number_cards": [(" ".join(map(str, numbers)), mark_safe(number_svg(numbers))) for numbers in NUMBER_CARDS],
        "opponents": [(name, name in BOSSES) for name in PRACTICE_BOTS],
        "longest_name": LONGEST_NAME,
    }
    return render(request, "workshop/editor/page.html", context)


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


def _setup(request: HttpRequest, start: Start, back: str) -> dict[str, Any]:
    here = link("editor", [], **start.query, back=back or None)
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
        "mostCards": MAX_CARDS,
        "mostRows": MAX_ROWS,
        "cards": {
            lesson.card.value: {
                "caption": lesson.caption,
                "help": lesson.meaning,
                "branches": lesson.card.branches,
                "numbered": lesson.card.takes_numbers,
                "width": card_format(lesson.card.code).width,
            }
            for lesson in LESSONS
        },
        "sizes": {
            "height": WIDE.height,
            "gapWidth": ACTION.width,
            "cardGap": CARD_GAP,
            "rowGap": ROW_GAP,
            "branchX": BRANCH_X,
            "numberAt": NUMBER_AT,
        },
        "urls": {
            "here": here,
            "login": way_in(request, then=here),
            "read": reverse("api:programs"),
            "practice": reverse("api:practice"),
            "save": link("save", [], version=start.query.get("version")),
        },
        "words": _words(),
    }


def _words() -> dict[str, str]:
    return {
        "gap": _("Empty spot"),
        "top": _("the top card"),
        "yes": _("YES of"),
        "no": _("NO of"),
        "then": _("after"),
        "pickCard": _("Pick a card for the yellow spot."),
        "pickNumbers": _("Pick a number card for it."),
        "pickAbove": _("Pick a card to go above this one."),
        "noSlot": _("That card has no square for a number card."),
        "tookAway": _("The cards that no longer fit below it are gone. Undo brings them back."),
        "copied": _("Copied, with the cards below it. Choose a spot, then Paste."),
        "restored": _("Here are your cards, as you left them."),
        "restarted": _("Back at the start. Undo brings your cards back."),
        "hintLaid": _("The coach's change is on the table. Save it, or Undo."),
        "tooManyCards": _("A bot can have at most %d cards.") % MAX_CARDS,
        "tooManyRows": _("A bot can have at most %d rows.") % MAX_ROWS,
        "notKept": _("This browser won't keep your cards, so copy the text before you leave."),
        "fillGaps": _("Fill every empty spot and number square first."),
        "mendText": _("The text has a mistake. Mend it, or tap Undo, and save again."),
        "working": _("Working out the odds…"),
        "exact": _(
            "Exact, over every start and every coin. The score is your trial against the twelve guards: "
            "a win counts 1, and a draw a third."
        ),
        "estimate": _("An estimate: this bot has too many possible games to count them all."),
        "offline": _("We can't reach the site. Your cards are kept here, so try again in a moment."),
        "loggedOut": _("You were logged out. Your cards are kept: log in, and open this page again."),
    }
