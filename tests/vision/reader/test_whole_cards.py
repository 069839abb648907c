"""Strips that are cut, hollow, banded or hidden, and faces that speak for them."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from robots.engine import Program
from tests.needs import shared
from tests.vision.reader.tabletop import PER_MM, SKIN, Tabletop, codes, encoded, small_bot
from tests.vision.scenes import classroom_scene, make_scene
from vision.pictures import open_picture
from vision.reader import read_photo
from vision.reader.doubts import card_doubts
from vision.reader.pyramid import Pyramid
from vision.reader.search import best_verdict

BOT = Program.from_text("edge 1\n  yes: attack\n  no: forward")
PAPER = 230

CLASSIC = {"deck": "classic"}


def bot(*, classic, **table):
    tabletop = Tabletop(**table)
    for label, x, y in (("edge 1", 80, 15), ("attack", 60, 60), ("forward", 135, 60)):
        tabletop.lay(label, x, y, classic=classic)
    return tabletop


def is_right(reading):
    return (reading.status, reading.program) == ("ok", BOT)


@pytest.mark.parametrize("classic", [False, True])
def test_a_third_of_a_strip_is_enough(classic):
    assert is_right(bot(classic=classic).paint(55, 58, 10.1, 36, 70).read())


@pytest.mark.parametrize("classic", [False, True])
def test_a_photo_of_a_screen_is_read_through_its_moire(classic):
    pixels = bot(classic=classic).pixels
    y, x = np.indices(pixels.shape[:2])
    assert is_right(read_photo(encoded(np.uint8(pixels * (0.8 + 0.2 * np.sin((x + y) / 5))[..., None]))))


@pytest.mark.parametrize("classic", [False, True])
@pytest.mark.parametrize("side", [9, 15])
def test_bars_that_a_scanner_has_hollowed_are_read(classic, side):
    grey = cv2.resize(bot(classic=classic, grey=PAPER).pixels[..., 0], None, fx=2, fy=2)
    page = cv2.adaptiveThreshold(grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, side, 10)
    assert is_right(read_photo(encoded(page, "PNG")))


def test_a_small_card_on_a_dark_mat_on_a_white_table_is_no_hollow():
    table = bot(classic=True, grey=30)
    table.pixels[round(62 * PER_MM) : round(90 * PER_MM), round(145 * PER_MM) : round(165 * PER_MM)] |= 176
    page = cv2.copyMakeBorder(table.pixels, 250, 250, 200, 200, cv2.BORDER_CONSTANT, value=(255, 255, 255))
    assert is_right(read_photo(encoded(page)))


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_hollow_that_opens_onto_the_table_is_still_one_thick_bar(mirrored):
    page = cv2.convertScaleAbs(bot(classic=True, grey=PAPER).paint(58, 72.7, 7.8, 2.1, PAPER).pixels, alpha=1.2)
    assert is_right(read_photo(encoded(page[:, ::-1] if mirrored else page, "PNG")))


def test_a_bar_that_glare_has_wiped_is_made_good_by_the_face():
    assert is_right(dazzle(bot(classic=False), 64, 74.5, 8, 5).read())


@pytest.mark.parametrize("colour", [255, SKIN])
@pytest.mark.parametrize(("x", "y"), [(80, 15), (103, 16), (60, 60)])
def test_our_card_is_found_by_its_face_when_its_strip_is_hidden(x, y, colour):
    assert is_right(bot(classic=False).paint(x, y, 8, 30, colour).read())


def test_the_one_card_that_a_hand_leaves_is_not_taken_for_the_bot():
    table = Tabletop(grey=200).lay("coin", 60, 15).lay("attack", 60, 60, classic=True).lay("rest", 105, 60)
    assert table.paint(55, 5, 15, 95, SKIN).read().status != "ok"


def dazzle(table, x, y, width, height):
    rows, columns = np.indices(table.pixels.shape[:2]) / PER_MM
    glare = np.minimum(1.6 * np.exp(-(((columns - x) / width) ** 2) - ((rows - y) / height) ** 2), 1)[..., None]
    table.pixels = np.uint8(table.pixels + glare * (PAPER - table.pixels.astype(int)))
    return table


@pytest.mark.parametrize("y", [68, 70, 72])
def test_a_classic_strip_that_glare_has_faded_is_never_read_as_another(y):
    reading = dazzle(bot(classic=True), 64, y, 8, 6).read()
    assert reading.status != "ok" or is_right(reading)


def test_glare_that_wipes_a_bar_under_moire_is_noticed_by_the_pale_bars_beside_it():
    pixels = dazzle(bot(classic=True), 64, 74, 7, 4).pixels
    y, x = np.indices(pixels.shape[:2])
    reading = read_photo(encoded(np.uint8(pixels * (0.8 + 0.12 * np.sin((x + y) / 5))[..., None])))
    assert reading.status != "ok" or is_right(reading)


@pytest.mark.parametrize(("misfit", "doubts"), [(0.02, []), (0.13, ["unclear-strip"])])
def test_a_weak_bar_is_forgiven_among_weak_bars_only_if_its_strip_is_clear(misfit, doubts):
    table = Tabletop(260, 150).lay("coin", 80, 5, classic=True).lay("coin", 40, 50, classic=True)
    for name, x, y in (("rest", 150, 50), ("attack", 30, 95), ("forward", 90, 95)):
        table.lay(name, x, y, classic=True)
    pyramid = Pyramid(open_picture(table.file()))
    layout = best_verdict(pyramid).layout
    for card in layout.cards:
        flaws = {"weakest": 0.3, "misfit": misfit} if card.card == "attack" else {"weakest": 0.2}
        card.side = replace(card.side, bars=replace(card.side.bars, **flaws))
    assert [finding.code for finding in card_doubts(pyramid, layout)] == doubts


def test_a_lone_card_is_read_where_stripes_carry_on_from_its_bars():
    table = Tabletop(90, 70, grey=PAPER).lay("rest", 40, 20)
    table.pixels[:, : round(43 * PER_MM)] = table.pixels[:, round(44 * PER_MM), None]
    reading = table.read()
    assert (reading.status, reading.program) == ("ok", Program.from_text("rest"))


def test_a_shops_barcode_above_the_bot_is_no_card():
    table = Tabletop(230, 190).lay("coin", 80, 75).lay("attack", 60, 120).lay("forward", 135, 120)
    table.paint(20, 10, 90, 50, PAPER).paint(25, 20, 30, 2.1, 0).paint(25, 24.2, 30, 2.1, 0).paint(65, 24, 6, 14, 0)
    assert codes(table.read()) == []


def test_faces_are_known_without_their_captions():
    table = bot(classic=False).paint(60, 60, 8, 32, 255).paint(70, 85.5, 22, 5, PAPER)
    cv2.putText(table.pixels, "ANGRIFF", (round(70 * PER_MM), round(90 * PER_MM)), cv2.FONT_HERSHEY_SIMPLEX, 0.4, 0)
    assert is_right(table.read())


@pytest.mark.parametrize("name", ["forward", "step-back", "step-left", "turn-right"])
@pytest.mark.parametrize(("quarter_turns", "strip"), [(2, (160, 60, 8, 32)), (1, (135, 85, 32, 8))])
def test_a_turned_arrow_without_a_strip_is_not_taken_for_another(name, quarter_turns, strip):
    assert small_bot(no=None).lay(name, 135, 60, quarter_turns=quarter_turns).paint(*strip, 255).read().status != "ok"


def test_a_filtered_scan_is_not_told_about_fingers_or_distance():
    grey = cv2.resize(small_bot(no=None).pixels[..., 0], None, fx=2, fy=2)
    page = cv2.adaptiveThreshold(grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, 15, 10)
    assert codes(read_photo(encoded(page, "PNG"))) == ["missing-no"]


@pytest.mark.parametrize("sides", [[(14, 14)], [(14, 14), (14, 28)]])
def test_small_bright_things_are_not_cards_that_are_too_far(sides):
    pixels = np.full((300, 400), 60, np.uint8)
    for at in range(12):
        height, width = sides[at % len(sides)]
        pixels[60 + at // 4 * 50 :, 60 + at % 4 * 60 :][:height, :width] = 220
    assert codes(read_photo(encoded(pixels))) == ["no-cards"]


def test_one_problem_of_each_kind_comes_first():
    table = Tabletop().lay("edge", 80, 5).lay("life", 40, 45).lay("rest", 135, 45, quarter_turns=2)
    table.lay("rest", 30, 85).lay("attack", 80, 85)
    table.lay("2", 190, 45)
    assert codes(table.read()) == ["upside-down", "missing-number", "stray-number", "missing-number"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "choices"),
    [
        pytest.param(120073, {"trouble": "laminated"}, id="glare-makes-a-question-an-action-and-hides-its-branches"),
        pytest.param(120102, {"trouble": "laminated"}, id="glare-lets-a-strip-slip"),
        pytest.param(121302, {"trouble": "laminated"}, id="glare-lets-a-number-cards-strip-slip"),
        pytest.param(120105, {"trouble": "overlapping"}, id="a-small-icon-lies-between-two-cards"),
        pytest.param(120405, {"trouble": "overlapping"}, id="the-card-above-covers-a-part-of-an-icon"),
        pytest.param(121244, {"trouble": "overlapping"}, id="only-its-caption-tells-an-arrow-from-a-turned-one"),
        pytest.param(120620, {"trouble": "striped-ink"}, id="streaks-split-the-bars"),
        pytest.param(120178, {"trouble": "wide-lens"}, id="a-lens-shrinks-a-strip-that-points-at-the-middle"),
        pytest.param(150744, {"trouble": "moire"}, id="coloured-bands-are-no-finger"),
        pytest.param(150610, {"trouble": "scissors"}, id="a-lone-cards-strip-is-cut-narrow"),
        pytest.param(180190, {"trouble": "scissors"}, id="unread-cards-part-a-branch-from-its-bot"),
        pytest.param(180258, {"trouble": "weak-ink"}, id="pale-ink-in-bright-light"),
        pytest.param(150680, {"trouble": "striped-ink"}, id="streaks-fade-the-bars-of-many-cards"),
        pytest.param(180860, {"trouble": "striped-ink"}, id="a-streak-pales-one-bar"),
        pytest.param(150779, {"trouble": "wide-lens"}, id="a-lens-stretches-a-face"),
        pytest.param(180058, {"trouble": "wide-lens"}, id="thin-lines-show-that-a-small-card-is-no-number"),
        pytest.param(150832, {"trouble": "coloured-paper"}, id="uneven-light-is-no-glare"),
        pytest.param(100546, {}, id="a-shadow-on-its-digits-does-not-turn-a-number-card"),
        pytest.param(150042, {}, id="a-classic-arrow-is-not-our-opposite-one-in-a-mirror"),
        pytest.param(160057, {}, id="a-cloth-gives-a-small-crooked-strip"),
        pytest.param(180374, {"trouble": "overlapping"}, id="an-arrow-without-its-tip-is-no-part-of-another"),
        pytest.param(160225, {}, id="a-shadow-ends-along-a-strip"),
        pytest.param(160440, {}, id="a-shadows-corner-ends-beside-a-strip"),
        pytest.param(160612, {}, id="a-notes-letters-outnumber-a-lone-card"),
        pytest.param(160427, {}, id="a-lone-classic-card-merges-with-a-checked-cloth"),
        pytest.param(100348, {}, id="icons-are-judged-afresh-at-a-finer-level"),
        pytest.param(100144, {}, id="a-written-note-lies-above-the-bot"),
        pytest.param(200071, {}, id="glare-pales-some-bars-but-can-have-wiped-none"),
        pytest.param(200116, {}, id="a-pens-rings-lie-above-the-bot"),
        pytest.param(200238, {}, id="a-notes-letters-pass-for-forward-cards"),
        pytest.param(200577, {}, id="stripes-are-no-icon-in-a-mirror"),
        pytest.param(200658, {}, id="bright-light-bleaches-an-icon"),
        pytest.param(202338, {"trouble": "weak-ink"}, id="the-palest-ink-is-deepened-most"),
        pytest.param(202159, {"trouble": "weak-ink"}, id="a-lone-classic-card-is-pale"),
        pytest.param(202309, {"trouble": "weak-ink"}, id="pale-ink-lies-half-in-shadow"),
        pytest.param(202241, {"trouble": "scissors"}, id="noise-in-dim-light-is-no-moire"),
        pytest.param(202984, {"spares": "uncut-sheet"}, id="a-sheet-in-the-middle-is-no-bot"),
        pytest.param(300125, {}, id="a-cloth-beside-a-lone-card-is-no-questions-icon"),
        pytest.param(300196, {}, id="a-tie-between-two-faces-does-not-overrule-a-strip"),
        pytest.param(300075, {}, id="an-arrow-without-a-caption-is-none-of-ours"),
        pytest.param(300026, {}, id="a-shadow-lies-on-one-of-two-cards"),
        pytest.param(300157, {}, id="a-face-vouches-for-a-poor-strip-in-a-close-up"),
        pytest.param(310029, {"size": 1}, id="a-shadow-ends-along-a-lone-strip"),
        pytest.param(300135, {}, id="a-bot-reaches-beyond-the-first-view-from-above"),
        pytest.param(203298, {"trouble": "weak-ink"}, id="two-strips-give-a-poor-scale"),
        pytest.param(302099, {"trouble": "wide-lens"}, id="a-lens-shrinks-a-classic-question"),
        pytest.param(202768, {"trouble": "wide-lens"}, id="thin-lines-show-that-a-small-question-is-no-number"),
        pytest.param(302125, {"trouble": "moire"}, id="moire-makes-phantoms-in-the-negative"),
        pytest.param(202750, {"trouble": "scissors"}, id="a-face-lies-beside-a-classic-number-card"),
        pytest.param(202003, {"trouble": "laminated"}, id="a-face-lies-beside-a-number-card-that-seems-spare"),
        pytest.param(202873, {"trouble": "laminated"}, id="things-like-digits-do-not-crowd-out-an-actions-face"),
        pytest.param(202440, {"spares": "loose-cards"}, id="a-few-straight-spares-lie-low-beside-a-big-bot"),
        pytest.param(510455, {"spares": "uncut-sheet", "size": 3}, id="a-sheet-of-numbers-outvotes-the-bots-size"),
        pytest.param(510429, {"spares": "neighbour", "size": 5}, id="a-neighbours-cut-card-lies-far-above"),
        pytest.param(620535, {"trouble": "overlapping"}, id="a-set-card-lies-half-under-its-parent"),
        pytest.param(610335, {"trouble": "overlapping"}, id="a-set-card-is-hidden-between-two-cards"),
        pytest.param(610219, {"trouble": "weak-ink"}, id="a-cloth-is-no-moire-on-pale-ink"),
        pytest.param(202764, {"trouble": "moire"}, id="a-bright-band-is-no-glare"),
        pytest.param(650329, {}, id="cards-of-two-sizes-do-not-share-a-remembered-face"),
        pytest.param(720023, {}, id="a-ginghams-square-is-no-hidden-cards-icon"),
        pytest.param(720276, {}, id="a-mirrored-number-shows-that-the-picture-is"),
        pytest.param(902481, {"trouble": "striped-ink"}, id="dim-light-hides-the-streaks"),
        pytest.param(902571, {"trouble": "striped-ink"}, id="a-close-up-has-wide-streaks"),
        pytest.param(830601, {"trouble": "scissors", **CLASSIC, "size": 5}, id="the-top-cards-strip-is-cut"),
    ],
)
def test_a_hard_scene_is_read_right(seed, choices):
    scene = make_scene(seed, **choices)
    reading = read_photo(scene.jpeg)
    assert (scene.verdict(reading.status, reading.program), codes(reading)) == ("right", [])


@pytest.mark.parametrize(
    ("seed", "choices"),
    [
        pytest.param(320074, {"fault": "wiped-bar", "size": 3}, id="a-wiped-bar-and-a-shadow-make-a-coin"),
        pytest.param(322014, {"fault": "finger", "size": 3, "light": "shadow"}, id="a-number-and-a-cloth-make-a-coin"),
        pytest.param(901556, {"fault": "upside-down", "spares": "uncut-sheet"}, id="an-action-and-a-number-swap"),
        pytest.param(903470, {"trouble": "striped-ink"}, id="streaks-widen-the-gap-beside-a-branch"),
        pytest.param(820020, {"fault": "finger", "spares": "neighbour", **CLASSIC, "size": 4}, id="a-1-is-no-forward"),
        pytest.param(830233, {"spares": "heap", **CLASSIC, "size": 1}, id="three-strips-in-a-heap-make-no-bot"),
        pytest.param(830633, {"trouble": "weak-ink", **CLASSIC, "size": 3}, id="a-cloths-stripes-are-no-icons"),
        pytest.param(850851, {"trouble": "weak-ink", **CLASSIC, "size": 3}, id="one-card-of-three-shows"),
        pytest.param(
            840306, {"fault": "upside-down", "spares": "neighbour", **CLASSIC, "size": 5}, id="a-3-is-no-coin"
        ),
    ],
)
def test_a_scene_that_looks_like_another_bot_is_not_read_as_that(seed, choices):
    scene = make_scene(seed, **choices)
    reading = read_photo(scene.jpeg)
    assert scene.verdict(reading.status, reading.program) != "wrong"


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 2, 6, 8, 12, 14, 16, 18, 22, 28])
def test_a_classroom_scene_is_read_right(seed):
    _, scene = classroom_scene(seed)
    reading = read_photo(scene.jpeg)
    assert (scene.verdict(reading.status, reading.program), codes(reading)) == ("right", [])


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        *("spare-cards.jpg", "spare-heap.jpg", "card-borrowed-from-heap.jpg"),
        *("off-a-screen.jpg", "cut-into-the-strip.jpg", "hollow-bars-drawn-dodger.png"),
    ],
)
def test_a_picture_from_another_generator_gives_its_right_result(name):
    reading, program = (
        read_photo(shared(f"inputs/{name}")),
        json.loads(shared("inputs/pictures.json").read_text())[name],
    )
    assert (reading.status, reading.to_json()["program"]) == ("ok" if program else "rejected", program)
