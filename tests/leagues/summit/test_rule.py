"""Summit scoring as a league's setting."""

import csv
import io

import pytest

from leagues import services
from leagues.ladder.closing import current_season
from leagues.ladder.tables import table_of
from leagues.models import Trophy
from robots.engine import BOSSES, GUARDS, HOUSE_BOTS, trial
from tests.fixtures.cast import api, pages, run_jobs
from tests.leagues.cast import (
    enter,
    make_league,
    open_league,
    refusal,
    summit_from_scratch,
    summit_table,
    table,
    table_from_scratch,
    the_summit,
)
from tests.leagues.summit.cast import close, filled
from tests.leagues.summit.field import padded
from tests.robots.engine.guard_recipes import ATTACK, CLIMBER


def rows(league, path="standings/", **query):
    return api().get(f"/api/v1/leagues/{league.slug}/{path}", query).json()["results"]


def test_every_site_has_the_summit_and_the_apis_default_is_as_released(seeded, owner):
    summit = api().get("/api/v1/leagues/summit/").json()
    assert (summit["name"], summit["scoring"], summit["entries_per_player"]) == ("The Summit", "summit", 3)
    assert api().get("/api/v1/leagues/open/").json()["scoring"] == "everyone"
    made = [
        api(owner).post("/api/v1/leagues/", {"name": "Club", **given}).json() for given in ({}, {"scoring": "summit"})
    ]
    assert [league["scoring"] for league in made] == ["everyone", "summit"]
    assert api(owner).post("/api/v1/leagues/", {"name": "Club", "scoring": "elo"}).status_code == 400


def test_a_built_in_league_keeps_its_rule_and_stays(seeded):
    for league, other in (the_summit(), "everyone"), (open_league(), "summit"):
        with refusal("open-league"):
            services.change_league(league=league, scoring=other)
        with refusal("open-league"):
            services.delete_league(league=league)


@pytest.mark.parametrize("name", ["champion", "dodger", "crab"])
def test_only_a_summit_refuses_a_bot_that_behaves_like_a_built_in_one(seeded, owner, name):
    copy = padded((BOSSES | HOUSE_BOTS | GUARDS)[name])
    with refusal("built-in-bot") as refused:
        enter(the_summit(), owner, copy)
    assert name in str(refused.value)
    assert enter(open_league(), owner, copy)


def test_rows_say_trial_weight_and_seat_only_under_summit_scoring(seeded, owner):
    summit, everyone = filled(the_summit()), open_league()
    seen = {row["bot_name"]: (row["cards"], row["weight"], row["trial"], row["leader"]) for row in rows(summit)}
    assert seen["climber"] == (5, "light", trial(CLIMBER), True)
    assert seen["attack"] == (1, "light", trial(ATTACK), False)
    assert [(row["rank"], row["bot_name"]) for row in rows(summit, weight="light")] == [
        (1, "climber"),
        (2, "lookout"),
        (3, "attack"),
    ]
    assert len(rows(summit, weight="middle")) == 4
    assert api().get("/api/v1/leagues/summit/standings/?weight=feather").status_code == 400

    assert {row["bot_name"]: row["cards"] for row in rows(everyone)} == {
        name: bot.size for name, bot in HOUSE_BOTS.items()
    }
    assert not {"trial", "weight", "leader"} & rows(everyone)[0].keys()
    assert [(row["rank"], row["bot_name"]) for row in rows(everyone, weight="light")] == [(1, "wall-walker")]


def test_the_file_the_grid_and_the_pages_work_under_summit_scoring(seeded):
    league = filled(the_summit())
    text = api().get("/api/v1/leagues/summit/standings/csv/?weight=light").content.decode("utf-8-sig")
    assert [(row["rank"], row["bot"], row["cards"]) for row in csv.DictReader(io.StringIO(text))] == [
        ("1", "climber", "5"),
        ("2", "lookout", "3"),
        ("3", "attack", "1"),
    ]
    grid = api().get("/api/v1/leagues/summit/grid/").json()
    assert {column["bot_name"] for column in grid["columns"]} == {"heavy", "middle", "climber"}
    assert None not in grid["cells"][-1]
    last = table_of(league)[4]
    assert len(api().get(f"/api/v1/entries/{last.pk}/opponents/").json()["results"]) == 3
    assert [entry["rank"] for entry in rows(league, "entries/")] == [1, 2, 3, 4, 5]
    for path in "", "grid/", "projector/", "?q=attack":
        assert "attack" in pages(last.player).get(f"/leagues/summit/{path}").text
    assert "/ 5" in pages().get(last.entry.get_absolute_url()).text


def test_a_season_keeps_its_weights_and_each_has_its_trophies(owner):
    league = filled(make_league(owner, scoring="summit", visibility="public"))
    live = {weight: rows(league, weight=weight) for weight in ("light", "middle", "heavy")}
    close(league, owner)
    for weight, then in live.items():
        kept = rows(league, "seasons/1/standings/", weight=weight)
        assert kept == [{key: row[key] for key in kept[0]} for row in then]
        won = Trophy.objects.filter(weight=weight).order_by("place").values_list("bot_name", flat=True)
        assert list(won) == [row["bot_name"] for row in then[:3]]
    assert "trial" in kept[0]


def test_a_new_rule_waits_for_the_season_to_end_unless_nobody_has_entered_in_it(owner):
    league = filled(make_league(owner, visibility="public"))
    changed = (
        api(owner)
        .patch(f"/api/v1/leagues/{league.slug}/", {"scoring": "summit"}, content_type="application/json")
        .json()
    )
    run_jobs()
    assert (changed["scoring"], changed["next_scoring"]) == ("everyone", "summit")
    assert table(league) == table_from_scratch(league)

    first = close(league, owner)
    assert (league.scoring, league.next_scoring, first.scoring, current_season(league).scoring) == (
        "summit",
        "",
        "everyone",
        "summit",
    )
    assert summit_table(league) == summit_from_scratch(league)

    services.change_league(league=league, scoring="everyone")
    run_jobs()
    assert (league.scoring, league.climbs.count(), league.summits.count()) == ("everyone", 0, 0)
    assert table(league) == table_from_scratch(league)


def test_a_summit_takes_more_entries_than_the_other_rule_can_score(owner, settings):
    league = make_league(owner, scoring="summit")
    settings.QUOTAS = {"league-entries": 2}
    filled(league)
    with refusal("too-many-league-entries"):
        services.change_league(league=league, scoring="everyone")
