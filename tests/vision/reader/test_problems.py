"""Each mistake gets its own message, pinned to the card that it concerns."""

import cv2
import numpy as np
import pytest

from robots.engine import Program
from robots.messages import word
from tests.fixtures.languages import Pseudo
from tests.vision.reader.tabletop import PER_MM, SKIN, Tabletop, codes, encoded, small_bot
from vision import geometry
from vision.reader import read_photo

WALL_WALKER = Program.from_text("edge 1\n  yes: turn-right\n  no: forward")
PAPER = 230


def lies_on(problem, x, y, width=33):
    across, down = np.array(problem.place) / PER_MM
    return x < across < x + width and y < down < y + 32


@pytest.mark.parametrize("grey", [10, 120, 235])
def test_a_tidy_bot_has_no_problems(grey):
    reading = small_bot(grey=grey).read()
    assert reading.to_json() == {"status": "ok", "program": WALL_WALKER.to_json(), "problems": []}
    assert [(card.label, card.parent, card.branch) for card in reading.cards] == [
        ("edge 1", None, None),
        ("turn-right", 0, "yes"),
        ("forward", 0, "no"),
    ]


@pytest.mark.parametrize("branch", ["yes", "no"])
def test_a_missing_card_is_named_by_its_side(branch):
    reading = small_bot(**{branch: None}).read()
    assert (reading.status, reading.program, codes(reading)) == ("rejected", None, [f"missing-{branch}"])
    assert branch.upper() in reading.problems[0].message
    assert lies_on(reading.problems[0], 80, 15, 66)


def test_a_card_and_a_number_card_each_have_a_whole_sentence():
    [card] = small_bot(no=None).lay("rest", 135, 60, quarter_turns=2).read().problems
    [number] = small_bot("edge").lay("3", 103, 16, quarter_turns=2).read().problems
    assert card.code == number.code == "upside-down"
    assert word(card.message, Pseudo()).startswith('xr⟦This "xr⟦rest⟧" card is upside down.')
    assert word(number.message, Pseudo()).startswith("xr⟦This number card is upside down.")


def test_a_set_card_needs_a_card_below_it():
    assert codes(small_bot("set 2", None, None).read()) == ["missing-then"]


def test_a_picture_that_ends_too_soon_says_so():
    assert codes(small_bot(yes=None, no=None, height=55).read()) == ["cut-off"]


def test_a_card_too_many_is_marked_and_the_rest_is_the_best_guess():
    reading = small_bot().lay("rest", 185, 60).read()
    assert (reading.status, reading.program, codes(reading)) == ("unsure", WALL_WALKER, ["extra-card"])
    assert lies_on(reading.problems[0], 185, 60)
    assert reading.problems[0].card is None


def test_a_bot_without_its_top_card_is_not_taken_for_its_first_branch():
    reading = small_bot(top=None).read()
    assert reading.status != "ok"
    assert codes(reading) == ["two-top-cards"]


def test_an_empty_slot_needs_a_number_card():
    reading = small_bot("edge").read()
    assert (reading.status, codes(reading)) == ("rejected", ["missing-number"])


def test_a_blank_number_card_is_refused():
    x = 80 + geometry.SLOT_OFFSET + 1
    table = (
        small_bot().paint(x + 9, 16, 21, 29, PAPER).paint_modules(x + 1.6, 16, 4, 7, 0, size=geometry.NUMBER, width=5)
    )
    assert codes(table.read()) == ["blank-number"]


def test_a_number_card_on_the_table_is_stray():
    assert codes(small_bot().lay("2 3", 185, 60).read()) == ["stray-number"]


@pytest.mark.parametrize("classic", [False, True])
def test_a_number_card_does_not_pass_for_the_action_with_its_code(classic):
    table = small_bot(no="coin").lay("rest", 125, 105).lay("2", 170, 105, classic=classic)
    assert table.read().status != "ok"


def test_a_number_card_on_a_card_without_a_slot_is_stray():
    assert "stray-number" in codes(small_bot("coin").lay("3", 108, 16).read())


