"""The rest of the deck lies on the table too. It is left out, and never becomes a part of the bot."""

import io

import numpy as np
import pytest
from PIL import Image

from robots.engine import Program
from tests.vision.reader.tabletop import PER_MM, Tabletop, codes, small_bot
from vision.reader import annotate, clean_copy

WALL_WALKER = Program.from_text("edge 1\n  yes: turn-right\n  no: forward")


def test_loose_cards_are_left_out_and_named_in_one_line():
    table = small_bot(width=330).lay("edge", 230, 15).lay("rest", 240, 60, quarter_turns=1).lay("2 3", 280, 100)
    reading = table.read()
    assert (reading.status, reading.program, reading.problems, len(reading.cards)) == ("ok", WALL_WALKER, (), 3)
    assert reading.spares_line == "We left out the spare cards beside your bot: 2 3, edge, rest."
    assert reading.to_json()["spares"]["count"] == 3


def test_a_spare_whose_face_is_unknown_is_not_named():
    reading = small_bot(width=330).lay("coin", 240, 100, classic=True).read()
    assert (reading.status, reading.spares_line) == ("ok", "Spare cards lie beside your bot. We left them out.")


def test_spares_are_greyed_in_the_marked_picture():
    table = small_bot(width=290).lay("rest", 240, 100)
    file, reading = table.file(), table.read()
    clean, marked = (Image.open(io.BytesIO(make(file, reading))).convert("L") for make in (clean_copy, annotate))
    corner = (slice(-round(55 * PER_MM), None), slice(-round(45 * PER_MM), None))
    assert np.asarray(clean)[corner].max() > 200 > 170 > np.asarray(marked.resize(clean.size))[corner].max()


def test_a_sheet_that_lies_another_way_does_not_outvote_the_bot():
    table = small_bot(width=380, height=170)
    for column in range(4):
        for row, name in enumerate(("coin", "threatened")):
            table.lay(name, 230 + 31.75 * column, 10 + 65.6 * row, quarter_turns=1)
    reading = table.read()
    assert (reading.status, reading.program) == ("ok", WALL_WALKER)


def test_a_spare_does_not_fill_a_hole():
    reading = small_bot(no=None, width=270).lay("attack", 215, 60).read()
    assert reading.status != "ok"


def test_an_action_on_a_slot_is_no_number_card():
    assert small_bot("edge").lay("forward", 103, 15).read().status != "ok"


def test_a_broken_bot_among_spares_is_told_only_what_it_lacks():
    assert codes(small_bot(no=None, width=330).lay("edge", 230, 15).lay("life", 230, 100).read()) == ["missing-no"]


def test_a_branch_is_not_the_bot_when_the_top_card_is_gone():
    assert codes(small_bot(width=300).lay("rest", 225, 15).read()) != []


def test_a_branch_is_not_the_bot_when_the_set_above_it_is_gone():
    table = Tabletop(height=240).lay("coin", 80, 5).lay("rest", 60, 45)
    assert table.lay("coin", 100, 130).lay("attack", 90, 170).lay("forward", 140, 170).read().status != "ok"


def test_a_broken_bot_is_not_passed_over_for_a_whole_one_at_the_edge():
    table = small_bot(no=None, width=330).lay("set 1", 255, 15).lay("rest", 270, 55)
    assert table.read().status != "ok"


def test_a_branch_is_not_the_bot_when_the_picture_cuts_off_the_top_card_and_the_other_branch():
    table = Tabletop(width=290).lay("coin", 60, 5).lay("rest", 40, 45).lay("coin", 90, 45)
    table.lay("rest", 120, 85).lay("attack", 165, 85).lay("coin", 215, 5).lay("forward", 268, 42)
    assert table.read().status != "ok"


@pytest.mark.parametrize(("y", "is_ok"), [(60, False), (140, True)])
def test_a_few_straight_spares_are_left_out_only_if_they_cannot_be_the_rest_of_the_tree(y, is_ok):
    table = Tabletop(440, 270).lay("coin", 180, 60).lay("coin", 140, 100).lay("rest", 220, 100)
    table.lay("attack", 130, 140).lay("forward", 175, 140).lay("coin", 315, y).lay("rest", 315, y + 40)
    assert (table.read().status == "ok") == is_ok


def test_a_neighbours_cards_at_the_edge_are_left_out():
    table = small_bot(width=290).lay("coin", 240, 15).lay("rest", 225, 55).lay("attack", 275, 55)
    assert (table.read().status, table.read().program) == ("ok", WALL_WALKER)


@pytest.mark.parametrize("other", ["edge", "3", "attack"])
def test_a_lone_action_is_no_bot_beside_another_card(other):
    assert Tabletop(width=280).lay("rest", 20, 20).lay(other, 200, 100).read().status != "ok"


def test_spares_that_crowd_the_bot_get_one_message():
    reading = small_bot(width=270).lay("life", 180, 62).lay("enemy", 180, 105).read()
    assert (reading.status, reading.program, codes(reading)) == ("unsure", WALL_WALKER, ["spare-cards"])


def test_a_bot_with_wide_gaps_everywhere_is_one_bot():
    table = Tabletop(260, 130).lay("edge 1", 95, 10).lay("turn-right", 30, 85).lay("forward", 190, 85)
    assert (table.read().status, table.read().program) == ("ok", WALL_WALKER)
