import io
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageOps

from tests.vision.pictures.files import landmarks, png_chunk, save
from vision.pictures import check_header, jpeg, open_picture

UPRIGHT = landmarks()
GREY = UPRIGHT.convert("L")


def difference(pixels, expected):
    assert pixels.dtype == np.uint8
    assert pixels.shape == np.shape(expected)
    return np.abs(pixels.astype(int) - np.asarray(expected)).mean()


def ink_only(colour, alpha):
    ink = Image.new("RGBA", UPRIGHT.size, colour)
    ink.putalpha(alpha)
    return ink


def with_chunk(kind, body):
    data = save(UPRIGHT, "PNG")
    return data[:33] + png_chunk(kind, body) + data[33:]


FILES = {
    "jpeg": lambda: save(UPRIGHT, "JPEG"),
    "progressive": lambda: save(UPRIGHT, "JPEG", progressive=True),
    "restart markers": lambda: save(UPRIGHT, "JPEG", restart_marker_blocks=2),
    "cmyk": lambda: save(UPRIGHT.convert("CMYK"), "JPEG"),
    "rgb jpeg": lambda: save(UPRIGHT, "JPEG", keep_rgb=True),
    "mpo": lambda: save(UPRIGHT, "MPO", save_all=True, append_images=[UPRIGHT.rotate(180)]),
    "motion photo": lambda: save(UPRIGHT, "JPEG") + b"\0\0\0\x18ftypmp42" + b"\xff\xda\xff\xd9" * 500,
    "stray bytes in a jpeg": lambda: save(UPRIGHT, "JPEG").replace(b"\xff\xdb", b"\0\0\xff\xff\xdb", 1),
    "png": lambda: save(UPRIGHT, "PNG"),
    "palette png": lambda: save(UPRIGHT.quantize(255), "PNG"),
    "animated png": lambda: save(UPRIGHT, "PNG", save_all=True, append_images=[UPRIGHT.rotate(180)]),
    "png with a broken profile": lambda: with_chunk(b"iCCP", b"name\0\7broken"),
    "webp": lambda: save(UPRIGHT, "WEBP", quality=95),
    "lossless webp": lambda: save(UPRIGHT, "WEBP", lossless=True),
    "animated webp": lambda: save(UPRIGHT, "WEBP", lossless=True, save_all=True, append_images=[UPRIGHT.rotate(180)]),
    "avif": lambda: save(UPRIGHT, "AVIF", speed=10),
    "heic": lambda: save(UPRIGHT, "HEIF", quality=80),
    "heic motion photo": lambda: save(UPRIGHT, "HEIF", quality=80) + b"\0\0\0\x10mpvd" + bytes(8),
    "gif": lambda: save(UPRIGHT, "GIF"),
    "bmp": lambda: save(UPRIGHT, "BMP"),
    "tiff": lambda: save(UPRIGHT, "TIFF", compression="tiff_lzw"),
    "pdf": lambda: save(UPRIGHT, "PDF"),
}
GREY_FILES = {
    "grey jpeg": lambda: save(GREY, "JPEG"),
    "16 bits": lambda: save(Image.fromarray(np.asarray(GREY).astype(np.uint16) * 257), "PNG"),
    "12 bits in 16": lambda: save(Image.fromarray(np.asarray(GREY).astype(np.uint16) * 16), "PNG"),
    "ink on nothing": lambda: save(ink_only("black", ImageOps.invert(GREY)), "PNG"),
    "grey ink on nothing": lambda: save(ink_only("black", ImageOps.invert(GREY)).convert("LA"), "PNG"),
    "webp ink on nothing": lambda: save(ink_only("black", ImageOps.invert(GREY)), "WEBP", lossless=True),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_picture(name):
    picture = open_picture(FILES[name]())
    assert difference(picture.colour(64), UPRIGHT) < 4
    assert difference(picture.grey(64), GREY) < 3


@pytest.mark.parametrize("name", GREY_FILES)
def test_deep_and_transparent_pictures_become_plain_ones(name):
    picture = open_picture(GREY_FILES[name]())
    assert difference(picture.grey(64), GREY) < 2
    assert difference(picture.colour(64), GREY.convert("RGB")) < 2


def test_white_ink_on_nothing_is_laid_on_a_dark_backdrop():
    grey = open_picture(save(ink_only("white", GREY), "PNG")).grey(64)
    assert (grey[0, 0], grey[-1, -1]) == (24, 255)


def test_a_palettes_transparent_colour_becomes_white():
    picture = Image.new("P", (8, 8), 1)
    picture.putpalette([0, 0, 0, 0, 0, 0])
    picture.putpixel((0, 0), 0)
    grey = open_picture(save(picture, "PNG", transparency=1)).grey(8)
    assert (grey[0, 0], grey[7, 7]) == (0, 255)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_exif_orientation_comes_out_upright(kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored = landmarks(96, 64)
    expected = ImageOps.exif_transpose(Image.open(io.BytesIO(save(stored, "PNG", exif=exif))))
    picture = open_picture(save(stored, kind, exif=exif.tobytes()))
    assert picture.size == expected.size
    assert difference(picture.colour(96), expected) < 5
    assert picture.grey(24).shape == (expected.height // 4, expected.width // 4)


@pytest.mark.parametrize(
    ("block", "size"),
    [
        (b"", (64, 48)),
        (b"MM\0*\xff\xff\xff\xff", (64, 48)),
        (b"MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\x63\0\0", (64, 48)),
        (b"MM\0*\0\0\0\x08\xff\xff\1\x1a\0\x0a\0\0\0\1\xff\xff\xff\xff\1\x12\0\3\0\0\0\1\0\6\0\0", (48, 64)),
        (b"II*\0\x08\0\0\0\1\0\x12\1\4\0\1\0\0\0\x08\0\0\0", (48, 64)),
    ],
    ids=["empty", "points nowhere", "orientation 99", "broken around the orientation", "little-endian long"],
)
def test_broken_exif_keeps_what_orientation_it_has(block, size):
    assert open_picture(save(UPRIGHT, "JPEG", exif=b"Exif\0\0" + block)).grey(64).shape == size[::-1]


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_picture_is_shrunk_to_the_side_asked_for_and_never_enlarged(kind):
    picture = open_picture(save(landmarks(1001, 750), kind))
    shapes = [picture.grey(side).shape for side in (126, 100, 501, 700, 5000, 1)]
    assert shapes == [(94, 126), (75, 100), (375, 501), (524, 700), (750, 1001), (1, 1)]


def test_a_huge_jpeg_is_never_decoded_at_its_full_size(monkeypatch):
    monkeypatch.setattr(jpeg, "MAX_PIXELS", 1000)
    picture = open_picture(save(UPRIGHT, "JPEG"))
    assert (picture.size, picture.grey(64).shape) == ((64, 48), (24, 32))


def test_changing_the_pixels_does_not_change_the_picture():
    picture = open_picture(save(GREY, "PNG"))
    picture.grey(64)[:] = 0
    assert difference(picture.grey(64), GREY) == 0


def test_a_mid_grey_picture_is_not_taken_for_one_that_was_cut_short():
    assert (open_picture(save(Image.new("L", (64, 48), 128), "JPEG")).grey(64) == 128).all()


def test_the_content_decides_the_format_and_not_the_name(tmp_path):
    (tmp_path / "photo.jpg").write_bytes(save(UPRIGHT, "PNG"))
    assert open_picture(tmp_path / "photo.jpg").kind == "png"


def test_checking_a_header_leaves_the_file_ready_to_be_saved():
    for make in FILES.values():
        file = io.BytesIO(data := make())
        check_header(file)
        assert file.read() == data


@pytest.mark.slow
def test_the_web_process_can_check_headers_and_draw_svg_without_the_heavy_libraries():
    code = (
        "import io, sys; from vision.pictures import check_header; from vision.deck import token_svg; token_svg(0);"
        "check_header(io.BytesIO(sys.stdin.buffer.read()));"
        "print(*{'cv2', 'reportlab', 'pypdfium2', 'pillow_heif'} & sys.modules.keys())"
    )
    run = subprocess.run([sys.executable, "-c", code], input=FILES["heic"](), capture_output=True, check=True)
    assert run.stdout.split() == []
