"""A robot's face for every name, put together from a few parts. The guards have faces of their own.

A *look* says which parts, with one digit for each of `CHOICES`.
"""

import hashlib
import re

from django.utils.translation import gettext as _

from tablebots.kit.guard_faces import GUARD_FACES
from tablebots.kit.refusals import Refusal

INK = "#20233a"
COLOURS = ["#f2694a", "#27b3b5", "#ffc233", "#9b80f2", "#54c17a", "#5da2f5", "#f58bbd", "#f79a3e"]
AERIALS = [
    '<path d="M32 17V9"/><circle cx="32" cy="7" r="4" fill="{trim}"/>',
    '<path d="M24 17 19 8M40 17l5-9"/><circle cx="18" cy="7" r="3.5" fill="{trim}"/>'
    '<circle cx="46" cy="7" r="3.5" fill="{trim}"/>',
    '<path d="M23 18v-3a9 9 0 0 1 18 0v3z" fill="{trim}"/>',
    '<path d="M32 17V7"/><path d="M32 7 20 4v7zm0 0 12-3v7z" fill="{trim}"/>',
    '<path d="m20 18 1-11 6 5 5-8 5 8 6-5 1 11z" fill="{trim}"/>',
]
EARS = '<rect x="3" y="30" width="58" height="14" rx="4" fill="{trim}"/>'
HEADS = [
    '<rect x="9" y="16" width="46" height="43" rx="9" fill="{body}"/>',
    '<rect x="9" y="16" width="46" height="43" rx="20" fill="{body}"/>',
    '<path d="M9 38a23 22 0 0 1 46 0v16a5 5 0 0 1-5 5H14a5 5 0 0 1-5-5z" fill="{body}"/>',
    '<path d="M19 16h26l10 10v23L45 59H19L9 49V26z" fill="{body}"/>',
]
EYES = [
    '<circle cx="23" cy="33" r="6.5" fill="#fff"/><circle cx="41" cy="33" r="6.5" fill="#fff"/>'
    '<path d="M24 33h0M40 33h0" stroke-width="6"/>',
    '<rect x="16" y="27" width="32" height="12" rx="6" fill="{ink}"/>'
    '<path d="M25 33h0M39 33h0" stroke="#8ff" stroke-width="6"/>',
    '<circle cx="32" cy="32" r="9" fill="#fff"/><path d="M33 32h0" stroke-width="8"/>',
    '<circle cx="24" cy="32" r="8" fill="#fff"/><circle cx="42" cy="34" r="5" fill="#fff"/>'
    '<path d="M25 32h0M42 34h0" stroke-width="5.5"/>',
    '<path d="M19 35q5-8 10 0M35 35q5-8 10 0"/>',
]
MOUTHS = [
    '<path d="M24 47q8 7 16 0"/>',
    '<rect x="21" y="45" width="22" height="8" rx="3" fill="#fff"/><path d="M28.5 45v8M35.5 45v8" stroke-width="2"/>',
    '<path d="M24 45h16a8 8 0 0 1-16 0z" fill="#fff"/>',
    '<path d="M25 50q10 3 15-4"/>',
]
# Looks are stored, so a list above may grow to ten, but never change its order.
CHOICES = {"body": COLOURS, "trim": COLOURS, "aerial": AERIALS, "head": HEADS, "eyes": EYES, "mouth": MOUTHS}
LOOK_PATTERN = "".join(f"[0-{len(options) - 1}]" for options in CHOICES.values())
PEN = f'fill="none" stroke="{INK}" stroke-width="3" stroke-linecap="round" stroke-linejoin="round"'


def portrait_svg(name: str, look: str = "") -> str:
    """The name only chooses the parts: none of its text is in the drawing."""
    return f'<svg class="portrait" viewBox="0 0 64 64" aria-hidden="true" {PEN}>{face(look or look_for(name))}</svg>'


def look_for(name: str) -> str:
    """How a robot with no look is drawn. A guard's look is its name, which no player can pick."""
    return name if name in GUARD_FACES else _parts_for(name)


def own_look(name: str, look: str) -> str:
    """That of a player, or of their bot. Being named after a guard doesn't give it the guard's face."""
    return look or (_parts_for(name) if name in GUARD_FACES else "")


def _parts_for(name: str) -> str:
    picks = hashlib.sha256(name.encode(errors="replace")).digest()
    body = picks[0] % len(COLOURS)
    trim = (body + 1 + picks[1] % (len(COLOURS) - 1)) % len(COLOURS)
    parts = picks[2] % len(AERIALS), picks[4] % len(HEADS), picks[5] % len(EYES), picks[6] % len(MOUTHS)
    return "".join(map(str, (body, trim, *parts)))


def clean_look(look: str) -> str:
    """An empty one goes back to the name's."""
    if look and not re.fullmatch(LOOK_PATTERN, look):
        raise Refusal(_("There is no such look. Pick one of each part."), code="bad-look", field="look")
    return look


def face(look: str) -> str:
    """Shapes on a 64-unit square, to be drawn with `PEN`."""
    if look in GUARD_FACES:
        return GUARD_FACES[look]
    body, trim, aerial, *rest = (options[int(digit)] for options, digit in zip(CHOICES.values(), look, strict=True))
    return "".join([aerial, EARS, *rest]).format(body=body, trim=trim, ink=INK)
