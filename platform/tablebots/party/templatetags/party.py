from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html, json_script
from django.utils.safestring import SafeString

from tablebots.party.art.sprite import sprite_version
from tablebots.party.models import Player
from tablebots.party.script_data import script_words

register = template.Library()


def _sprite_url() -> str:
    return f"{reverse('party:art')}?v={sprite_version()}"


@register.simple_tag
def art(name: str) -> SafeString:
    return format_html('<svg class="art" aria-hidden="true"><use href="{}#{}"/></svg>', _sprite_url(), name)


@register.simple_tag
def face(player: Player) -> SafeString:
    return format_html('<span class="face {}">{}</span>', player.colour, art(player.picture))


@register.simple_tag
def named_face(player: Player) -> SafeString:
    return format_html('<span class="named-face">{}<bdi>{}</bdi></span>', face(player), player.name)


@register.simple_tag(takes_context=True)
def script_data(context: dict[str, Any]) -> SafeString:
    """The view's `data`, with what every script needs."""
    request = context["request"]
    shared = {"sprite": _sprite_url(), "words": script_words()}
    if request.user.is_authenticated:
        shared |= {"account": str(request.user.public_id)}
    return json_script({**shared, **context.get("data", {})}, "party-data")
