from django import template

from leagues.models import League
from tablebots.accounts.models import Viewer

register = template.Library()


@register.filter
def organises(user: Viewer, league: League) -> bool:
    return league.is_organiser(user)
