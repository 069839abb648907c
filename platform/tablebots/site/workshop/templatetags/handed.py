from django import template
from django.utils.html import json_script

from tablebots.accounts.visitors import maker_of
from tablebots.bots.models import BotVersion
from tablebots.kit.rows import uuid_or_none
from tablebots.site.workshop.models import Draft

register = template.Library()


@register.simple_tag(takes_context=True)
def handed_cards(context: template.RequestContext) -> str:
    """For a page that sent someone to take a photo, with itself as `back`: the draft of theirs that came back."""
    id = uuid_or_none(context.request.GET.get("bot", "").removeprefix("d."))
    draft = Draft.objects.visible_to(maker_of(context.request)).exclude(digest="").filter(pk__in=[id]).first()
    cards = draft and {"program": draft.program_json, "photographed": draft.source == BotVersion.Source.PHOTO}
    return json_script(cards, "handed-cards")
