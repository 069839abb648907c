"""JPEGs with no end marker, and scans with blank pages."""

import json

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from robots.engine import Card
from tests.needs import shared
from tests.vision.pictures.files import landmarks, save
from tests.vision.pictures.test_refusals import NOISE, refusal
from vision.deck import card_raster
from vision.pictures import open_picture
from vision.reader import read_photo
from vision.samples import SAMPLES

ENCODINGS = [{}, {"progressive": True}, {"restart_marker_blocks": 4}, {"optimize": True, "subsampling": 0}]
A4 = (630, 891)
"""At 3 pixels per millimetre."""


@pytest.mark.parametrize("options", ENCODINGS, ids=str)
@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
def test_a_whole_jpeg_needs_no_end_marker_whatever_follows_it(mode, options):
    data = save(NOISE.convert(mode), "JPEG", **options)
    video = b"MotionPhoto_Data" + np.random.default_rng(1).bytes(20_000)
    for trailer in (b"", b"\xff", bytes(5000), b"\0\0Shot_Info\0\0SEFT", video, save(landmarks(), "JPEG")):
        assert np.array_equal(open_picture(data[:-2] + trailer).colour(128), open_picture(data).colour(128))


@pytest.mark.parametrize("options", ENCODINGS, ids=str)
def test_a_jpeg_that_lacks_more_than_its_end_marker_is_refused(options):
    data = save(NOISE, "JPEG", **options)
    markers = [at for at in range(700, len(data) - 2) if data[at] == 0xFF and data[at + 1]]
    for length in (*range(len(data) - 40, len(data) - 3), *(at + step for at in markers for step in range(6))):
        assert refusal(data[:length]).code == "cut-short", length
    assert refusal(data[:-200] + bytes(5000)).code == "cut-short"


def front(corner=(280, 400)):
    """The least that a bot can be: one action card, printed at 70%."""
    page = Image.new("RGB", A4, "white")
    page.paste(Image.fromarray(card_raster(Card.REST, 3 * 0.7)), corner)
    return page


def back():
    """Grainy paper, with the front showing through, the lid's shadow, punched holes and dust."""
    page = Image.blend(Image.new("RGB", A4, (235, 232, 225)), ImageOps.mirror(front()), 0.15)
    draw = ImageDraw.Draw(page)
    draw.rectangle((0, 0, A4[0], 8), fill="black")
    for x, y, radius in ((36, 325, 9), (36, 565, 9), (300, 200, 1), (420, 700, 1)):
        draw.circle((x, y), radius, fill="black")
    grain = np.random.default_rng(0).normal(0, 5, (A4[1], A4[0], 1))
    return Image.fromarray(np.clip(np.array(page) + grain, 0, 255).astype(np.uint8))


def scan(kind, first, *others):
    return save(first, kind, save_all=True, append_images=others)


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
@pytest.mark.parametrize(("before", "after"), [(0, 1), (1, 0), (3, 0)])
def test_blank_pages_are_passed_over(kind, before, after):
    data = scan(kind, *[back()] * before, front(), *[back()] * after)
    assert np.array_equal(open_picture(data).grey(900), open_picture(scan(kind, front())).grey(900))


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
def test_a_card_in_the_scanners_corner_beats_an_empty_page(kind):
    data = scan(kind, Image.new("1", A4, 1), front((0, 0)))
    assert open_picture(data).grey(900).min() < 100


def test_a_pdf_may_not_have_two_used_pages_or_five_in_all():
    assert refusal(scan("PDF", front(), back(), front())).code == "several-pages"
    assert "5 pages" in refusal(scan("PDF", front(), *[back()] * 4)).message


def test_a_tiff_with_two_used_pages_gives_the_first():
    assert open_picture(scan("TIFF", front(), landmarks())).size == A4


def test_a_path_may_be_a_string():
    sample = SAMPLES["lookout"]
    assert read_photo(str(sample.path)).program == sample.program
    assert [problem.code for problem in read_photo("no-such-bot.jpg").problems] == ["no-file"]


@pytest.mark.parametrize("name", ["samsung-no-end-marker.jpg", "duplex-blank-back.pdf"])
def test_the_reported_files_are_read(name):
    reading = read_photo(shared(f"inputs/{name}")).to_json()
    assert (reading["status"], reading["program"]) == (
        "ok",
        json.loads(shared("inputs/pictures.json").read_text())[name],
    )
