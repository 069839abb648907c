from datetime import timedelta

import pytest

from leagues.services.entries import ranked_entries
from leagues.tournaments.models import Tournament
from robots.engine import Weight
from tablebots.site.seeding import seed_site
from tests.fixtures.cast import api, make_user, markup, pages, run_jobs
from tests.leagues.cast import enter, later, make_league, summit_table, the_summit
from tests.leagues.summit.field import HEAVY_LEADER, MIDDLE_LEADER
from tests.leagues.tournaments.cast import held
from tests.robots.engine.guard_recipes import ATTACK, LOOKOUT, PATROL


def fill(league):
    programs = [ATTACK, HEAVY_LEADER, PATROL, MIDDLE_LEADER, LOOKOUT]
    entries = [enter(league, make_user(f"player-{number}"), program) for number, program in enumerate(programs)]
    run_jobs()
    return entries


def field_of(tournament):
    return list(tournament.entrants.order_by("seeding").values_list("entry", flat=True))


@pytest.mark.parametrize("scoring", ["summit", "everyone"])
def test_a_tournament_is_seeded_from_the_table_of_its_weight(owner, scoring):
    league = make_league(owner, scoring=scoring)
    fill(league)
    for weight, size in zip(Weight, (3, 4, 5), strict=True):
        cup = held(league, weight=weight.value)
        assert (cup.status, cup.size) == ("finished", size)
        assert field_of(cup) == list(summit_table(league, weight))
    assert field_of(held(league, weight="light", top=2)) == list(summit_table(league, Weight.LIGHT))[:2]
    assert set(league.trophies.values_list("weight", flat=True)) == {"light", "middle", ""}


@pytest.mark.parametrize("scoring", ["summit", "everyone"])
def test_a_bot_is_weighed_by_the_version_that_would_play_even_before_it_is_ranked(owner, teammate, scoring):
    league = make_league(owner, scoring=scoring)
    growing, shrinking = enter(league, owner, PATROL), enter(league, teammate, MIDDLE_LEADER)
    run_jobs()
    enter(league, owner, MIDDLE_LEADER, bot=growing.bot)
    enter(league, teammate, PATROL, bot=shrinking.bot)
    assert ranked_entries(league, weight=Weight.LIGHT) == [shrinking]


def test_the_summit_holds_a_weekly_cup_for_each_weight(seeded):
    seed_site()
    summit = the_summit()
    fill(summit)
    with later(days=7):
        run_jobs()
    cups = summit.tournaments.order_by("size").values_list("name", "weight", "size", "status")
    assert list(cups) == [
        ("Lightweight Cup", "light", 3, "finished"),
        ("Middleweight Cup", "middle", 4, "finished"),
        ("Heavyweight Cup", "heavy", 5, "finished"),
    ]
    assert not summit.trophies.filter(title_wording=None).exists()
    staff = api(make_user("sam", is_staff=True))
    for schedule in summit.schedules.all():
        assert schedule.next_on - schedule.last_on == timedelta(weeks=1)
        assert staff.delete(f"/api/v1/schedules/{schedule.pk}/").status_code == 409


def test_a_weekly_cup_is_held_only_if_two_bots_can_play(seeded, owner, teammate):
    summit = the_summit()
    enter(summit, owner, PATROL)
    enter(summit, teammate, HEAVY_LEADER)
    run_jobs()
    with later(days=7):
        run_jobs()
        assert list(summit.tournaments.values_list("name", "size")) == [("Heavyweight Cup", 2)]
        enter(summit, owner, LOOKOUT)
    with later(days=14):
        run_jobs()
    assert list(summit.tournaments.filter(weight="light").values_list("size", flat=True)) == [2]


def test_an_organiser_sets_a_weight_on_the_page_or_through_the_api(owner):
    league, page, client = make_league(owner), pages(owner), api(owner)
    form = {"name": "Minis", "format": "swiss", "when": "now", "games": 2, "weight": "light"}
    assert "up to 7 cards" in markup(page.post(f"/leagues/{league.slug}/tournaments/new/", form, follow=True))
    assert Tournament.objects.get().plan["weight"] == "light"

    path, plan = f"/api/v1/leagues/{league.slug}/schedules/", {"name": "Cup", "format": "swiss", "time": "16:00"}
    assert "weight" in client.post(path, plan | {"weight": "feather"}).json()["fields"]
    schedule = client.post(path, plan).json()
    assert schedule["weight"] == "heavy"
    client.patch(f"/api/v1/schedules/{schedule['id']}/", {"weight": "middle"})
    assert client.post(f"/api/v1/schedules/{schedule['id']}/run/").json()["weight"] == "middle"
