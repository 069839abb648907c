"""Names for bots whose owner didn't type one."""

import random

FIRST = [
    "Rusty",
    "Turbo",
    "Sneaky",
    "Wobbly",
    "Mighty",
    "Dizzy",
    "Sparky",
    "Captain",
    "Tiny",
    "Cosmic",
    "Jolly",
    "Zippy",
]
SECOND = ["Bolt", "Sprocket", "Toaster", "Widget", "Spanner", "Gizmo", "Magnet", "Kettle", "Piston", "Rivet", "Cog"]


def suggest_name() -> str:
    return f"{random.choice(FIRST)} {random.choice(SECOND)}"
