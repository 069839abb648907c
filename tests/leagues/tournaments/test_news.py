import re
from datetime import timedelta

from django.utils import timezone

from leagues.tournaments.news import read_news
from tests.fixtures.cast import pages, run_jobs
from tests.leagues.cast import enter
from tests.leagues.tournaments.cast import held


def look_at_home(client):
    """As a browser does, which sends the page's hidden form."""
    page = client.get("/").text
    assert client.post(re.search(r'hx-post="(/news/.*?)"', page)[1]).status_code == 204
    return page


def test_a_page_that_was_only_fetched_uses_up_no_news(league, owner, set_clock):
    enter(league, owner)
    run_jobs()
    for hours in 0, 1:
        set_clock(timezone.now() + timedelta(hours=hours))
        assert "Since your last visit" in pages(owner).get("/").text


def test_the_home_page_tells_of_tournaments_and_ladder_moves_since_the_last_visit(league, owner, teammate, set_clock):
    start, client = timezone.now(), pages(owner)
    enter(league, owner, "forward", name="Crasher")
    run_jobs()
    assert "joined" in look_at_home(client)
    set_clock(start + timedelta(hours=1))
    enter(league, teammate, "rest", name="Sleeper")
    held(league)
    set_clock(start + timedelta(hours=2))
    for _reload in range(2):
        page = look_at_home(client)
        assert "came 2nd of 2" in page
        assert "slipped from 1st to 2nd" in page
    set_clock(start + timedelta(hours=3))
    assert "Since your last visit" not in look_at_home(client)


def test_a_league_that_one_has_left_gives_no_news(league, owner, teammate):
    enter(league, owner, "forward")
    enter(league, teammate, "rest")
    held(league)
    assert [entrant.rank for entrant in read_news(player=teammate).placings] == [1]
    league.memberships.filter(user=teammate).delete()
    assert not read_news(player=teammate)
