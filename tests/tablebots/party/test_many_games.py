"""Tallies, and deleting a group a little at a time."""

import pytest

from leagues.services.departures import delete_players
from tablebots.accounts.models import User
from tablebots.party import jobs, seed
from tablebots.party.api.answers import PartyRecordsSerializer
from tablebots.party.models import Game, Group, Player, Round, Tally, Team
from tablebots.party.records import records_of
from tablebots.party.services import groups
from tests.fixtures.cast import api, pages, run_jobs
from tests.tablebots.party.evenings import play_evenings
from tests.tablebots.party.plain_records import plain_records
from tests.tablebots.party.table import Table


def test_tallies_add_up_to_what_the_rounds_say_after_changes_and_after_an_upgrade(table):
    group = Group.objects.get(pk=play_evenings(table, seed=2, games=12))
    first, second, third, _fourth = Game.objects.filter(mode="team", status="finished", typed_totals=[])
    table.ok("delete", f"games/{first.pk}/rounds/4/")
    table.score({"id": second.pk}, 2, off=0)
    table.ok("delete", f"games/{third.pk}/")
    wanted = plain_records(group)
    assert all(vars(wanted).values())
    assert records_of(group) == wanted
    by_its_fields = super(PartyRecordsSerializer, PartyRecordsSerializer()).to_representation(wanted)
    assert table.records({"group": group.pk}) == by_its_fields

    Tally.objects.filter(game__mode="versus").delete()
    assert records_of(group) == wanted
    seed.seed()
    run_jobs()
    assert Tally.objects.count() == 11
    assert records_of(group) == wanted


def test_the_records_read_no_round_and_show_teams_a_page_at_a_time(table, owner, django_assert_num_queries):
    for number in range(13):
        game = table.enter(number, players=["Ann", f"Guest {number}"])
    group = Group.objects.get()
    with django_assert_num_queries(4) as asked:
        records_of(group)
    assert not any("party_round" in query["sql"] for query in asked)
    page = pages(owner).get(f"/party/groups/{game['group']}/records/?teams=2").text
    assert ("Guest 0" in page, "Guest 1" in page, "Teams 13 to 13 of 13" in page) == (True, False, True)


@pytest.mark.parametrize("way", ["group", "account"])
def test_a_big_group_is_out_of_reach_at_once_and_gone_once_its_job_has_run(table, owner, outsider, way, monkeypatch):
    monkeypatch.setattr(groups, "DELETED_AT_ONCE", 2)
    monkeypatch.setattr(jobs, "GAMES_AT_ONCE", 2)
    other = Table(outsider)
    kept = other.play_team([0])
    for _ in range(3):
        table.ok("patch", f"teams/{table.enter(30)['team']}/", {"name": "Beepers", "listed": True})
    table.play_team([0, 1])
    game = table.start(without_box=True)
    code = table.ok("get", f"groups/{game['group']}/")["invite_code"]
    if way == "group":
        table.ok("delete", f"groups/{game['group']}/")
        assert table.ok("get", "games/")["results"] == table.ok("get", "groups/")["results"] == []
    else:
        delete_players(players=User.objects.filter(pk=owner.pk))
    assert Game.objects.count() == 6
    assert other.send("post", "memberships/", {"invite_code": code}).status_code == 404
    assert api().get(f"/api/v1/party/screens/{game['screen_code']}/").status_code == 404
    assert api().get("/api/v1/party/best-teams/").json()["results"] == []
    run_jobs()
    assert [model.objects.count() for model in (Group, Game, Round, Tally, Team, Player)] == [1, 1, 1, 1, 1, 3]
    assert other.fetch(kept) == kept
