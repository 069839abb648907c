"""Names for bots whose owner didn't type one. Once a bot has it, it is a name like any typed one."""

import random

from django.utils.translation import gettext as _
from django.utils.translation import pgettext


def suggest_name() -> str:
    # Translators: Half of a made-up robot's name, such as "Rusty Toaster". Give about as many funny words, with commas
    # between them. Each must fit every noun of "Bolt, Sprocket, …". They needn't mean what the English ones do.
    kinds = _("Rusty, Turbo, Sneaky, Wobbly, Mighty, Dizzy, Sparky, Captain, Tiny, Cosmic, Jolly, Zippy")
    # Translators: The nouns for those names, with commas between them. Choose nouns that all have one gender.
    things = _("Bolt, Sprocket, Toaster, Widget, Spanner, Gizmo, Magnet, Kettle, Piston, Rivet, Cog")
    kind, thing = (random.choice(words.split(",")).strip() for words in (kinds, things))
    # Translators: The order of the two halves: "Rusty" is a kind, and "Toaster" is a thing.
    return pgettext("made-up name of a robot", "%(kind)s %(thing)s") % {"kind": kind, "thing": thing}
