"""A finger over the top card's strip can leave a whole branch, with no hole to tell of the rest."""

import cv2
import pytest

from tests.vision.reader.tabletop import PER_MM, SKIN, Tabletop, codes


@pytest.mark.parametrize("grey", [70, 228])
@pytest.mark.parametrize("upside_down", [False, True])
def test_a_finger_over_two_classic_strips_does_not_leave_the_third_card_for_the_bot(grey, upside_down):
    table = Tabletop(130, 110, grey)
    table.lay("coin", 30, 15, classic=True).lay("attack", 30, 52, classic=True).lay("forward", 72, 52)
    table.paint(24, 8, 15, 85, SKIN)
    table.pixels = table.pixels[::-1] if upside_down else table.pixels
    reading = table.read()
    assert (reading.status, codes(reading)) == ("unsure", ["unread-card"])


def test_a_name_written_above_the_bot_is_no_hidden_card():
    table = Tabletop(130, 110, grey=228).lay("coin", 30, 35).lay("attack", 25, 72).lay("forward", 68, 72)
    cv2.putText(table.pixels, "Ada", (round(50 * PER_MM), round(24 * PER_MM)), 0, 1, (20, 20, 90), 2)
    assert table.read().status == "ok"
