"""Fetching a challenge or an answer for a request. What the caller may not see is a 404."""

from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from leagues.challenges.models import Answer, Challenge
from tablebots.accounts.visitors import maker_of
from tablebots.kit.refusals import Refusal


def visible_challenge(request: HttpRequest, id: UUID | None) -> Challenge:
    if challenge := Challenge.objects.visible_to(request.user).filter(pk__in=[id]).first():
        return challenge
    raise _unseen(request)


def own_challenge(request: HttpRequest, id: UUID) -> Challenge:
    """A 403 for someone who only has the link."""
    challenge = visible_challenge(request, id)
    if challenge.owner != request.user:
        raise Refusal(_("Only this challenge's owner can do that."), code="not-owner", status=403)
    return challenge


def visible_answer(request: HttpRequest, id: UUID | None) -> Answer:
    if answer := Answer.objects.visible_to(maker_of(request)).filter(pk__in=[id]).first():
        return answer
    message = _("This answer is someone else's, or is no longer kept, or its challenge has ended.")
    raise Refusal(message, code="not-found", status=404)


def own_answer(request: HttpRequest, id: UUID | None) -> Answer:
    """The caller's cards stay theirs after the challenge has ended."""
    return get_object_or_404(Answer.objects.given_by(maker_of(request)), pk=id)


def winning_answer(request: HttpRequest, id: UUID) -> Answer:
    """One that beat a challenge of the caller's."""
    return get_object_or_404(Answer.objects.that_beat(request.user), pk=id)


def _unseen(request: HttpRequest) -> Refusal:
    """The words depend only on who asks, so that they give nothing away."""
    if not request.user.is_authenticated:
        message = _("This challenge has ended, or it is for one class only. If you are in that class, log in first.")
    elif request.user.is_pupil:
        message = _("This challenge has ended, or it comes from outside your class.")
    else:
        message = _("This challenge has ended, or it is for one class only.")
    return Refusal(message, code="not-found", status=404)
