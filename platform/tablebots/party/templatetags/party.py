from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html, json_script
from django.utils.safestring import SafeString

from tablebots.accounts.models import User
from tablebots.party.art.sprite import sprite_url
from tablebots.party.models import Player
from tablebots.party.offline import in_this_language
from tablebots.party.script_data import script_words

register = template.Library()


@register.simple_tag
def art(name: str) -> SafeString:
    return format_html('<svg class="art" aria-hidden="true"><use href="{}#{}"/></svg>', sprite_url(), name)


@register.simple_tag
def face(player: Player) -> SafeString:
    return format_html('<span class="face {}">{}</span>', player.colour, art(player.picture))


@register.simple_tag
def named_face(player: Player) -> SafeString:
    return format_html('<span class="named-face">{}<bdi>{}</bdi></span>', face(player), player.name)


@register.simple_tag(takes_context=True)
def script_data(context: dict[str, Any]) -> SafeString:
    """The view's `data`, with what every script needs."""
    shared: dict[str, Any] = {"sprite": sprite_url(), "words": script_words()}
    shared |= {"worker": in_this_language("party:worker"), "pad": reverse("party:pad")}
    if isinstance(user := context.get("user"), User):
        shared["account"] = str(user.public_id)
    return json_script({**shared, **context.get("data", {})}, "party-data")
