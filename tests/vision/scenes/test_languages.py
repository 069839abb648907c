import pytest

from robots import languages
from tests.vision.scenes import make_scene
from tests.vision.scenes.programs import every_card
from vision.reader import read_photo

CLEAR = {"deck": "ours", "light": "even", "blur": "sharp", "module_px": 5, "clutter": ()}


def test_a_language_changes_the_captions_and_nothing_else_of_a_scene():
    english, german = (make_scene(3, size=5, languages=(code,), **CLEAR) for code in (languages.SOURCE, "de"))
    assert make_scene(3, size=5, **CLEAR).jpeg == english.jpeg != german.jpeg
    assert [strip.corners.tolist() for strip in english.strips] == [strip.corners.tolist() for strip in german.strips]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_cards_of_all_languages_mix_on_one_table(seed):
    scene = make_scene(seed, program=every_card()[seed], languages=tuple(languages.codes()), **CLEAR)
    reading = read_photo(scene.jpeg)
    assert (reading.status, reading.program) == ("ok", scene.program), scene.facts
