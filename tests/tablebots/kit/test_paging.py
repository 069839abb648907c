import re
from html import unescape

import pytest
from django.template.loader import render_to_string

from leagues.views import members
from tablebots.kit.paging import page_of
from tests.fixtures.cast import pages
from tests.leagues.cast import enter, make_league


@pytest.mark.parametrize(
    ("asked", "number"),
    [("2", 2), ("3", 3), ("4", 3), ("9" * 30, 3), ("0", 1), ("-1", 1), ("", 1), ("two", 1), ("²", 1), ("1.5", 1)],
)
def test_junk_gives_the_first_page_and_a_number_past_the_end_the_last(rf, asked, number):
    page = page_of(rf.get("/", {"page": asked}), range(25), size=10)
    assert (page.number, page[0]) == (number, 10 * (number - 1))


def test_an_empty_list_has_one_page_and_no_pager(rf):
    page = page_of(rf.get("/?page=7"), [])
    assert (page.number, list(page), render_to_string("site/pager.html", {"page": page}).strip()) == (1, [], "")


def test_the_links_keep_the_rest_of_the_query(rf):
    page = page_of(rf.get("/?bot=a&bot=b&q=%3Cx%26&rows=2&columns=3"), range(25), size=10, parameter="rows")
    links = re.findall(r'href="(.*?)"', render_to_string("site/pager.html", {"page": page}))
    assert list(map(unescape, links)) == [f"?bot=a&bot=b&q=%3Cx%26&rows={number}&columns=3" for number in (1, 3)]


def test_a_profile_pages_through_all_of_a_players_entries(owner, monkeypatch):
    monkeypatch.setattr(members, "ROWS_ON_A_PROFILE", 1)
    league = make_league(owner, entries_per_player=2)
    for name in "Older", "Newer":
        enter(league, owner, name=name)
    client, path = pages(owner), f"/leagues/players/{owner.public_id}/"
    assert 'href="?entries=2"' in client.get(path).text
    assert "Newer" in client.get(path, {"entries": 2}).text
