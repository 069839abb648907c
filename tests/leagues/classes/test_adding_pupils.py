"""A register's way from a teacher to accounts, on the page and through the API."""

import html
import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from leagues.classes import services
from leagues.classes.files import ENCODINGS
from leagues.classes.models import RegisterMark
from tablebots.kit.text import LEGACY_ENCODINGS
from tests.fixtures.cast import api, pages
from tests.leagues.cast import make_league

REGISTERS = Path(__file__).parent / "registers"
THREE = ["Ada", "Ben", "Cleo"]
FILES = {
    "register-canvas.csv": ("ascii", THREE, ["Student ID", "Points Possible", "Student, Test"]),
    "register-cp1251.csv": ("cp1251", ["Аня", "Борис", "Вера"], ["Имя"]),
    "register-heading-legal.csv": ("ascii", THREE, ["Legal Surname"]),
    "register-heading-username.csv": ("ascii", ["abirch", "bcole", "cdunn"], ["Username"]),
    "register-last-comma-first.txt": ("ascii", THREE, ["Name"]),
    "register-mac.csv": ("mac-roman", ["Zoë", "René", "Jürgen"], ["Name"]),
    "register-markdown-table.txt": ("ascii", THREE, ["Name", "---"]),
    "register-word-lettered.txt": ("ascii", THREE, []),
    "register-wrapped-commas.txt": ("ascii", [*THREE, "Dev", "Eli", "Fay"], []),
}


class Teacher:
    def __init__(self, user):
        self.league, self.pages, self.api = make_league(user), pages(user), api(user)
        self.base = f"/leagues/{self.league.slug}/"

    def preview(self, **fields):
        return self.pages.post(f"{self.base}class/add/", fields)

    def preview_by_api(self, **fields):
        return self.api.post(f"/api/v1{self.base}pupils/preview/", fields, format="multipart")

    def add(self, text, **edits):
        """Paste a list, type over some of its names, and approve it."""
        page = self.preview(text=text)
        lines = page.context["roster"].lines
        form = {
            "name": [edits.get(line.name, line.name) for line in lines],
            "wanted": [index for index, line in enumerate(lines) if line.wanted or line.name in edits],
            "listed_as": hidden(page, "listed_as").replace("\n", "\r\n"),
        }
        assert self.pages.post(f"{self.base}class/make/", form).status_code == 302

    def rename(self, old, new):
        pupil = self.league.memberships.get(user__nickname=old)
        assert self.api.patch(f"/api/v1{self.base}members/{pupil.pk}/", {"name": new}).status_code == 200

    def newcomers(self, text):
        names = self.preview(text=text).context["roster"].names
        assert self.preview_by_api(text=text).json()["names"] == names
        return names


@pytest.fixture
def teacher(owner):
    return Teacher(owner)


def upload(data):
    return SimpleUploadedFile("register.csv", data)


def hidden(page, name):
    return html.unescape(re.search(rf'name="{name}"\s+value="([^"]*)"', page.text)[1])


@pytest.mark.parametrize("name", FILES)
def test_a_register_gives_its_pupils_uploaded_or_pasted_on_the_page_and_by_the_api(teacher, name):
    data, (encoding, names, unticked) = (REGISTERS / name).read_bytes(), FILES[name]
    for given in (lambda: {"file": upload(data)}, lambda: {"text": data.decode(encoding)}):
        roster = teacher.preview(**given()).context["roster"]
        assert roster.names == teacher.preview_by_api(**given()).json()["names"] == names
        others = [line for line in roster.lines if not line.wanted]
        assert all(line.note and line.name.startswith(start) for line, start in zip(others, unticked, strict=True))


def test_a_guessed_encoding_says_so_and_can_be_changed_without_the_file(teacher):
    guessed = teacher.preview(file=upload("Iñigo\nAda\nBen".encode("cp1252")))
    assert "so we guessed" in guessed.text
    assert "Iñigo (Western European)" in guessed.text
    again = {"carried": hidden(guessed, "carried")}
    for encoding, name in [("cp1250", "Ińigo"), ("cp1252", "Iñigo")]:
        chosen = teacher.preview(**again, encoding=encoding)
        assert chosen.context["roster"].names == [name, "Ada", "Ben"]
        assert "so we guessed" not in chosen.text
        assert hidden(chosen, "carried") == again["carried"]
    assert "Iñigo\nAda\nBen</textarea>" in teacher.preview(**again, encoding="cp1252", edit="").text


