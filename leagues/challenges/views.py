from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Exists, OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from leagues.access import name_known_to
from leagues.challenges import access, links, services, sides
from leagues.challenges.models import Answer, Challenge
from leagues.challenges.winners import named, winning_answers
from robots.engine import HOUSE_BOTS, play
from tablebots.accounts.metering import charged
from tablebots.accounts.visitors import maker_of, signed_in, spender
from tablebots.bots.access import own_bot, own_version
from tablebots.bots.models import Bot, BotVersion
from tablebots.bots.services import program_from
from tablebots.kit.given_names import built_in_name
from tablebots.kit.paging import page_of
from tablebots.kit.rows import uuid_or_none

SPARRING_PARTNER = "wall-walker"
ROWS_A_PAGE = 20


@require_safe
@login_required
def overview(request: HttpRequest) -> HttpResponse:
    """The player's own challenges, and those that they have answered."""
    player = signed_in(request)
    own = Challenge.objects.visible_to(player).owned_by(player)
    given = Answer.objects.given_by(maker_of(request))
    best = given.filter(challenge=OuterRef("challenge")).best_first().values("pk")[:1]
    answered = given.visible_to(maker_of(request)).filter(pk=Subquery(best)).exclude(challenge__in=own)
    newest = sorted(own.order_by("-created_at"), key=lambda challenge: challenge.ended_at is not None)
    context = {
        "own": [(challenge, len(winning_answers(challenge))) for challenge in newest],
        "page": page_of(request, answered.order_by("-created_at"), size=ROWS_A_PAGE),
    }
    return render(request, "challenges/overview.html", context)


@require_POST
@login_required
def start(request: HttpRequest, id: UUID) -> HttpResponse:
    return redirect(services.start_challenge(version=own_version(request, id), owner=signed_in(request)))


@require_safe
def challenge(request: HttpRequest, id: UUID) -> HttpResponse:
    challenge, maker = access.visible_challenge(request, id), maker_of(request)
    if challenge.owner == request.user:
        page = page_of(request, winning_answers(challenge), size=ROWS_A_PAGE)
        context: dict[str, Any] = {"challenge": challenge, "page": page, "winners": named(page, owner=challenge.owner)}
        return render(request, "challenges/own.html", context)
    seats = [
        sides.defender(challenge, maker),
        sides.Side(built_in_name(SPARRING_PARTNER), HOUSE_BOTS[SPARRING_PARTNER], False),
    ]
    context = {
        **_ways_to_answer(request, challenge),
        "owner_name": name_known_to(request.user, challenge.owner),
        "winner_count": len(winning_answers(challenge)),
        "answers": challenge.answers.given_by(maker).best_first().select_related("bot"),
        "seats": seats,
        "watch_url": links.simulator_url([challenge.ticket, SPARRING_PARTNER]),
    }
    with charged(spender(request)):
        game = play([seat.program for seat in seats])
        return render(request, "challenges/challenge.html", context | {"game": game})


@require_POST
@login_required
def end(request: HttpRequest, id: UUID) -> HttpResponse:
    challenge = services.end_challenge(challenge=access.own_challenge(request, id))
    messages.success(request, _("The challenge has ended, and its link no longer works."))
    return redirect(challenge)


@require_POST
def send_answer(request: HttpRequest, id: UUID) -> HttpResponse:
    """The cards of `program`, or else those that `bot` has now."""
    challenge, given = access.visible_challenge(request, id), request.POST
    bot = own_bot(request, uuid_or_none(given["bot"])) if given.get("bot") else None
    saved = bot.current_version if bot and "program" not in given else None
    program = saved.program if saved else program_from(given.get("program", ""))
    maker, who = maker_of(request, making=True), spender(request)
    return redirect(services.answer_challenge(challenge=challenge, maker=maker, program=program, bot=bot, who=who))


@require_safe
def answer(request: HttpRequest, id: UUID) -> HttpResponse:
    answer, maker = access.visible_answer(request, id), maker_of(request)
    challenge = answer.challenge
    seats = [sides.attacker(answer, maker), sides.defender(challenge, maker)]
    tickets = [answer.ticket, challenge.ticket]
    context = {
        **_ways_to_answer(request, challenge),
        "answer": answer,
        "seats": seats,
        "mine": seats[0].shown,
        "owner_name": name_known_to(request.user, challenge.owner),
        "edit_url": links.editor_url(challenge, answer=answer.pk),
        "has_name": named([answer], owner=challenge.owner)[0].player_name is not None,
        "new_url": links.simulator_url(tickets),
        "lose_url": links.simulator_url(tickets, find="lose", seat=0),
    }
    with charged(spender(request)):
        game = play([seat.program for seat in seats], seed=answer.seed)
        return render(request, "challenges/answer.html", context | {"game": game})


@require_POST
@login_required
def remove_winner(request: HttpRequest, id: UUID) -> HttpResponse:
    answer = access.winning_answer(request, id)
    services.remove_winner(answer=answer)
    return redirect(answer.challenge)


def _ways_to_answer(request: HttpRequest, challenge: Challenge) -> dict[str, Any]:
    working = BotVersion.objects.filter(bot=OuterRef("pk"), status=BotVersion.Status.OK)
    return {
        "challenge": challenge,
        "build_url": links.editor_url(challenge),
        "photo_url": links.photo_url(challenge),
        "bots": Bot.objects.visible_to(request.user).filter(Exists(working)).order_by("-created_at"),
    }
