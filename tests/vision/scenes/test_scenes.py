"""The generator is the reader's measure, so check it without the reader."""

from collections import Counter

import cv2
import numpy as np
import pytest

from robots.engine import NUMBER_CARDS, Card
from tests.vision.scenes import DECKS, TABLES, make_scene, random_program
from tests.vision.scenes.pieces import rectangle, through
from vision.geometry import MODULES, strip_pattern

CLEAR = {"light": "even", "blur": "sharp", "module_px": 5, "size": 7}


def grey(scene):
    return cv2.imdecode(np.frombuffer(scene.jpeg, np.uint8), cv2.IMREAD_GRAYSCALE)


def modules_at(image, strip):
    """The pattern in the picture, where the scene says that a strip is."""
    frame = cv2.getPerspectiveTransform(np.float32(rectangle(0, 0, 1, MODULES)), np.float32(strip.corners))
    xs, ys = through(frame, [(0.55, module + 0.5) for module in range(MODULES)]).astype(int).T
    levels = image[ys, xs].astype(int)
    return tuple((levels < (levels.min() + levels.max()) / 2).astype(int))


def pattern_of(card):
    return strip_pattern(card.code if isinstance(card, Card) else (*NUMBER_CARDS, ()).index(card))


def inside(scene, strip):
    return bool(((strip.corners >= 0) & (strip.corners <= grey(scene).shape[::-1])).all())


def cards_of(program):
    return Counter(part for node in program.walk() for part in (node.card, node.numbers) if part)


def test_random_programs_have_the_size_asked_for_and_use_every_card():
    rng = np.random.default_rng(0)
    programs = [random_program(rng, size) for size in range(1, 64)]
    assert [program.size for program in programs] == list(range(1, 64))
    assert sum(map(cards_of, programs), Counter()).keys() == {*Card, *NUMBER_CARDS}


def test_a_seed_and_its_facts_give_the_same_picture_again():
    scene = make_scene(5, deck="ours", module_px=4)
    assert make_scene(5, **scene.facts).jpeg == scene.jpeg != make_scene(6, deck="ours", module_px=4).jpeg


def test_a_misspelt_choice_is_refused():
    with pytest.raises(TypeError, match="tabel"):
        make_scene(0, tabel="wood")


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("table", TABLES)
def test_every_card_of_the_program_shows_where_the_scene_says(deck, table):
    scene = make_scene(7 * DECKS.index(deck) + TABLES.index(table), deck=deck, table=table, **CLEAR)
    image = ~grey(scene) if table == "dark-screen" else grey(scene)
    assert Counter(strip.card for strip in scene.strips) == cards_of(scene.program)
    for strip in scene.strips:
        assert inside(scene, strip)
        assert modules_at(image, strip) == pattern_of(strip.card)


@pytest.mark.parametrize("seed", range(4))
def test_the_smallest_strip_has_three_pixels_per_module_even_in_a_large_layout(seed):
    scene = make_scene(seed, deck="ours", size=63)
    assert min(np.linalg.norm(strip.corners[3] - strip.corners[0]) for strip in scene.strips) > 3 * MODULES - 0.01


@pytest.mark.parametrize("seed", range(4))
class TestFaults:
    def scene(self, seed, fault):
        return make_scene(seed, fault=fault, deck="ours", **CLEAR)

    def test_a_wiped_bar_leaves_another_valid_strip(self, seed):
        scene = self.scene(seed, "wiped-bar")
        seen = modules_at(grey(scene), scene.culprit)
        assert seen in map(strip_pattern, range(16))
        assert sum(seen) == sum(pattern_of(scene.culprit.card)) - 1

    def test_a_finger_hides_a_strip(self, seed):
        scene = self.scene(seed, "finger")
        assert modules_at(grey(scene), scene.culprit) != pattern_of(scene.culprit.card)

    def test_a_crop_cuts_the_bottom_row(self, seed):
        scene = self.scene(seed, "cropped")
        assert not inside(scene, scene.culprit)
        assert inside(scene, scene.strips[0])

    def test_an_upside_down_card_points_against_the_others(self, seed):
        scene = self.scene(seed, "upside-down")
        downs = [strip.corners[3] - strip.corners[0] for strip in (scene.culprit, *scene.strips)]
        assert np.dot(downs[0], np.mean(downs[1:], axis=0)) < 0

    @pytest.mark.parametrize(
        ("fault", "lost", "gained"),
        [
            ("missing-card", {1, 2}, {0}),
            ("missing-number", {1}, {0}),
            ("extra-card", {0}, {1}),
            ("stray-number", {0}, {1}),
            ("blank-number", {1}, {1}),
            ("two-bots", {0}, range(3, 19)),
        ],
    )
    def test_the_table_holds_other_cards_than_the_program(self, seed, fault, lost, gained):
        scene = self.scene(seed, fault)
        laid, meant = Counter(strip.card for strip in scene.strips), cards_of(scene.program)
        assert (meant - laid).total() in lost
        assert (laid - meant).total() in gained
        assert all(modules_at(grey(scene), strip) == pattern_of(strip.card) for strip in scene.strips)
