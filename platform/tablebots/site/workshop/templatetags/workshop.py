"""The workshop's parts of a version's page."""

from typing import Any

from django import template
from django.template import Context

from tablebots.bots.models import BotVersion
from tablebots.site.workshop.views.coach import panel_context

register = template.Library()


@register.inclusion_tag("workshop/coach/panel.html", takes_context=True)
def coach_panel(context: Context, version: BotVersion) -> dict[str, Any]:
    return panel_context(context["user"], version)
