import uuid

import pytest

from leagues import services
from leagues.access import coach_offered
from leagues.models import Entry
from tablebots.bots.models import BotVersion
from tests.fixtures.cast import api, make_user, make_version, run_jobs
from tests.leagues.cast import enter, make_league, make_pupil, open_league, refusal, table, table_from_scratch


def post(player, league, version, **more):
    return api(player).post(f"/api/v1/leagues/{league.slug}/entries/", {"version": str(version.pk), **more})


def test_an_entry_is_ranked_beside_the_house_bots(seeded, owner):
    answer = post(owner, open_league(), make_version(owner, "dodger"))
    assert (answer.status_code, answer.json()["rank"]) == (201, None)
    assert api().get("/api/v1/leagues/open/standings/").json() == {"results": [], "next": None, "pending": 5}
    run_jobs()
    page = api().get("/api/v1/leagues/open/standings/").json()
    rows = {row["bot_name"]: (row["rank"], row["score"]) for row in page["results"]}
    assert (page["pending"], set(rows)) == (0, {"Bolt", "dodger", "duelist", "veteran", "wall-walker"})
    assert rows["Bolt"] == rows["dodger"]
    assert api().get(f"/api/v1/entries/{answer.json()['id']}/").json()["rank"] == rows["Bolt"][0]
    assert open_league().memberships.get().user == owner


def test_a_lone_entry_has_no_score(owner):
    league = make_league(owner)
    enter(league, owner)
    run_jobs()
    page = api(owner).get(f"/api/v1/leagues/{league.slug}/standings/").json()
    assert (page["pending"], [(row["rank"], row["score"]) for row in page["results"]]) == (0, [(1, None)])


def test_a_player_holds_three_entries_in_the_open_league(seeded, owner):
    versions = [make_version(owner) for _ in range(4)]
    answers = [post(owner, open_league(), version) for version in versions]
    assert [answer.status_code for answer in answers] == [201, 201, 201, 409]
    assert answers[3].json()["code"] == "too-many-entries"
    assert post(owner, open_league(), make_version(owner, "rest", bot=versions[0].bot)).status_code == 201
    assert post(owner, open_league(), versions[3], replacing=answers[1].json()["id"]).status_code == 201
    assert Entry.objects.owned_by(owner).count() == 3


def test_entering_the_same_version_twice_changes_nothing(seeded, owner):
    version = make_version(owner)
    assert post(owner, open_league(), version).json() == post(owner, open_league(), version).json()


def test_a_refused_swap_keeps_the_old_entry(owner):
    league = make_league(owner, card_limit=3)
    kept = enter(league, owner, "wall-walker")
    answer = post(owner, league, make_version(owner, "dodger"), replacing=str(kept.pk)).json()
    assert answer["detail"] == "This bot has 9 cards, and this league allows 3. Make it smaller."
    assert league.entries.get() == kept


def test_only_its_owner_can_enter_a_version(seeded, owner, outsider):
    version = make_version(owner)
    BotVersion.objects.filter(pk=version.pk).update(published=True)
    house = open_league().entries.first().version
    missing = BotVersion(pk=uuid.uuid4())
    assert [post(outsider, open_league(), other).status_code for other in (version, house, missing)] == [404] * 3


@pytest.mark.parametrize("status", ["reading", "unsure", "rejected"])
def test_only_a_working_version_can_be_entered(seeded, owner, status):
    version = make_version(owner)
    BotVersion.objects.filter(pk=version.pk).update(status=status)
    assert post(owner, open_league(), version).json()["code"] == f"version-{status}"
    assert not open_league().memberships.exists()


def test_a_pupil_cannot_enter_a_public_league(seeded, owner):
    pupil = make_pupil(make_league(owner), "Ada")
    assert post(pupil, open_league(), make_version(pupil)).status_code == 404


def test_in_a_frozen_league_only_an_organiser_takes_a_bot_off(owner, teammate):
    league = make_league(owner)
    entry = enter(league, teammate)
    services.change_league(league=league, frozen=True)
    assert post(teammate, league, make_version(teammate, "rest", bot=entry.bot)).json()["code"] == "frozen"
    assert api(teammate).delete(f"/api/v1/entries/{entry.pk}/").json()["code"] == "frozen"
    assert api(owner).delete(f"/api/v1/entries/{entry.pk}/").status_code == 204
    assert not league.entries.exists()


def test_an_organisers_name_for_a_bot_outlasts_new_versions_and_can_be_undone(owner, teammate):
    league = make_league(owner)
    entry = enter(league, teammate, name="Rude")
    path = f"/api/v1/entries/{entry.pk}/"
    api(owner).patch(path, {"bot_name": " Polite "})
    assert enter(league, teammate, "rest", bot=entry.bot).name == "Polite"
    assert api(owner).patch(path, {"bot_name": ""}).json()["bot_name"] == "Rude"


def test_a_full_open_league_retires_its_lowest_player(seeded, settings, owner, teammate, outsider):
    settings.QUOTAS = {"league-entries": 6}
    league = open_league()
    enter(league, owner, "attack", name="Strong")
    enter(league, teammate, "dodger", name="Weaker")
    run_jobs()
    assert [row.bot_name for row in league.standings.shown()][-2:] == ["Weaker", "wall-walker"]
    enter(league, outsider, "rest", name="New")
    assert {entry.name for entry in league.entries.exclude(membership=None)} == {"Strong", "New"}
    run_jobs()
    assert len(table(league)) == 6
    assert table(league) == table_from_scratch(league)


def test_another_full_league_refuses_but_takes_new_versions(settings, owner, teammate):
    settings.QUOTAS = {"league-entries": 1}
    league = make_league(owner)
    entry = enter(league, owner)
    with refusal("too-many-league-entries"):
        enter(league, teammate)
    assert enter(league, owner, "rest", bot=entry.bot) == entry


def test_seeding_order_is_the_ladder_and_then_the_unscored(owner, teammate, outsider):
    league = make_league(owner)
    weak, strong = enter(league, owner, "wall-walker"), enter(league, teammate, "veteran")
    run_jobs()
    unscored = enter(league, outsider, "duelist")
    assert services.ranked_entries(league) == [strong, weak, unscored]


def test_opponents_and_the_grid_give_each_side_its_own_odds(seeded):
    run_jobs()
    dodger = open_league().entries.get(bot__name="dodger")
    rows = api().get(f"/api/v1/entries/{dodger.pk}/opponents/").json()["results"]
    assert (len(rows), rows[0]["bot_name"]) == (3, "wall-walker")
    odds = next(row["odds"] for row in rows if row["bot_name"] == "duelist")
    assert odds["wins"] == pytest.approx([0.527727, 0.365264], abs=1e-6)
    grid = api().get("/api/v1/leagues/open/grid/").json()
    at = [row["bot_name"] for row in grid["rows"]].index
    assert grid["cells"][at("dodger")][at("duelist")] == odds
    assert grid["cells"][at("duelist")][at("dodger")]["wins"] == odds["wins"][::-1]
    assert grid["cells"][0][0] is None


def test_the_coach_is_off_for_pupils_and_for_bots_in_a_league_without_it(owner, teammate):
    league = make_league(owner, coach=False)
    entered, organisers = enter(league, teammate).version, enter(league, owner).version
    assert not coach_offered(make_pupil(league, "Ada"))
    assert not coach_offered(teammate, entered)
    assert coach_offered(teammate, make_version(teammate))
    assert coach_offered(owner, organisers)
    assert coach_offered(make_pupil(make_league(make_user("other")), "Ada"))
