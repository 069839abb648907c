"""What the tournaments' slots on other apps' pages need."""

from datetime import datetime

from django import template
from django.utils.dates import WEEKDAYS
from django.utils.formats import time_format
from django.utils.translation import gettext as _

from leagues.models import League
from leagues.tournaments.models import Schedule, Tournament
from leagues.tournaments.news import News, read_news
from tablebots.accounts.models import User, Viewer
from tablebots.kit.formats import written_date

register = template.Library()


@register.simple_tag
def news_for(user: Viewer) -> News | None:
    return read_news(player=user) if isinstance(user, User) else None


@register.simple_tag
def tournament_to_reveal(league: League, user: Viewer) -> Tournament | None:
    """The latest that has started, if the user may see how it goes."""
    started = league.tournaments.filter(status__in=[Tournament.Status.RUNNING, Tournament.Status.FINISHED])
    latest = started.filter(size__gte=2).order_by("-starts_at").first()
    return latest if latest and latest.shows_results_to(user) else None


@register.simple_tag
def next_event(league: League) -> tuple[datetime, str] | None:
    events = [(cup.starts_at, cup.name) for cup in league.tournaments.filter(status=Tournament.Status.SCHEDULED)]
    events += [(schedule.next_at, schedule.name) for schedule in league.schedules.all() if schedule.next_at]
    return min(events, default=None)


@register.filter
def on_clocks_of(moment: datetime, league: League) -> str:
    return written_date(moment.astimezone(league.zone), "D j M Y, H:i T")


@register.filter
def rhythm(schedule: Schedule) -> str:
    time = time_format(schedule.time, "H:i")
    if schedule.weekday is None:
        return _("Every day at %(time)s") % {"time": time}
    # Translators: The weekday is written as in a calendar: Monday.
    return _("Every %(weekday)s at %(time)s") % {"weekday": WEEKDAYS[schedule.weekday], "time": time}
