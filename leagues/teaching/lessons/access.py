"""Anyone may read a lesson. Its answers hold missions' solutions, so they are for the organisers of a class."""

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from leagues.access import organised_league
from leagues.models import League
from leagues.teaching.lessons import LESSONS
from leagues.teaching.lessons.plan import Lesson
from tablebots.kit.refusals import Refusal


def visible_lesson(slug: str) -> Lesson:
    if slug not in LESSONS:
        raise Http404
    return LESSONS[slug]


def class_with_answers(request: HttpRequest, slug: str) -> League:
    """Not any league, as every player can start one."""
    league = organised_league(request, slug)
    if not league.is_class:
        message = _("Answer sheets are for teachers. Add your pupils to this league first, under Class.")
        raise Refusal(message, code="not-a-class", status=409)
    return league
