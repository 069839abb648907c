from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from leagues import services
from leagues.models import FinalStanding, Trophy
from tablebots.accounts.models import User
from tablebots.bots.services import delete_bot
from tablebots.jobs import worker
from tests.fixtures.cast import api, delete_user, make_user, pages, run_jobs
from tests.fixtures.forms import form_fields
from tests.leagues.cast import enter, later, make_league, refusal


@pytest.fixture
def league(owner, teammate):
    league = make_league(owner, time_zone="Asia/Tokyo")
    enter(league, owner, "wall-walker", name="Second")
    enter(league, teammate, "veteran", name="First")
    run_jobs()
    return league


def path(league, rest=""):
    return f"/api/v1/leagues/{league.slug}/seasons/1/{rest}"


def final_table(league):
    return api(league.founder).get(path(league, "standings/")).json()["results"]


def close_in_an_hour(league):
    closes_at = (timezone.now() + timedelta(hours=1)).isoformat()
    assert api(league.founder).patch(path(league), {"closes_at": closes_at}).status_code == 200


def test_closing_freezes_the_table_awards_trophies_and_carries_entries_over(league, owner, teammate, outsider):
    live = [row.score for row in league.standings.shown()]
    assert api(owner).post(path(league, "close/")).json()["closed_at"]
    frozen = final_table(league)
    assert [(row["rank"], row["bot_name"]) for row in frozen] == [(1, "First"), (2, "Second")]
    assert [row["score"] for row in frozen] == live
    assert league.entries.count() == 2
    enter(league, outsider, "dodger")
    delete_bot(bot=teammate.bots.get())
    run_jobs()
    assert final_table(league) == frozen
    [trophy] = api(owner).get(f"/api/v1/players/{teammate.public_id}/trophies/").json()["results"]
    assert (trophy["place"], trophy["title"], trophy["bot_name"]) == (1, "Season 1", "First")
    assert "First" in pages(owner).get(trophy["link"]).text


def test_closing_twice_closes_one_season(league, owner):
    assert api(owner).post(path(league, "close/")).json() == api(owner).post(path(league, "close/")).json()
    assert (league.seasons.count(), Trophy.objects.count()) == (2, 2)
    assert api(owner).patch(path(league), {"name": "Again"}).json()["code"] == "season-closed"


def test_a_season_waits_for_what_was_entered_in_time_and_takes_no_more(league, owner, outsider):
    enter(league, outsider, "dodger")
    assert api(owner).post(path(league, "close/")).json()["closed_at"] is None
    with refusal("season-closing"):
        enter(league, make_user("late"))
    run_jobs()
    assert len(final_table(league)) == 3


def test_a_season_does_not_wait_for_ever(league, owner, outsider, monkeypatch):
    monkeypatch.setattr("leagues.ladder.pairings.odds", lambda a, b: 1 / 0)
    enter(league, outsider, "dodger")
    api(owner).post(path(league, "close/"))
    worker.work("matches")
    assert final_table(league) == []
    with later(minutes=11):
        worker.work("matches")
    assert len(final_table(league)) == 2


def test_a_season_closes_on_its_date_whatever_ran_before(league, outsider):
    close_in_an_hour(league)
    enter(league, outsider, "dodger")
    with later(minutes=59):
        run_jobs()
    assert final_table(league) == []
    with later(minutes=61):
        run_jobs()
    assert (len(final_table(league)), league.seasons.count()) == (3, 2)


def test_after_downtime_a_season_closes_once_with_what_was_entered_in_time(league, outsider):
    close_in_an_hour(league)
    enter(league, outsider, "dodger")
    with later(days=30):
        run_jobs()
    assert (len(final_table(league)), league.seasons.count()) == (3, 2)


def test_what_happens_after_the_date_stays_out_of_the_table_even_with_no_worker(league, outsider):
    close_in_an_hour(league)
    with later(hours=2):
        enter(league, outsider, "dodger")
        run_jobs()
    assert len(final_table(league)) == 2


def test_a_date_can_be_taken_back(league, owner):
    close_in_an_hour(league)
    api(owner).patch(path(league), {"closes_at": None})
    with later(hours=2):
        run_jobs()
    assert league.seasons.count() == 1


def test_the_date_on_the_page_is_in_the_leagues_time_zone(league, owner):
    year = timezone.now().year + 1
    pages(owner).post(f"/leagues/{league.slug}/seasons/", {"closes_at": f"{year}-07-01T12:00"})
    assert league.seasons.get().closes_at == datetime(year, 7, 1, 3, tzinfo=UTC)
    assert "12:00 JST" in pages(owner).get(league.get_absolute_url()).text


