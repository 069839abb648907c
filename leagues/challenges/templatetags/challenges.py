"""The challenges' parts of other apps' pages."""

from datetime import timedelta

from django import template
from django.utils import timezone

from leagues.challenges.models import Answer, Challenge
from leagues.challenges.winners import Winner, named, winning_answers
from tablebots.accounts.models import User
from tablebots.bots.models import Bot

register = template.Library()

NEWS_LIFE = timedelta(days=3)
NEWS_SHOWN = 3


@register.simple_tag
def open_challenges(bot: Bot) -> list[tuple[Challenge, int]]:
    """Of every version, so that no link is forgotten. Each comes with how many people have beaten it."""
    running = Challenge.objects.open().filter(version__bot=bot).select_related("version__bot__owner")
    return [(challenge, len(winning_answers(challenge))) for challenge in running.order_by("-version__number")]


@register.simple_tag
def recent_winners(owner: User) -> list[Winner]:
    recent = Answer.objects.that_beat(owner).filter(created_at__gt=timezone.now() - NEWS_LIFE, challenge__ended_at=None)
    latest: dict[object, Answer] = {}
    for answer in recent.select_related("challenge__version__bot").order_by("-created_at")[: 10 * NEWS_SHOWN]:
        latest.setdefault((answer.challenge_id, answer.owner_id, answer.visitor_id), answer)
    return named(list(latest.values())[:NEWS_SHOWN], owner=owner)
