"""The weights, as the pages name them and choose between their tables."""

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from robots.engine import Weight

WEIGHT_NAMES = {Weight.LIGHT: _("Lightweight"), Weight.MIDDLE: _("Middleweight"), Weight.HEAVY: _("Heavyweight")}


def weight_asked(request: HttpRequest) -> Weight:
    """Junk gives the whole table, as it gives a list's first page."""
    return next((weight for weight in Weight if weight == request.GET.get("weight")), Weight.HEAVY)