@pytest.mark.parametrize("when", ["0001-01-01T00:00", "2001-01-01T00:00", "9999-12-31T23:59", "soon"])
def test_a_date_that_makes_no_sense_is_refused(league, owner, when):
    assert api(owner).patch(path(league), {"closes_at": when}).status_code == 400
    assert 'class="fault"' in pages(owner).post(f"/leagues/{league.slug}/seasons/", {"closes_at": when}).text


def test_a_deleted_player_stays_in_the_table_without_a_name(league, owner, teammate):
    api(owner).post(path(league, "close/"))
    before = final_table(league)
    delete_user(teammate)
    assert final_table(league) == [
        before[0] | {"bot_name": "A retired bot", "player_name": "A former player"},
        before[1],
    ]
    assert FinalStanding.objects.values_list("kept_bot_name", "kept_player_name").get(rank=1) == ("", "")


def test_renaming_and_suspending_reach_past_seasons(league, owner, teammate):
    api(owner).post(path(league, "close/"))
    entry = league.entries.get(bot__owner=teammate)
    services.rename_entry(entry=entry, name="Polite")
    services.rename_member(membership=entry.membership, name="Kind")
    assert (final_table(league)[0]["bot_name"], final_table(league)[0]["player_name"]) == ("Polite", "Kind")
    assert teammate.trophies.get().bot_name == "Polite"
    User.objects.filter(pk=teammate.pk).update(is_active=False)
    assert final_table(league)[0]["player_name"] == "A former player"


def test_equals_share_a_trophy_and_a_lone_bot_or_a_house_bot_gets_none(seeded, owner, teammate):
    lone, twins, house = make_league(owner), make_league(owner), make_league(owner, house_bots=True)
    for league, player in (lone, owner), (twins, owner), (twins, teammate):
        enter(league, player)
    run_jobs()
    for league in lone, twins, house, make_league(owner):
        assert services.close_season(season=league.seasons.get(), organiser=owner).closed_at
    assert list(Trophy.objects.values_list("league", "place")) == [(twins.pk, 1)] * 2


def open_tab(league):
    """The founder's browser, and the page's form as it would send it."""
    client = pages(league.founder)
    return client, *form_fields(client.get(f"/leagues/{league.slug}/seasons/"), "Close the season now")


def test_a_name_typed_before_closing_names_the_season_and_its_trophies(league):
    client, action, fields = open_tab(league)
    for _tap in range(2):
        page = client.post(action, fields | {"name": "Autumn", "closes_at": "junk"}, follow=True)
        assert "already ended" not in page.text
    assert list(league.seasons.order_by("number").values_list("name", flat=True)) == ["Autumn", ""]
    assert set(Trophy.objects.values_list("title", flat=True)) == {"Autumn"}


def test_a_bad_name_is_shown_again_and_closes_nothing(league):
    client, action, fields = open_tab(league)
    page = client.post(action, fields | {"name": "x" * 61}).text
    assert 'class="fault"' in page
    assert "x" * 61 in page
    assert league.seasons.count() == 1


def test_closing_keeps_a_name_that_was_given_in_another_tab(league, owner):
    client, action, fields = open_tab(league)
    api(owner).patch(path(league), {"name": "Autumn"})
    client.post(action, fields)
    assert league.seasons.exclude(closed_at=None).get().name == "Autumn"


def test_a_stale_tab_neither_names_nor_closes_the_next_season(league, owner):
    client, action, fields = open_tab(league)
    typed = fields | {"name": "Autumn"}
    api(owner).post(path(league, "close/"))
    assert "had already ended" in client.post(action, typed, follow=True).text
    answer = client.post(f"/leagues/{league.slug}/seasons/", typed)
    assert "nothing was saved" in answer.text
    assert list(league.seasons.values_list("name", flat=True)) == ["", ""]
    client.post(*form_fields(answer, "Save"))
    assert league.seasons.get(number=2).name == "Autumn"


def test_a_trophy_is_dated_in_its_leagues_time_zone(league, owner):
    api(owner).post(path(league, "close/"))
    Trophy.objects.update(awarded_at=datetime(2026, 3, 1, 20, tzinfo=UTC))
    assert "2 Mar 2026" in pages(owner).get(f"/leagues/players/{owner.public_id}/").text
