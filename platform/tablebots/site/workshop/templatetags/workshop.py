"""The workshop's parts of a version's page."""

from typing import Any

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tablebots.bots.models import BotVersion
from tablebots.site.workshop.views.coach import panel_context

register = template.Library()


@register.inclusion_tag("workshop/coach/panel.html", takes_context=True)
def coach_panel(context: Context, version: BotVersion) -> dict[str, Any]:
    return panel_context(context["user"], version)


@register.simple_tag
def meter(win: float, loss: float = 0) -> SafeString:
    """A bar that is green from the left and red from the right, beside figures that say the same."""
    return format_html(
        '<svg class="meter" viewBox="0 0 100 1" preserveAspectRatio="none" aria-hidden="true">'
        '<rect class="win" width="{}" height="1"/><rect class="loss" x="{}" width="{}" height="1"/></svg>',
        *(f"{100 * share:.1f}" for share in (win, 1 - loss, loss)),
    )
