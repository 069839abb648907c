import subprocess
import sys

import pytest

from tablebots.kit.text import Decoded, NotTextError, decode


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
)
@pytest.mark.parametrize("text", ["Ada\r\nBen\r\nCleo\r\n", "Ada\nZoë\nBen\nRené"])
def test_unicode_is_no_guess(text, encoding):
    decoded = decode(text.encode(encoding))
    assert (decoded.text, decoded.is_guess) == (text, False)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Nom;Prénom\nDurand;Élodie\nMartin;François", "cp1252"),
        ("Name,Class\rZoë,7\rRené,7\rJürgen,7\r", "mac-roman"),
        ("Łukasz\nMałgorzata\nPaweł", "cp1250"),
        ("Аня\nБорис\nВера", "cp1251"),
        ("名前\n太郎\n花子\nさくら", "cp932"),
    ],
)
def test_an_older_encoding_is_guessed_and_says_so(text, encoding):
    assert decode(text.encode(encoding)) == Decoded(text, encoding, is_guess=True)


def test_a_chosen_encoding_is_used_as_it_is():
    assert decode(b"I\xf1igo", encoding="cp1252") == Decoded("Iñigo", "cp1252", is_guess=False)
    assert decode(b"I\xf1igo", encoding="utf-8").text == "I\ufffdigo"


@pytest.mark.parametrize("text", ["", "Ada\vBen", "Ada\r\n\x1a", "C++ +AGE- ~{ab~}"])
def test_plain_letters_stay_as_they_are(text):
    decoded = decode(text.encode())
    assert (decoded.text, decoded.is_guess) == (text, False)


def test_an_accent_at_the_end_of_a_long_file_counts():
    assert decode(("Ada\n" * 60_000 + "Zoë").encode()).text.endswith("Zoë")


@pytest.mark.parametrize("data", [b"PK\x03\x04 a workbook", b"%PDF-1.7\n", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"])
def test_other_kinds_of_file_are_refused(data):
    with pytest.raises(NotTextError):
        decode(data)


@pytest.mark.slow
def test_it_loads_without_django():
    check = "import sys, tablebots.kit.text; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
