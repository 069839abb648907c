import json
from pathlib import Path

import pytest
from PIL import Image
from typer.testing import CliRunner

from tablebots.site.cli.errors import BadInputError
from tablebots.site.cli.main import build_app
from tests.needs import shared
from tests.vision.reader.tabletop import small_bot


@pytest.fixture(autouse=True)
def photos(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("bot.jpg").write_bytes(small_bot().file())
    Path("no-number.jpg").write_bytes(small_bot("edge").file())
    Path("empty.jpg").touch()
    Path("folder").mkdir()


def read(*arguments):
    return CliRunner().invoke(build_app(), ["read", *arguments], catch_exceptions=False)


def test_the_real_photos_are_read_right():
    expected = json.loads(shared("photos/expected.json").read_text())
    paths = [str(shared(f"photos/{name}")) for name in expected]
    result = read("--json", *paths)
    assert result.exit_code == 0
    assert [json.loads(line) for line in result.stdout.splitlines()] == [
        {"file": path, "status": "ok", "program": sample["program"], "problems": []}
        for path, sample in zip(paths, expected.values(), strict=True)
    ]


def test_each_file_gets_its_line_whatever_befalls_it():
    names = ["gone.jpg", "folder", "empty.jpg", "./bot.jpg", "no-number.jpg", "x" * 300, "caf\udce9.jpg"]
    result = read("--json", "--annotate", "drawn", *names)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 1
    assert [line["file"] for line in lines] == names
    assert [line["status"] for line in lines] == [*["rejected"] * 3, "ok", *["rejected"] * 3]
    assert all(line["problems"][0]["message"] for line in lines if line["status"] != "ok")


def test_without_json_it_prints_the_program_or_the_numbered_problems():
    assert read("bot.jpg", "no-number.jpg").stdout.splitlines() == [
        "bot.jpg: ok",
        "  edge 1",
        "    yes: turn-right",
        "    no: forward",
        "no-number.jpg: rejected",
        '  1. This "edge" card needs a number card on its empty square.',
    ]


def test_annotate_writes_a_picture_for_each_photo_even_with_the_same_name():
    Path("folder/bot.jpg").write_bytes(Path("no-number.jpg").read_bytes())
    read("bot.jpg", "folder/bot.jpg", "empty.jpg", "--annotate", "new/drawn")
    assert sorted(path.name for path in Path("new/drawn").iterdir()) == ["bot-2.jpg", "bot.jpg"]
    with Image.open("new/drawn/bot.jpg") as drawing:
        assert drawing.format == "JPEG"


def test_annotate_never_overwrites_a_photo():
    before = Path("bot.jpg").read_bytes()
    assert read("bot.jpg", "--annotate", ".").exit_code == 0
    assert Path("bot.jpg").read_bytes() == before
    assert Path("bot-2.jpg").exists()


def test_a_folder_that_cannot_be_made_is_bad_input():
    with pytest.raises(BadInputError, match="can't be made"):
        read("bot.jpg", "--annotate", "empty.jpg")


def test_no_photo_is_bad_usage():
    assert read().exit_code == 2