def test_unicode_asks_nothing_about_its_encoding(teacher):
    assert 'name="encoding"' not in teacher.preview(file=upload("Iñigo\nAda".encode())).text


def test_the_api_tells_a_guess_and_takes_an_encoding(teacher):
    data = "Iñigo\nAda\nBen".encode("cp1252")
    assert teacher.preview_by_api(file=upload(data)).json()["encoding_is_guess"]
    chosen = teacher.preview_by_api(file=upload(data), encoding="cp1252").json()
    assert (chosen["names"][0], chosen["encoding"], chosen["encoding_is_guess"]) == ("Iñigo", "cp1252", False)


def test_whatever_can_be_guessed_can_be_chosen():
    assert set(LEGACY_ENCODINGS) < set(ENCODINGS)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"carried": "A"}, "got lost on the way"),
        ({"carried": "QWRh", "encoding": "rot13"}, "not one of the available choices"),
        ({"text": "Ada Birch", "part": "middle"}, "no such part"),
        ({"text": r"{\rtf1 Ada}"}, "not a CSV or text file"),
    ],
)
def test_a_bad_choice_is_refused_with_its_cause(teacher, fields, cause):
    assert cause in teacher.preview(**fields).text


def test_the_api_wants_a_text_or_a_text_file(teacher):
    assert list(teacher.preview_by_api(take="1").json()["fields"]) == ["text"]
    assert teacher.preview_by_api(file=upload(b"PK\x03\x04 a workbook")).json()["code"] == "not-text"


def test_a_renamed_pupil_is_known_again_even_with_a_new_slip(teacher):
    teacher.add("Ada\nD'Arcy\nSam\nSam")
    teacher.rename("D'Arcy", "Dee")
    teacher.rename("Sam 2", "Sammy")
    services.reissue_slip(pupil=teacher.league.memberships.get(user__nickname="Dee"))
    assert teacher.newcomers("Ada\nd’arcy\nSam\nSam\nCleo") == ["Cleo"]
    assert "as “Dee”" in teacher.preview(text="D'Arcy").text


def test_a_name_that_was_typed_over_in_the_preview_is_known_again(teacher):
    teacher.add("Name\nAlexander\nAda", Alexander="Alex")
    teacher.add("Ada", Ada="Ada K")
    assert teacher.newcomers("Alexander\nAda\nAda\nBen") == ["Ben"]


def test_the_api_can_say_what_the_register_called_each_pupil(teacher):
    listed_as = teacher.preview_by_api(text="Alexander\nAda").json()["listed_as"]
    path = f"/api/v1{teacher.base}pupils/"
    assert teacher.api.post(path, {"names": ["Alex"], "listed_as": listed_as}).status_code == 400
    assert teacher.api.post(path, {"names": ["Alex", "Ada"], "listed_as": listed_as}).status_code == 201
    assert teacher.newcomers("Alexander\nAda") == []


def test_a_new_namesake_is_told_from_the_pupil_who_was_there(teacher):
    teacher.add("Surname,Forename\nCole,Sam\nDunn,Ada")
    assert teacher.newcomers("Surname,Forename\nAbel,Sam\nCole,Sam\nDunn,Ada") == ["Sam A"]
    assert teacher.newcomers("Sam Cole\nAda Dunn\nBen Fox") == ["Ben Fox"]


def test_a_former_name_is_stored_nowhere_and_its_mark_goes_with_the_pupil(teacher, owner, capsys):
    teacher.add("Surname,Forename\nFeatherstone,Poobrain")
    teacher.rename("Poobrain", "Pat")
    call_command("dumpdata")
    assert not re.search("poobrain|featherstone", capsys.readouterr().out, re.IGNORECASE)
    assert Teacher(owner).newcomers("Poobrain") == ["Poobrain"]
    services.delete_class(league=teacher.league)
    assert not RegisterMark.objects.exists()
