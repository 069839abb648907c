"""A ladder's row and its parts. They are drawn here, as a template takes a millisecond for each of a page's fifty."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leagues.models import FinalStanding, Standing
from leagues.weights import WEIGHT_NAMES
from robots.engine import Weight
from tablebots.kit.tags import icon, odds_bar, percent, portrait

register = template.Library()

_CELLS = (
    '<td class="rank"><span class="place place-{rank}">{rank}</span> {movement}</td>'
    '<th scope="row"><div class="named">{face}<div>{name} <small><bdi>{player}</bdi>{cards}</small> {leader} {badge}'
    "</div></div></th>"
    '<td class="result"><div><b>{score}</b>{bar}</div></td>'
)


@register.simple_tag
def score_figure(score: float | None, exact: bool) -> str:
    return percent(score) if exact else format_html('<abbr title="{}">≈</abbr>{}', _("An estimate"), percent(score))


@register.simple_tag
def card_count(cards: int) -> str:
    return ngettext("%(cards)s card", "%(cards)s cards", cards) % {"cards": cards}


@register.simple_tag
def leader_badge() -> SafeString:
    # Translators: A bot that holds a seat under summit scoring. It isn't simply the one in first place.
    return format_html('<span class="badge leader">{} {}</span>', icon("crown"), _("Leader"))


@register.simple_tag
def movement_of(row: Standing) -> str:
    if not row.movement:
        return ""
    places = abs(row.movement)
    if row.movement > 0:
        # Translators: Read aloud for an arrow: the bot has climbed this many places.
        way, arrow, label = "up", "▲", ngettext("up %(places)s", "up %(places)s", places)
    else:
        # Translators: Read aloud for an arrow: the bot has dropped this many places.
        way, arrow, label = "down", "▼", ngettext("down %(places)s", "down %(places)s", places)
    return format_html(
        '<span class="moved {}" role="img" aria-label="{}">{}{}</span>', way, label % {"places": places}, arrow, places
    )


@register.simple_tag
def ladder_cells(row: Standing) -> SafeString:
    name = format_html('<a href="{}"><bdi>{}</bdi></a>', row.entry.get_absolute_url(), row.bot_name)
    badge = ""
    if row.beats_rank:
        # Translators: A badge: this bot beats the one with that rank.
        badge = format_html('<span class="badge ok">{}</span>', _("Beats no. %(rank)s") % {"rank": row.beats_rank})
    return _cells(row, name=name, movement=movement_of(row), badge=badge)


@register.simple_tag
def final_cells(row: FinalStanding, trophies: bool, weight: str) -> SafeString:
    """A closed season's row. If its table had `trophies`, they may be those of a `weight`."""
    badge = ""
    if trophies and (place := row.trophy_place):
        badge = format_html(
            '<span class="badge place-{}">{} {} {}</span>',
            place,
            icon("trophy"),
            _("Place %(place)s") % {"place": place},
            format_html('<span class="wide-only">· {}</span>', WEIGHT_NAMES[Weight(weight)]) if weight else "",
        )
    return _cells(row, name=format_html("<b><bdi>{}</bdi></b>", row.bot_name), movement="", badge=badge)


def _cells(row: Standing | FinalStanding, *, name: str, movement: str, badge: str) -> SafeString:
    return format_html(
        _CELLS,
        rank=row.rank,
        movement=movement,
        face=portrait(row.bot_name, row.look),
        name=name,
        player=row.player_name,
        cards=format_html(' · <span class="cards">{}</span>', card_count(row.cards)) if row.cards else "",
        leader=leader_badge() if row.leader else "",
        badge=badge,
        score=score_figure(row.score, row.exact),
        bar=odds_bar(row.win, row.draw),
    )
