"""A class's own CSV files, in any language, give its names again when they are pasted in as a register."""

import pytest
from django.utils import translation

from leagues.classes.services import add_pupils, preview_register
from robots import languages
from tests.fixtures.cast import pages
from tests.leagues.cast import make_league

NAMES = ["Ada", "Ben", "Zoë"]


@pytest.mark.parametrize("code", languages.codes())
def test_a_classs_downloads_are_registers_too(code, owner):
    league, next_year = make_league(owner), make_league(owner, name="Next year")
    add_pupils(league=league, organiser=owner, names=NAMES)
    for file in ("status.csv", "progress.csv"):
        text = pages(owner).get(f"/leagues/{league.slug}/class/{file}?language={code}").text
        assert ("Ada;" in text) == (code != languages.SOURCE)
        with translation.override(code):
            assert preview_register(league=next_year, text=text).names == NAMES
