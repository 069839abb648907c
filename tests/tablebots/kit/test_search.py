import pytest

from leagues.models import League
from tablebots.kit import search
from tests.fixtures.cast import make_user, pages, run_jobs
from tests.leagues.cast import enter, make_league

ALIKE = [
    ("D’Arcy", "d'arcy"),
    ("O'Neil", "O’NEIL"),
    ("Hawaiʻi", "hawaii"),
    ("Émile", "éMILE"),
    ("Жужа", "жУЖ"),
    ("Οδυσσέας", "ΟΔΥΣΣΕΑΣ"),
    ("Großer Bär", "GROSSER  BÄR"),
    ("İpek Işık", "ipek ışık"),
    ("Արամ", "արամ"),
    ("ロボット", "ﾛﾎﾞ"),
    ("로봇", "로"),
    ("100%_sure", "%_"),
]


def test_every_search_box_ignores_case_and_apostrophes_in_every_script(owner):
    ladder = make_league(owner, visibility="public")
    for name, _typed in ALIKE:
        make_league(owner, name=name, visibility="public")
        enter(ladder, make_user(name), name=name)
    run_jobs()
    visitor, staff = pages(), pages(make_user("sam", is_staff=True))
    for name, typed in ALIKE:
        query = {"q": typed}
        assert [league.name for league in visitor.get("/leagues/", query).context["page"]] == [name]
        assert [row.entry.name for row in visitor.get(ladder.get_absolute_url(), query).context["page"]] == [name]
        assert [entry.name for entry in visitor.get("/simulator/pick/", query).context["page"]] == [name]
        for rows in ("accounts/user", "bots/bot", "leagues/league", "leagues/entry"):
            assert [str(row) for row in staff.get(f"/admin/{rows}/", query).context["cl"].result_list] == [name]


def test_a_ladder_is_searched_by_the_player_names_that_it_shows(owner):
    league = make_league(owner, visibility="public")
    enter(league, make_user("Жужа"), name="First")
    enter(league, make_user("Жужа 2", nickname="Émile"), name="Second")
    run_jobs()
    found = [pages().get(league.get_absolute_url(), {"q": typed}).context["page"] for typed in ("жужа", "émile")]
    assert [[row.entry.name for row in page] for page in found] == [["First"], ["Second"]]


def test_staff_can_search_for_words_of_several_columns(owner, teammate):
    league = make_league(owner)
    entries = [enter(league, player, name="Émile") for player in (owner, teammate)]
    listed = pages(make_user("sam", is_staff=True)).get("/admin/leagues/entry/", {"q": "THEO émile"})
    assert list(listed.context["cl"].result_list) == entries[1:]


@pytest.mark.parametrize(("name", "typed"), [("ロボット", "ロホ"), ("로봇", "보"), ("कील", "कल")])
def test_the_marks_that_make_another_letter_still_count(name, typed):
    assert search.search_key(typed) not in search.search_key(name)


def test_a_search_that_fits_too_many_rows_gives_the_first_ones(owner, monkeypatch):
    monkeypatch.setattr(search, "MOST_FOUND", 2)
    for name in ("Club 1", "Club 2", "Club 3", "Other"):
        make_league(owner, name=name)
    found = search.matching(League.objects.order_by("-name"), "club", within=["name"])
    assert [league.name for league in found] == ["Club 3", "Club 2"]
