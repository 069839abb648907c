"""Takes a bot from the editor, or from a photo, to the challenge that it was made for."""

from uuid import UUID

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from leagues.challenges.access import visible_challenge
from tablebots.accounts.returning import sending_page
from tablebots.bots.models import Bot
from tablebots.kit.rows import uuid_or_none
from tablebots.site.workshop.lineups import fighter
from tablebots.site.workshop.models import Draft


@require_safe
def challenger(request: HttpRequest, id: UUID) -> HttpResponse:
    """An answer tells the challenge's owner who sent it, so a link from elsewhere waits for a press."""
    challenge, ticket = visible_challenge(request, id), request.GET.get("bot", "")
    if not (own := fighter(request, ticket)).mine:
        raise Http404
    row = uuid_or_none(ticket.split(".")[1])
    began_as = Q(versions__in=[row]) | Q(pk__in=Draft.objects.filter(pk__in=[row]).values("bot"))
    context = {
        "challenge": challenge,
        "program": own.program,
        "bot": Bot.objects.visible_to(request.user).filter(began_as).first(),
        "at_once": bool(sending_page(request)),
    }
    return render(request, "challenges/ready.html", context)
