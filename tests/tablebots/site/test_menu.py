import re

import pytest

from tests.fixtures.cast import make_version, markup, pages
from tests.leagues.cast import make_league
from tests.leagues.tournaments.cast import held


@pytest.mark.django_db
def test_the_menu_marks_the_part_of_the_site_that_a_page_belongs_to(owner):
    league = make_league(owner)
    expected = {
        "/": [],
        make_version(owner).get_absolute_url(): ["/bots/"],
        "/editor/": ["/bots/"],
        league.get_absolute_url(): ["/leagues/"],
        held(league, "knockout").get_absolute_url(): ["/leagues/"],
        "/simulator/pick/": ["/simulator/"],
        "/missions/": ["/missions/"],
        "/rules/": ["/missions/"],
        "/deck/": ["/bots/"],
        "/party/best-teams/": ["/party/"],
    }
    client = pages(owner)
    marked = {path: re.findall(r'href="([^"]+)" aria-current="true"', markup(client.get(path))) for path in expected}
    assert marked == expected
