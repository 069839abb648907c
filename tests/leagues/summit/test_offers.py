import re

from leagues.services import enter_league
from robots.engine import BOSSES, GUARDS
from tests.fixtures.cast import api, make_version, markup, pages, run_jobs
from tests.leagues.cast import enter, make_league, open_league, the_summit
from tests.leagues.summit.field import padded
from tests.robots.engine.guard_recipes import ATTACK, CLIMBER, PATROL


def entered_by(page):
    return re.findall(r'action="/leagues/([^/]+)/enter/"', page)


def test_a_bots_page_leads_with_the_summit(seeded, owner):
    club = make_league(owner)
    assert entered_by(pages(owner).get(make_version(owner).get_absolute_url()).text) == ["summit", club.slug, "open"]


def test_a_rank_on_the_summit_shows_wherever_a_bot_is_listed(seeded, owner, teammate):
    entry = enter(the_summit(), owner, ATTACK)
    enter_league(league=open_league(), version=entry.version, player=owner)
    enter(the_summit(), teammate, PATROL)
    run_jobs()
    for path in "/", "/bots/", entry.bot.get_absolute_url():
        assert "Rank 2 of 2" in markup(pages(owner).get(path))
    assert re.findall(r"#(\d) ·<bdi>The Summit", markup(pages().get("/simulator/pick/"))) == ["1", "2"]


def test_a_leaders_own_page_says_so(seeded, owner):
    entry = enter(the_summit(), owner, CLIMBER)
    assert "badge leader" not in pages(owner).get(entry.bot.get_absolute_url()).text
    run_jobs()
    assert "badge leader" in pages(owner).get(entry.bot.get_absolute_url()).text


def test_a_built_in_bots_twin_is_told_what_to_do_wherever_it_is_offered(seeded, owner):
    version, client = make_version(owner, padded(BOSSES["champion"])), pages(owner)
    advice = "This bot fights just like champion, which comes with the game. Change a card"
    page = markup(client.get(version.get_absolute_url()))
    assert advice in page
    assert "Make it your own" in page
    assert entered_by(page) == ["open"]

    path = "/leagues/summit/enter/"
    assert (
        advice in client.post(path, {"version": version.pk}, HTTP_REFERER=f"http://testserver{path}", follow=True).text
    )
    assert (
        api(owner).post("/api/v1/leagues/summit/entries/", {"version": version.pk}).json()["detail"].startswith(advice)
    )
    assert "just like crab" in client.get(make_version(owner, GUARDS["crab"]).get_absolute_url()).text
