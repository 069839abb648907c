from typing import Any

from django import template
from django.db.models import F

from leagues.access import home_league
from leagues.ladder import rivals
from leagues.ladder.tables import table_of, with_places
from leagues.models import OPEN_SLUG, SUMMIT_SLUG, Entry, League
from leagues.offers import Offer, next_offer, offers_for_version
from leagues.weights import WEIGHT_NAMES
from robots.engine import GUARDS, Odds, Weight
from tablebots.accounts.models import User, Viewer
from tablebots.bots.models import Bot, BotVersion

register = template.Library()

TOP_OF_LADDER = 5


@register.filter
def organises(user: Viewer, league: League) -> bool:
    return league.is_organiser(user)


@register.filter
def shade(odds: Odds) -> str:
    """The class of a cell in the grid, by how far ahead the row's bot is."""
    lead = odds.wins[0] - odds.wins[1]
    if abs(lead) < 0.1:
        return "level"
    return f"{'far-' if abs(lead) > 0.5 else ''}{'ahead' if lead > 0 else 'behind'}"


@register.simple_tag
def version_offers(version: BotVersion, player: User) -> dict[str, Any]:
    offers: list[Offer] = offers_for_version(version, player)
    return {"offers": offers, "next": next_offer(offers), "waiting": any(offer.is_waiting for offer in offers)}


@register.simple_tag(takes_context=True)
def best_entry(context: template.Context, bot: Bot) -> Entry | None:
    """Its entry in The Summit, or else its best. The whole list of the viewer's bots is fetched at once."""
    request = context["request"]
    if not hasattr(request, "best_entries"):
        entries = Entry.objects.owned_by(request.user).select_related("league", "standing")
        numbered = entries.best_first().annotate(version_number=F("version__number"))
        preferred = sorted(with_places(numbered), key=lambda entry: entry.league.slug != SUMMIT_SLUG)
        request.best_entries = {entry.bot_id: entry for entry in reversed(preferred)}
    best: Entry | None = request.best_entries.get(bot.pk)
    return best


@register.simple_tag
def top_of_ladder(user: Viewer) -> dict[str, Any]:
    league = home_league(user)
    table = table_of(league) if league else []
    open_league = League.objects.visible_to(user).filter(slug=OPEN_SLUG).first()
    return {"league": league, "rows": rivals.marked(table[:TOP_OF_LADDER], table), "open_league": open_league}


@register.simple_tag
def guard_names() -> list[str]:
    return list(GUARDS)


@register.filter
def weight_name(weight: str) -> str:
    return str(WEIGHT_NAMES[Weight(weight)])


@register.filter
def weight_query(weight: str) -> str:
    """What an address needs to show the table of a weight."""
    return f"?weight={weight}" if weight in (Weight.LIGHT, Weight.MIDDLE) else ""


@register.inclusion_tag("leagues/weights.html", takes_context=True)
def weight_tabs(context: template.RequestContext, current: Weight) -> dict[str, Any]:
    return {"weights": list(Weight), "current": current, "path": context.request.path}
