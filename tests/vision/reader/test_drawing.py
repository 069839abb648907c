import io

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw

from tests.vision.reader.tabletop import PER_MM, encoded, small_bot
from vision.pictures import PictureError
from vision.reader import annotate, clean_and_annotated, clean_copy, read_photo
from vision.reader.drawing import GREEN, LONGEST_SIDE, ORANGE, RED


def made(make, file):
    return Image.open(io.BytesIO(make(file, read_photo(file))))


def where(image, colour):
    """The mean place of this colour, as shares of the width and height, or None."""
    ys, xs = np.nonzero(np.abs(np.asarray(image, int) - ImageColor.getrgb(colour)).sum(axis=2) < 30)
    return (xs.mean() / image.width, ys.mean() / image.height) if len(xs) > 50 else None


@pytest.mark.parametrize("make", [clean_copy, annotate])
def test_a_copy_has_no_metadata(make):
    exif = Image.Exif()
    exif[0x010F], exif[0x8825] = "Secret Maker", {1: "N", 2: (48.0, 51.0, 29.0)}
    file = encoded(small_bot().pixels, exif=exif, comment=b"Secret place", xmp=b"<Secret/>")
    copy = make(file, read_photo(file))
    assert b"Secret" in file
    assert b"Secret" not in copy
    assert not Image.open(io.BytesIO(copy)).getexif()


def test_both_copies_at_once_are_the_two_that_are_made_apart():
    file = small_bot().file()
    reading = read_photo(file)
    assert clean_and_annotated(file, reading) == (clean_copy(file, reading), annotate(file, reading))


def test_the_clean_copy_leaves_out_what_is_far_from_the_cards():
    file = small_bot(width=400, height=300).paint(330, 230, 60, 60, ImageColor.getrgb(RED)).file()
    copy = made(clean_copy, file)
    assert where(copy, RED) is None
    assert 108 < copy.width / PER_MM < 180


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("quarter_turns", [1, 2])
def test_the_clean_copy_stands_upright_and_reads_the_same(quarter_turns, mirrored):
    table = small_bot()
    file = encoded(np.rot90(table.pixels[:, ::-1] if mirrored else table.pixels, quarter_turns))
    again = read_photo(clean_copy(file, read_photo(file)))
    assert again.program == table.read().program
    assert np.array_equal(np.round(np.array(again.axes) / 5), np.eye(2))


def test_a_picture_without_cards_is_kept_whole_but_smaller():
    copy = made(clean_copy, encoded(np.full((1000, 2000, 3), 200, np.uint8)))
    assert copy.size == (LONGEST_SIDE, LONGEST_SIDE // 2)


def test_the_tree_is_drawn_with_yes_on_the_left():
    image = made(annotate, small_bot().file())
    assert where(image, GREEN)[0] < 0.5 < where(image, ORANGE)[0]
    assert where(image, RED) is None


def test_the_drawing_has_numbers_and_no_word_of_any_language(monkeypatch):
    written = []
    monkeypatch.setattr(ImageDraw.ImageDraw, "text", lambda self, place, text, *more, **named: written.append(text))
    made(annotate, small_bot(top="life 1 2").lay("4", 185, 60).file())
    assert set(written) == {"1 2", "4", "1", ""}  # The last two are a problem's number, and an action's label.


def test_a_problem_is_marked_where_it_is():
    x, y = where(made(annotate, small_bot().lay("rest", 185, 60).file()), RED)
    assert x > 0.7
    assert y > 0.45


@pytest.mark.parametrize("make", [clean_copy, annotate])
def test_what_is_no_picture_has_no_copy(make):
    with pytest.raises(PictureError):
        made(make, b"no picture")
