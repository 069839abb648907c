from django import template
from django.utils import translation
from django.utils.safestring import SafeString, mark_safe

from robots.engine import HOUSE_BOTS, Program
from tablebots.bots.origins import original_of, way_in
from vision.deck import card_svg, program_svg, token_svg

register = template.Library()
register.filter(way_in)
register.simple_tag(original_of)


@register.simple_tag
def tree(program: Program) -> SafeString:
    """The program, laid out in our cards."""
    return mark_safe(program_svg(program, translation))


@register.filter
def as_text(program: Program) -> str:
    return program.to_text(translation)


@register.simple_tag
def top_card(program: Program) -> SafeString:
    return mark_safe(card_svg(program.card, program.numbers, translation))


@register.simple_tag
def house_tree(name: str) -> SafeString:
    return tree(HOUSE_BOTS[name])


@register.simple_tag
def token(seat: int) -> SafeString:
    return mark_safe(token_svg(seat, translation))