@pytest.mark.parametrize("grey", [10, 235])
@pytest.mark.parametrize("name", ["forward", "step-left", "rest", "attack"])
def test_an_upside_down_card_is_read_and_marked(name, grey):
    reading = small_bot(no=None, grey=grey).lay(name, 135, 60, quarter_turns=2).read()
    assert (reading.status, codes(reading), reading.problems[0].card) == ("unsure", ["upside-down"], 2)
    assert reading.program.children[1].card == name


def test_an_upside_down_3_is_not_taken_for_4_5():
    reading = small_bot("edge").lay("3", 103, 16, quarter_turns=2).read()
    assert (codes(reading), reading.program.numbers, reading.problems[0].card) == (["upside-down"], (3,), 0)


def test_a_card_on_its_side_is_marked():
    assert codes(small_bot(no=None).lay("attack", 135, 60, quarter_turns=1).read()) == ["sideways"]


def test_two_bots_are_not_read_as_one():
    table = small_bot(width=380).lay("coin", 260, 15).lay("rest", 240, 60).lay("attack", 310, 60)
    assert (table.read().status, codes(table.read())) == ("rejected", ["two-bots"])


def test_all_problems_come_at_once():
    table = small_bot("edge", no="coin").lay("rest", 120, 105, quarter_turns=2)
    assert sorted(codes(table.read())) == ["missing-no", "missing-number", "upside-down"]


def test_a_set_card_that_is_gone_leaves_an_empty_row():
    table = Tabletop().lay("set 1", 80, 15).lay("attack", 95, 105)
    assert (table.read().status, codes(table.read())) == ("unsure", ["empty-row"])


def test_the_card_below_a_missing_set_does_not_move_up_a_row():
    assert small_bot(no=None).lay("forward", 135, 102).read().status != "ok"


def test_a_wiped_bar_is_caught_by_the_icon_which_gives_the_best_guess():
    reading = small_bot().paint_modules(60, 60, 6, 6, PAPER).read()
    assert (reading.status, reading.program, codes(reading)) == ("unsure", WALL_WALKER, ["wrong-icon"])
    assert reading.problems[0].card == 1
    assert '"forward"' in reading.problems[0].message
    assert '"xr⟦forward⟧"' in word(reading.problems[0].message, Pseudo())


def test_a_wiped_bar_that_turns_a_condition_into_an_action_is_caught_too():
    reading = small_bot().paint_modules(80, 15, 7, 7, PAPER).read()
    assert (reading.program, codes(reading)) == (WALL_WALKER, ["wrong-icon"])


@pytest.mark.parametrize("colour", [SKIN, (110, 70, 50), (160, 160, 160)])
@pytest.mark.parametrize("reach", [7.5, 20])
def test_a_thin_finger_between_the_guards_of_a_classic_card_is_no_forward(colour, reach):
    table = small_bot(no=None).lay("attack", 135, 60, classic=True)
    assert table.read().status == "ok"
    assert table.paint_modules(135, 60, 3.6, 8.4, colour, width=reach).read().status != "ok"


@pytest.mark.parametrize("numbers", ["4 5", "1 2 3 4", "2 3 4 5"])
@pytest.mark.parametrize("classic", [False, True])
def test_a_number_card_does_not_pose_as_the_condition_whose_strip_is_hidden(numbers, classic):
    table = small_bot(None).lay(f"life {numbers}", 80, 15, classic=classic).paint(74, 0, 16, 52, SKIN)
    reading = table.read()
    assert reading.status != "ok" if classic else reading.program.label == f"life {numbers}"


def test_a_top_set_card_that_is_half_out_of_the_picture_is_noticed():
    table = Tabletop().lay("set 1", 80, 5).lay("attack", 95, 45)
    reading = read_photo(encoded(table.pixels[round(24 * PER_MM) :]))
    assert (reading.status, set(codes(reading))) == ("unsure", {"unread-card"})


def test_two_cards_in_a_column_make_no_phantom_between_them():
    table = Tabletop(grey=230).lay("set 1", 80, 15).lay("set 2", 80, 57.3).lay("rest", 80, 99.6)
    assert table.read().to_json()["program"] == Program.from_text("set 1\n then: set 2\n  then: rest").to_json()


@pytest.mark.parametrize("name", ["coin", "threatened"])
def test_a_lone_mirrored_condition_is_not_the_action_that_it_spells_backwards(name):
    table = Tabletop(grey=230).lay(name, 80, 50, classic=True)
    assert read_photo(encoded(table.pixels[:, ::-1])).status != "ok"


