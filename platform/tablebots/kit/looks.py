"""The form on which a player picks a robot's look. `site/look.html` draws it."""

from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tablebots.kit.portraits import CHOICES, EARS, INK, clean_look

ROOKIE = "120000"  # A visitor's, until they pick.


def look_form(look: str) -> dict[str, Any]:
    """Each option is shown on the robot as it stands."""
    colours = [_("Red"), _("Teal"), _("Yellow"), _("Purple"), _("Green"), _("Blue"), _("Pink"), _("Orange")]
    words = {
        "body": (_("Colour"), colours),
        "trim": (_("Second colour"), colours),
        "aerial": (_("On top"), [_("One aerial"), _("Two aerials"), _("Lamp"), _("Propeller"), _("Crown")]),
        "head": (
            # Translators: A part of a robot's face.
            _("Head"),
            [pgettext("shape of a head", "Square"), pgettext("shape of a head", "Round"), _("Dome"), _("Eight sides")],
        ),
        "eyes": (_("Eyes"), [_("Two eyes"), _("Visor"), _("One eye"), _("Big and small"), _("Happy eyes")]),
        # Translators: A noun: a robot's mouth, or one kind of it.
        "mouth": (_("Mouth"), [_("Smile"), _("Teeth"), _("Laugh"), _("Grin")]),
    }
    parts = [
        {
            "name": part,
            "label": words[part][0],
            "options": [(label, f"{look[:place]}{n}{look[place + 1 :]}") for n, label in enumerate(words[part][1])],
        }
        for place, part in enumerate(CHOICES)
    ]
    return {"look": look, "parts": parts, "kit": {"choices": CHOICES, "ears": EARS, "ink": INK}}


def look_from(form: QueryDict) -> str:
    return clean_look("".join(form.get(part) or "?" for part in CHOICES))
