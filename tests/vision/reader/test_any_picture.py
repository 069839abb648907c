"""Any picture gets a reading: real photos, generated scenes, and things that are no bot at all."""

import json
import runpy

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from robots.engine import ACTIONS, Program
from tests.needs import shared
from tests.vision.reader.tabletop import Tabletop, codes, encoded, small_bot
from tests.vision.scenes import DAMAGES, DECKS, MISTAKES, TABLES, make_scene
from vision.reader import read_photo

PHOTOS = ("wall-walker.jpg", "dodger.jpg", "duelist.jpg", "screenshot.jpg")


def expected(name):
    return json.loads(shared("photos/expected.json").read_text())[name]


def scene_verdict(seed, **choices):
    scene = make_scene(seed, **choices)
    reading = read_photo(scene.jpeg)
    return scene.verdict(reading.status, reading.program), codes(reading)


@pytest.mark.parametrize("name", PHOTOS)
def test_a_real_photo_is_read_right(name):
    reading = read_photo(shared(f"photos/{name}"))
    assert reading.to_json() == {"status": "ok", "program": expected(name)["program"], "problems": []}


def test_a_deck_with_other_bars_is_rejected():
    reading = read_photo(shared("photos/other-deck.jpg"))
    assert (reading.status, reading.program, codes(reading)) == ("rejected", None, ["no-cards"])


@pytest.mark.slow
@pytest.mark.parametrize("name", PHOTOS)
def test_the_hardest_retakes_are_read_right(name, tmp_path):
    retakes = runpy.run_path(str(shared("tools/retake.py")))["retakes"]
    kinds = {"mirrored", "tilted", "small", "shadow", "soft-focus", "bright", "chat-app"}
    sample, rng = expected(name), np.random.default_rng(1)
    for _, path in retakes(shared(f"photos/{name}"), sample["module_px"], rng, tmp_path, kinds):
        assert read_photo(path).to_json() == {"status": "ok", "program": sample["program"], "problems": []}, path.name


@pytest.mark.slow
@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("table", TABLES)
def test_either_deck_is_read_on_any_table(table, deck):
    seed = 2 * (3 * TABLES.index(table) + DECKS.index(deck))
    assert scene_verdict(seed, table=table, deck=deck, size=9) == ("right", [])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 25, 2))
def test_a_hand_held_scene_is_read_right(seed):
    assert scene_verdict(seed) == ("right", [])


@pytest.mark.slow
def test_63_cards_are_read_right():
    assert scene_verdict(5, size=63, deck="ours") == ("right", [])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("fault", DAMAGES)
def test_damage_never_gives_another_bot_without_a_word(fault, seed):
    assert scene_verdict(seed, fault=fault, size=7)[0] != "wrong"


@pytest.mark.slow
@pytest.mark.parametrize("fault", MISTAKES)
def test_a_mistake_in_an_untidy_scene_is_named(fault):
    assert scene_verdict(3, fault=fault, size=7, deck="ours") == ("asked", [fault])


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("quarter_turns", range(4))
def test_a_bot_of_symmetric_codes_is_read_whichever_way_the_picture_lies(quarter_turns, mirrored):
    table = Tabletop(grey=230)
    for label, x, y in (("enemy 1", 80, 15), ("forward", 70, 55), ("turn-right", 105, 55)):
        table.lay(label, x, y, classic=True)
    pixels = np.rot90(table.pixels[:, ::-1] if mirrored else table.pixels, quarter_turns)
    reading = read_photo(encoded(pixels))
    assert (reading.status, reading.program) == ("ok", Program.from_text("enemy 1\n yes: forward\n no: turn-right"))


@pytest.mark.parametrize("card", ACTIONS)
def test_one_action_card_is_a_bot(card):
    reading = Tabletop(70, 60).lay(card, 20, 15).read()
    assert (reading.status, reading.program) == ("ok", Program(card))


def test_a_dark_mode_screenshot_is_read():
    table = small_bot(grey=230)
    assert read_photo(encoded(255 - table.pixels)).to_json() == table.read().to_json()


def _no_bots():
    rng = np.random.default_rng(0)
    y, x = np.mgrid[:300, :400]
    page = np.full((300, 400), 240, np.uint8)
    for line in range(14):
        cv2.putText(page, "II II  H =E= 11 0 11 ILL illicit", (5, 20 + 20 * line), cv2.FONT_HERSHEY_SIMPLEX, 0.7, 0, 2)
    prose = Image.new("L", (700, 500), 250)
    sentence = "each bot sees the nearest robot ahead and steps aside once a shot comes close"
    lines = "\n".join(" ".join(rng.choice(sentence.split(), 22)) for _ in range(24))
    ImageDraw.Draw(prose).text((5, 5), lines, font_size=16, spacing=5)
    chart = np.full((300, 400), 250, np.uint8)
    for top in (60, 84, 180, 204):
        cv2.rectangle(chart, (60, top), (92, top + 9), 180, -1)
    cv2.polylines(chart, [np.array([(110, 170), (150, 110), (190, 150), (230, 90)])], False, 200, 2)
    return {
        "prose": np.asarray(prose),
        "chart": chart,
        "white": np.full((300, 400), 255),
        "noise": cv2.GaussianBlur(rng.integers(0, 256, (300, 400), np.uint8), (0, 0), 1.5) // 2 * 4,
        "checks": (x // 5 + y // 5) % 2 * 255,
        "bar code": np.repeat(rng.integers(0, 2, 100), 4)[x] * 255,
        "text": page,
        "one pixel": np.full((1, 1), 200),
        "one line": rng.integers(0, 256, (1, 900)),
        "one column": rng.integers(0, 256, (900, 2)),
    }


@pytest.mark.parametrize("name", _no_bots())
def test_a_picture_without_cards_is_rejected_with_a_reason(name):
    reading = read_photo(encoded(_no_bots()[name].astype(np.uint8), "PNG"))
    assert (reading.status, reading.cards, codes(reading)[-1]) == ("rejected", (), "no-cards")


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@given(st.data())
def test_a_mutated_or_truncated_file_gets_a_reading(kind, data):
    file = bytearray(encoded(Tabletop(80, 85).lay("set 2", 6, 5).lay("rest", 20, 45).pixels, kind))
    for _ in range(data.draw(st.integers(0, 4))):
        file[data.draw(st.integers(0, len(file) - 1))] = data.draw(st.integers(0, 255))
    reading = read_photo(bytes(file[: data.draw(st.none() | st.integers(0, len(file)))]))
    assert (reading.status == "ok") == (not reading.problems)
    assert (reading.status == "rejected") == (reading.program is None)


@pytest.mark.parametrize("seed", [4, 7, 17])
def test_a_lone_classic_arrow_is_not_taken_for_a_mirrored_coin(seed):
    plain = {"deck": "classic", "table": "wood", "light": "even", "blur": "sharp", "mirrored": False, "clutter": ()}
    assert scene_verdict(seed, program=Program.from_text("step-left"), **plain) == ("right", [])
