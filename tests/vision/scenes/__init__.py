"""Seeded photos of random bots, for testing the reader.

scene = make_scene(7)                        # the seed chooses whatever is not given
scene = make_scene(7, fault="finger", deck="ours", handheld=True)
scene.verdict(reading.status, reading.program)   # "right", "asked" or "wrong"
"""

from tests.vision.scenes.faults import DAMAGES, MISTAKES
from tests.vision.scenes.programs import random_program
from tests.vision.scenes.scene import (
    DECKS,
    KINDS,
    Scene,
    classroom_kind,
    classroom_scene,
    damaged_scene,
    make_scene,
    print_test_scenes,
)
from tests.vision.scenes.tables import TABLES

__all__ = [
    "DAMAGES",
    "DECKS",
    "KINDS",
    "MISTAKES",
    "TABLES",
    "Scene",
    "classroom_kind",
    "classroom_scene",
    "damaged_scene",
    "make_scene",
    "print_test_scenes",
    "random_program",
]