def test_cards_that_are_too_small_are_too_far_away():
    tiny = cv2.resize(small_bot().pixels, None, fx=0.2, fy=0.2, interpolation=cv2.INTER_AREA)
    far = cv2.copyMakeBorder(tiny, 200, 200, 300, 300, cv2.BORDER_REPLICATE)
    assert codes(read_photo(encoded(far)))[0] == "too-far"


def test_a_nearly_black_picture_is_too_dark():
    assert codes(read_photo(encoded(small_bot().pixels // 40)))[0] == "too-dark"


def test_a_picture_far_out_of_focus_is_blurry():
    assert codes(read_photo(encoded(cv2.GaussianBlur(small_bot().pixels, (0, 0), 5))))[0] == "blurry"


@pytest.mark.parametrize(("classic", "code"), [(True, "unread-card"), (False, "stray-number")])
def test_a_card_above_the_bot_is_noticed_though_none_of_its_bars_show(classic, code):
    table = Tabletop().lay("set 1", 80, 5, classic=classic).lay("attack", 95, 45)
    reading = table.paint(60, 0, 53, 40, (90, 60, 40)).read()
    assert (reading.status, codes(reading)) == ("unsure", [code])


def test_a_strip_that_the_pictures_edge_runs_through_is_marked():
    reading = read_photo(encoded(small_bot().pixels[:, round(64 * PER_MM) :]))
    assert (reading.status, codes(reading), reading.problems[0].card) == ("unsure", ["cut-card"], 1)


@pytest.mark.parametrize("grey", [10, 235])
def test_a_number_card_turns_with_the_card_that_it_lies_on(grey):
    table = small_bot("edge 3", grey=grey)
    top = table.pixels[round(10 * PER_MM) : round(52 * PER_MM), round(75 * PER_MM) : round(151 * PER_MM)]
    top[:] = np.rot90(top, 2).copy()
    reading = table.read()
    assert (codes(reading), reading.program.label) == (["upside-down"], "edge 3")
    assert np.argmin(np.sum(reading.cards[0].outline, axis=1)) == 0


def test_a_lone_strip_beside_a_black_blot_is_no_bot():
    table = Tabletop(grey=230).lay("forward", 80, 50, classic=True).paint(92, 45, 9, 42, 0)
    assert table.read().status != "ok"


@pytest.mark.parametrize(("name", "module"), [("step-right", 4), ("rest", 5), ("rest", 6)])
def test_a_wiped_bar_is_not_explained_away_by_a_mirror(name, module):
    reading = Tabletop(70, 60).lay(name, 20, 15).paint_modules(20, 15, module, module, PAPER).read()
    assert (codes(reading), reading.program.card) == (["wrong-icon"], name)


@pytest.mark.parametrize(("colour", "problems"), [((230, 230, 230), ["unread-card"]), ((255, 235, 70), [])])
def test_two_dark_rings_count_as_a_guard_only_on_the_colour_of_paper(colour, problems):
    table = (
        small_bot().paint(150, 105, 34, 32, colour).paint(162, 112, 2, 18, (0, 0, 0)).paint(168, 112, 2, 18, (0, 0, 0))
    )
    for y in (107, 111.2):
        table.paint(151, y, 5.5, 2.1, (0, 0, 0))
    assert codes(table.read()) == problems


def test_half_a_top_card_is_noticed_whatever_its_colour():
    table = Tabletop().lay("set 1", 80, 5).lay("attack", 95, 45)
    table.pixels[: round(41 * PER_MM)] = table.pixels[: round(41 * PER_MM)] * np.array((1, 0.9, 0.5))
    reading = read_photo(encoded(table.pixels[round(24 * PER_MM) :]))
    assert (reading.status, set(codes(reading))) == ("unsure", {"unread-card"})


@pytest.mark.parametrize("width", [56, 60, 64])
def test_a_top_card_is_noticed_though_what_hides_its_strip_touches_its_icon(width):
    table = Tabletop().lay("set 1", 80, 5, classic=True).lay("attack", 95, 45)
    assert codes(table.paint(60, 0, width, 40, (90, 60, 40)).read()) == ["unread-card"]
