"""A page's CSV is in its reader's language, and anyone can import it."""

import pytest
from django.utils import translation

from robots import languages
from tablebots.kit.refusals import Refusal
from tablebots.party.csv_words import CsvWords
from tablebots.party.exports import export_response
from tablebots.party.imports import read_archive
from tablebots.party.models import Group
from tests.fixtures.languages import READER, Cyrillic, speaking
from tests.tablebots.party.evenings import play_evenings
from tests.tablebots.party.test_imports import as_file, exported


def test_a_file_in_any_language_holds_what_the_english_one_does_and_the_apis_stays_english(table):
    group = Group.objects.get(pk=play_evenings(table))
    for file in ("games.csv", "rounds.csv"):
        english = exported(table, group.pk, file)
        expected = read_archive(as_file(english))
        with speaking(READER, Cyrillic):
            translated = export_response(group, file).content
            assert not any(word in translated for word in (b"mode", b"versus", b"finished", b"standard", b"slow"))
            assert read_archive(as_file(translated)) == expected
            assert exported(table, group.pk, file) == english
        for code in languages.codes():
            with translation.override(code):
                translated = export_response(group, file).content
            assert read_archive(as_file(translated)) == expected, code


@pytest.mark.parametrize("code", languages.codes())
def test_no_two_words_that_an_import_must_tell_apart_are_the_same(code):
    words = CsvWords.of(code)
    for table in (words.headings, *words.cells.values()):
        folded = [word.casefold() for word in table.values()]
        assert [word for word in folded if folded.count(word) > 1] == []


def test_a_fault_names_the_column_and_its_words_as_the_file_has_them():
    headings = ",".join(f"xr⟦{column}⟧" for column in ("game", "date", "mode", "variant", "status", "players", "chips"))
    with speaking(READER), pytest.raises(Refusal, match="“xr⟦mode⟧” must be one of: xr⟦team⟧xr⟦, ⟧xr⟦versus⟧"):
        read_archive(as_file(f"{headings}\n1,2024-05-31,solo,,,Ann,3\n"))
