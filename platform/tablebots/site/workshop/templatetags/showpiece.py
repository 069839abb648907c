from typing import Any

from django import template

from robots.engine import GUARDS, play
from tablebots.kit.given_names import built_in_name
from tablebots.kit.story import Seat, story

register = template.Library()

# A game that is short, and has a shot in its first turns.
FIGHTERS, SEED = ("crab", "boxer", "warden"), 82


@register.inclusion_tag("workshop/replay/showpiece.html")
def showpiece() -> dict[str, Any]:
    """A fight that plays over and over, for the home page."""
    seats = [Seat(built_in_name(name), GUARDS[name]) for name in FIGHTERS]
    return {"robots": len(seats), "story": story(seats, play([seat.program for seat in seats], seed=SEED))}
