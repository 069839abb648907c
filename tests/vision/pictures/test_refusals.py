import io
import pickle
import random
import struct
import zlib

import numpy as np
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from tests.vision.pictures.files import claiming_size, landmarks, pdf_of_pages, png_chunk, save
from tests.vision.pictures.test_formats import FILES, GREY_FILES
from vision.pictures import MAX_BYTES, PictureError, check_header, open_picture, pdf

NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (96, 128, 3), np.uint8))


def refusal(source):
    with pytest.raises(PictureError) as caught:
        open_picture(source).grey(4000)
    return caught.value


@pytest.mark.parametrize(
    ("data", "code", "words"),
    [
        (b"", "empty", "empty"),
        (b"enemy 1\n  yes: attack\n", "not-an-image", "JPEG"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not-an-image", "JPEG"),
        (b"\0\0\0\x14ftypqt  \0\0\0\0qt  ", "not-an-image", "video"),
        (b"\xff\xd8\xff", "cut-short", "missing"),
        (b"%PDF-1.4\nnothing\n%%EOF", "damaged", "damaged"),
    ],
)
def test_a_refusal_names_its_cause(data, code, words):
    error = refusal(data)
    assert error.code == code
    assert words in error.message == str(error)


def test_a_refusal_can_cross_between_processes():
    assert pickle.loads(pickle.dumps(refusal(b""))).code == "empty"


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    assert "no file" in refusal(tmp_path / "nothing.jpg").message
    assert "folder" in refusal(tmp_path).message


def test_a_file_may_have_50_mb_and_not_a_byte_more(tmp_path):
    path = tmp_path / "photo.jpg"
    with path.open("wb") as file:
        file.write(FILES["jpeg"]())
        file.truncate(MAX_BYTES)
    assert open_picture(path).size == (64, 48)
    with path.open("ab") as file:
        file.write(b"\0")
    assert refusal(path).code == "too-big"


@pytest.mark.parametrize(
    ("kind", "width", "height"),
    [("JPEG", 15_000, 14_000), *((kind, 10_000, 6_000) for kind in ("PNG", "WEBP", "AVIF", "HEIF", "GIF", "BMP"))],
)
def test_the_header_alone_decides_whether_there_are_too_many_pixels(kind, width, height):
    check_header(io.BytesIO(claiming_size(kind, width, height)))
    with pytest.raises(PictureError, match=f"{width} × {height + 1} pixels"):
        check_header(io.BytesIO(claiming_size(kind, width, height + 1)))


def test_a_picture_that_is_one_endless_line_is_refused():
    assert refusal(claiming_size("PNG", 1, 50_000_000)).code == "too-many-pixels"


def test_a_second_png_header_cannot_raise_the_size():
    small, huge = claiming_size("PNG", 64, 64), claiming_size("PNG", 30_000, 30_000)
    assert refusal(small[:33] + huge[8:]).code == "too-many-pixels"


def test_a_progressive_jpeg_is_refused_only_if_it_cannot_fit_in_memory():
    check_header(io.BytesIO(claiming_size("JPEG", 15_000, 14_000, progressive=True)))
    assert "plain JPEG" in refusal(claiming_size("JPEG", 15_000, 14_000, progressive=True, subsampling=0)).message


def test_a_jpeg_of_endless_scans_is_refused():
    data = save(NOISE, "JPEG", progressive=True)
    *start, repeated, last = data.split(b"\xff\xda")
    assert refusal(b"\xff\xda".join([*start, *[repeated] * 200, last])).code == "damaged"


def test_a_png_comment_is_never_unpacked():
    data = save(NOISE, "PNG")
    comment = png_chunk(b"zTXt", b"Comment\0\0" + zlib.compress(bytes(5_000_000)))
    assert open_picture(data[:33] + comment + data[33:]).size == NOISE.size


def test_a_pdf_must_have_one_page_no_password_and_no_huge_picture():
    locked = io.BytesIO()
    canvas = Canvas(locked, encrypt="secret")
    canvas.showPage()
    canvas.save()
    assert refusal(locked.getvalue()).code == "locked"
    assert "3 pages" in refusal(pdf_of_pages(3)).message
    assert refusal(claiming_size("PDF", 10_000, 6_001)).code == "too-many-pixels"


def test_a_pdf_that_takes_too_long_is_given_up(monkeypatch):
    monkeypatch.setattr(pdf, "TIME_LIMIT", 0.001)
    assert "too complicated" in refusal(pdf_of_pages(1)).message


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "BMP", "PDF"])
@pytest.mark.parametrize("share", [0.4, 0.9, 0.99])
def test_a_file_that_is_cut_short_is_refused_as_such(kind, share):
    data = save(NOISE, kind)
    assert refusal(data[: int(share * len(data))]).code == "cut-short"


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_download_that_stopped_and_left_zeros_is_refused(kind):
    data = save(NOISE, kind)
    assert refusal(data[: len(data) // 2].ljust(len(data), b"\0")).code in ("cut-short", "damaged")


@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
@pytest.mark.parametrize("restarts", [0, 4])
def test_half_a_jpeg_is_refused_even_with_an_end_marker(mode, restarts):
    data = save(NOISE.convert(mode), "JPEG", restart_marker_blocks=restarts)
    assert refusal(data[: len(data) // 2] + b"\xff\xd9").code == "cut-short"


def test_the_end_of_an_exif_preview_is_not_the_end_of_the_photo():
    data = save(NOISE, "JPEG", exif=b"Exif\0\0" + save(landmarks(), "JPEG"))
    assert refusal(data[:-500]).code == "cut-short"


def mutated(rng, data):
    data = bytearray(data)
    for _ in range(rng.choice((1, 1, 2, 8))):
        # Headers hold most of what can go wrong.
        at = rng.randrange(min(len(data), rng.choice((40, 400, len(data)))))
        data[at : at + rng.choice((0, 1, 1, 2, 4, 30))] = rng.choice(
            (rng.randbytes(1), rng.randbytes(4), b"\0", b"\xff", bytes(4), b"\xff" * 4, struct.pack(">H", 2000))
        )
    return bytes(data)


@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("name", FILES | GREY_FILES)
def test_a_mutated_file_gives_pixels_or_our_refusal_and_nothing_else(name):
    rng, whole = random.Random(name), (FILES | GREY_FILES)[name]()
    for _ in range(6 if name == "pdf" else 80):
        try:
            picture = open_picture(mutated(rng, whole))
            grey, colour = picture.grey(32), picture.colour(32)
        except PictureError:
            continue
        assert grey.dtype == colour.dtype == np.uint8
        assert (*grey.shape, 3) == colour.shape
        assert max(grey.shape) == min(32, max(picture.size))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", FILES | GREY_FILES)
def test_a_truncated_file_is_refused_unless_all_its_pixels_are_there(name):
    rng, whole = random.Random(name), (FILES | GREY_FILES)[name]()
    expected = open_picture(whole).colour(64)
    for length in (*range(24), *rng.sample(range(len(whole)), 60), len(whole) - 1):
        try:
            pixels = open_picture(whole[:length]).colour(64)
        except PictureError:
            continue
        assert np.array_equal(pixels, expected), length
