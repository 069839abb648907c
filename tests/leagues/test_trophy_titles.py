import io
import json
import zipfile

import pytest
from django.urls import reverse

from leagues.models import OPEN_SLUG, League, Season, Trophy
from leagues.tournaments.models import OPEN_CUP_ID
from tablebots.site.privacy.export import write_export
from tests.fixtures.cast import api, make_user, pages, run_jobs
from tests.fixtures.languages import READER, WRITER, speaking
from tests.leagues.cast import enter, make_league
from tests.leagues.tournaments.cast import held


@pytest.fixture
def league(owner, teammate):
    league = make_league(owner)
    enter(league, owner, "attack")
    enter(league, teammate, "rest")
    run_jobs()
    return league


def close_season(league):
    with speaking(WRITER):
        assert api(league.founder).post(f"/api/v1/leagues/{league.slug}/seasons/1/close/").json()["closed_at"]


def title_shown_to(player):
    """The same on the profile, in the API and in the export."""
    with speaking(READER):
        [trophy] = api(player).get(f"/api/v1/players/{player.public_id}/trophies/").json()["results"]
        assert f">{trophy['title']}<" in pages(player).get(reverse("leagues:player", args=[player.public_id])).text
        write_export(player, file := io.BytesIO())
    assert json.loads(zipfile.ZipFile(file).read("data.json"))["trophies"][0]["title"] == trophy["title"]
    return trophy["title"]


def test_a_seasons_trophy_is_in_the_readers_language_and_not_the_writers(league, owner):
    close_season(league)
    assert title_shown_to(owner) == "xr⟦Season 1⟧"
    assert owner.trophies.get().title == "Season 1"


@pytest.mark.parametrize("wording", [None, {"code": "title.of-a-later-release", "params": {}}])
def test_a_trophy_without_a_known_code_keeps_its_text(league, owner, wording):
    close_season(league)
    Trophy.objects.update(title="Season one", title_wording=wording)
    assert title_shown_to(owner) == "Season one"


def test_a_trophy_follows_its_season_from_a_number_to_a_name_and_back(league, owner):
    close_season(league)
    staff, season = pages(make_user("sam", is_staff=True)), Season.objects.get(number=1)
    for name, shown in [("May", "May"), ("", "xr⟦Season 1⟧")]:
        assert staff.post(f"/admin/leagues/season/{season.pk}/change/", {"name": name}).status_code == 302
        assert title_shown_to(owner) == shown


def test_a_typed_name_is_never_translated(league, owner):
    held(league, "round-robin", name="Open Cup", games=30)
    assert title_shown_to(owner) == "Open Cup"


def test_the_open_cups_trophy_is_translated(seeded, owner):
    league = League.objects.get(slug=OPEN_SLUG)
    league.entries.all().delete()
    enter(league, owner, "veteran")
    enter(league, make_user("ida"), "forward")
    run_jobs()
    league.founder = owner
    with speaking(WRITER):
        held(league, name="Open Cup", schedule_id=OPEN_CUP_ID)
    assert title_shown_to(owner) == "xr⟦Open Cup⟧"
