"""Template tags that every page has, with no `{% load %}`."""

from collections.abc import Iterable, Sequence
from typing import Any

import segno
from django import template
from django.http import QueryDict
from django.utils import translation
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from robots.messages import comma
from tablebots.kit.bars import bar, in_a_hundred, seats_and_draw
from tablebots.kit.formats import language_names, ordinal, written_date, written_percent
from tablebots.kit.given_names import built_in_name
from tablebots.kit.icons import icon_svg
from tablebots.kit.portraits import own_look, portrait_svg
from tablebots.kit.sharing import link_to_share
from tablebots.kit.wording import say, worded
from vision.pictures import MAX_BYTES

register = template.Library()
register.filter(worded)
register.filter(say)
register.filter(built_in_name)
register.filter(ordinal)
register.filter("date", written_date, expects_localtime=True)  # In place of Django's.
register.simple_tag(language_names)


@register.filter
def names_of(named: Iterable[Any]) -> SafeString:
    """The names of these rows, as a list in the reader's language."""
    return format_html_join(escape(comma(translation)), "<bdi>{}</bdi>", ((each.name,) for each in named))


@register.simple_tag
def list_comma() -> str:
    """For a list whose items are more than a name."""
    return comma(translation)


@register.simple_tag(takes_context=True)
def in_language(context: template.Context, code: str) -> str:
    """A link to this page in another language."""
    query = context["request"].GET.copy() if "request" in context else QueryDict(mutable=True)
    query["language"] = code
    return f"?{query.urlencode()}"


@register.simple_tag
def icon(name: str) -> SafeString:
    return mark_safe(icon_svg(name))


@register.simple_tag
def portrait(name: str, look: str | None = None) -> SafeString:
    """Give the `look` of anything that has one. Without it, the name is taken for a built-in bot's."""
    return mark_safe(portrait_svg(str(name), "" if look is None else own_look(str(name), look)))


@register.simple_tag
def qr_code(url: str, label: str) -> SafeString:
    drawing = segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return format_html('<span class="qr" role="img" aria-label="{}">{}</span>', label, mark_safe(drawing))


@register.inclusion_tag("site/share.html", takes_context=True)
def share(context: template.RequestContext, path: str, label: str = "") -> dict[str, Any]:
    """A link for another device, a button that copies it, and, given a label for it, its QR code."""
    return {"link": link_to_share(context.request, path), "label": label}


@register.inclusion_tag("site/upload.html")
def upload(
    name: str,
    *,
    label: str = "",
    symbol: str = "file",
    hint: str = "",
    send: str = "",
    at_once: bool = False,
    errors: Sequence[str] = (),
) -> dict[str, Any]:
    """A file field. With a `label` it is one button; with none, it is the big one for photos, with a preview.

    `send` labels a button that sends the form with a progress bar, which `at_once` presses as soon as a file is chosen.
    The view must then redirect when all is well. With no `send`, the file goes with the form's own button.
    """
    given = {"name": name, "label": label, "symbol": symbol, "hint": hint, "send": send, "at_once": at_once}
    return given | {"errors": errors, "most_bytes": MAX_BYTES, "most_megabytes": MAX_BYTES // 2**20}


@register.filter
def percent(chance: float | None, places: int = 1) -> str:
    return "–" if chance is None else written_percent(100 * chance, places)


@register.filter
def whole_percent(chance: float | None) -> str:
    return "–" if chance is None else written_percent(in_a_hundred(chance))


@register.simple_tag
def odds_bar(win: float | None, draw: float | None, live: bool = False) -> SafeString | str:
    """Wins, draws and losses, from left to right. A `live` one is for `showOdds` in odds_bar.js to change."""
    if win is None or draw is None:
        return ""
    chances = {"win": win, "draw": draw, "loss": max(0.0, 1 - win - draw)}
    wording = _("Wins %(win)s, draws %(draw)s, loses %(loss)s")
    label = wording % {kind: percent(chance) for kind, chance in chances.items()}
    return bar(chances.items(), label=label, wording=wording if live else "")


@register.simple_tag
def seats_bar(wins: Sequence[float], draw: float) -> SafeString:
    """Each robot's chance in the colour of its seat, above a list that says the same."""
    return bar(seats_and_draw(wins, draw))


@register.simple_tag
def share_bar(share: float) -> SafeString:
    """One part of a whole, in the `--tint` of its surroundings, beside a figure that says the same."""
    return bar([("part", share)])
