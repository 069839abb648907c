"""The bar that shows odds. It is an SVG, as the security policy allows no inline style to give a width."""

from collections.abc import Iterable, Sequence

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

_SLACK = 1e-9  # What adding up floats may leave between a certainty and 1.


def in_a_hundred(chance: float) -> int:
    """A whole percentage for a child. It is 0 only for never, and 100 only for always."""
    return min(max(round(100 * chance), int(chance > _SLACK)), 100 - int(chance < 1 - _SLACK))


def bar(parts: Iterable[tuple[str, float]], *, label: str = "", wording: str = "") -> SafeString:
    """Parts, each a class and a share of the width, from left to right. With no label, figures must stand beside it.

    A script that changes the bar makes its new label from `wording`.
    """
    rectangles, start = [], 0.0
    for kind, share in parts:
        rectangles.append(f'<rect class="{kind}" x="{start:.2%}" width="{max(share, 0):.2%}" height="100%"/>')
        start += share
    drawing = mark_safe("".join(rectangles))
    if not label:
        return format_html('<svg class="odds-bar" aria-hidden="true">{}</svg>', drawing)
    extra = format_html(' data-wording="{}"', wording) if wording else ""
    return format_html('<svg class="odds-bar" role="img"{}><title>{}</title>{}</svg>', extra, label, drawing)


def seats_and_draw(wins: Sequence[float], draw: float) -> list[tuple[str, float]]:
    """In a duel the draw lies between the two wins."""
    parts = [(f"seat-{seat}", chance) for seat, chance in enumerate(wins)]
    parts.insert(1 if len(parts) == 2 else len(parts), ("draw", draw))
    return parts
