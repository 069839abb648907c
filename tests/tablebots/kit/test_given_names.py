"""A name that the site gave is in the reader's language on pages, and English in rows, links and the API."""

import csv
import io

import pytest
from django.template import Context, Template

from leagues.services import close_season
from robots.engine import BOSSES, GUARDS, HOUSE_BOTS
from robots.engine.bot_names import BOT_NAMES
from tablebots.bots.naming import suggest_name
from tablebots.kit.given_names import built_in_name
from tablebots.party.services.groups import home_group
from tablebots.site.operations import takedowns
from tablebots.site.operations.models import Report
from tests.fixtures.cast import api, make_user, pages, run_jobs
from tests.fixtures.languages import READER, WRITER, speaking
from tests.leagues.cast import enter, make_league, open_league

pytestmark = pytest.mark.django_db


def read(user, address):
    with speaking(READER):
        return pages(user).get(address).text


def test_every_built_in_bot_has_a_name_to_translate():
    assert set(BOT_NAMES) == {*HOUSE_BOTS, *BOSSES, *GUARDS}


def test_a_link_keeps_the_english_name():
    with speaking(READER):
        page = Template("{{ name }} {{ name|urlencode }}").render(Context({"name": built_in_name("crab")}))
    assert page == "xr⟦crab⟧ crab"


def test_built_in_names_are_translated_on_pages_and_in_their_csv_but_not_in_the_api_or_when_typed(seeded, owner):
    enter(open_league(), owner, name="veteran")
    run_jobs()
    with speaking(WRITER):
        close_season(season=open_league().seasons.get(), organiser=make_user("sam", is_staff=True))
    for address in ("/leagues/open/", "/leagues/open/seasons/1/"):
        page = read(owner, address)
        assert all(name in page for name in ("xr⟦Open League⟧", "xr⟦dodger⟧", ">veteran<"))
    assert "xr⟦The Summit⟧" not in read(owner, make_league(owner, name="The Summit").get_absolute_url())

    with speaking(READER):
        assert api(owner).get("/api/v1/leagues/open/").json()["name"] == "Open League"
        programs = api(owner).get("/api/v1/leagues/open/standings/csv/").content.decode("utf-8-sig")
    heading, *rows = csv.reader(io.StringIO(programs))
    assert heading == ["rank", "bot", "player", "score", "win", "draw", "loss", "exact"]
    assert ["dodger", "House bot", "True"] in [[row[1], row[2], row[-1]] for row in rows]
    peoples = read(owner, "/leagues/open/standings.csv")
    assert all(words in peoples for words in ("xr⟦rank⟧,xr⟦bot⟧", "xr⟦dodger⟧,xr⟦House bot⟧", "xr⟦True⟧"))


@pytest.mark.parametrize(("sent", "stored", "shown"), [("xw⟦Cup 1⟧", "Cup 1", "xr⟦Cup 1⟧"), ("Mai", "Mai", "Mai")])
def test_a_tournaments_suggested_name_follows_the_reader_unless_it_is_changed(owner, sent, stored, shown):
    league = make_league(owner)
    new = f"/leagues/{league.slug}/tournaments/new/"
    with speaking(WRITER):
        assert 'value="xw⟦Cup 1⟧"' in pages(owner).get(new).text
        address = pages(owner).post(new, {"name": sent, "format": "swiss", "when": "now", "games": 2}).url
    assert league.tournaments.get().name == stored
    assert f"<bdi>{shown}</bdi>" in read(owner, address)


def test_a_first_groups_name_follows_the_reader(owner):
    with speaking(WRITER):
        group = home_group(user=owner)
    assert "<bdi>xr⟦Our table⟧</bdi>" in read(owner, f"/party/groups/{group.pk}/")


def test_a_report_in_any_language_takes_a_name_down_and_its_alias_follows_the_reader(seeded, owner):
    entry = enter(open_league(), owner, name="Bolt")
    with speaking(WRITER):
        pages().post(f"/report/?entry={entry.pk}")
        report = Report.objects.get()
        assert report.quotes_bot("Bolt")
        assert report.quotes_player(owner.name)
        takedowns.take_down_reported_player(report=report, by=make_user("sam", is_staff=True))
    owner.refresh_from_db()
    assert owner.nickname.startswith("Player ")
    assert f"<bdi>xr⟦{owner.nickname}⟧</bdi>" in read(None, entry.get_absolute_url())


def test_a_suggested_name_is_made_of_the_languages_own_words():
    with speaking(READER):
        assert suggest_name().startswith("xr⟦")
    assert len({suggest_name() for _try in range(100)}) > 12
