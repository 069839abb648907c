import csv
import io
from datetime import date

import pytest
from django.utils import translation

from tablebots.kit.downloads import csv_download, download, in_english
from tablebots.kit.names import clean_name, name_key
from tablebots.kit.portraits import portrait_svg
from tablebots.kit.refusals import Refusal
from tablebots.kit.tags import percent

WALES = "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbwls\x7f")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("\ufeff Tin\u00a0 Can\r\n", "Tin Can"),
        ("Zoe\u0308", "Zoë"),
        ("ab\u202ec\0\ud800", "abc"),
        ("👩\u200d🔧", "👩\u200d🔧"),
        (WALES, WALES),
        ("Ann\u3164", "Ann"),
        ("<b>", "<b>"),
    ],
)
def test_a_name_is_tidied_but_not_changed(typed, name):
    assert clean_name(typed) == name


def test_names_that_look_the_same_compare_equal():
    assert name_key("ÉMILE") == name_key("e\u0301mile") != name_key("emile")
    assert name_key("A\u200dnn\ufe0f") == name_key("Ann")


@pytest.mark.parametrize("typed", ["", "\u200d", "\u3164", "\u2800 \u2800", "\ufe0f", "\U000e0041"])
def test_a_name_that_shows_nothing_is_no_name(typed):
    with pytest.raises(Refusal, match="Type a name"):
        clean_name(typed)


def test_csv_keeps_accents_and_numbers_and_holds_no_formula():
    response = csv_download([["Zoë", "=1+1", " @cmd", "-x", -1, 'a,"b"']], filename="t.csv")
    assert response.content.startswith(b"\xef\xbb\xbf")
    [row] = csv.reader(io.StringIO(response.content.decode("utf-8-sig")))
    assert row == ["Zoë", "'=1+1", "' @cmd", "'-x", "-1", 'a,"b"']


@pytest.mark.parametrize("code", ["de", "es", "fr"])
def test_csv_is_as_the_readers_spreadsheet_expects_and_the_apis_never_changes(code):
    def written():
        row = ["Dr. No, 1.5", "a;b", 0.527727, 1.0, 12345, None, date(2026, 3, 4)]
        return csv_download([row], filename="t.csv").content.decode("utf-8-sig")

    with translation.override(code):
        assert written() == 'Dr. No, 1.5;"a;b";0,527727;1,0;12345;;2026-03-04\r\n'
        with in_english():
            assert written() == '"Dr. No, 1.5",a;b,0.527727,1.0,12345,,2026-03-04\r\n'


def test_a_file_name_stays_text_in_its_header():
    response = download(b"", filename='../"Zoë".csv', content_type="text/csv")
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''..-%22Zo%C3%AB%22.csv"


def test_a_name_always_has_the_same_face_and_most_names_differ():
    assert portrait_svg("Bolt") == portrait_svg("Bolt")
    assert len({portrait_svg(f"Bolt {n}") for n in range(100)}) > 95


def test_a_chance_is_shown_as_a_percentage():
    assert [percent(0.527727), percent(1, 0), percent(None)] == ["52.8%", "100%", "–"]
