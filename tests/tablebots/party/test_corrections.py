"""Dates, places, notes, typed totals, merged players and removed ones."""

from datetime import timedelta

from django.utils import timezone

from tablebots.party.models import Game, Player, Team
from tests.fixtures.cast import pages
from tests.tablebots.party.evenings import without_ids
from tests.tablebots.party.table import NAMES, Table


def day(offset):
    return (timezone.localdate() + timedelta(days=offset)).isoformat()


def id_of(name):
    return str(Player.objects.get(name=name).pk)


def merge(table, name, into):
    return table.send("post", f"players/{id_of(name)}/merge/", {"into": id_of(into)})


def test_the_api_takes_a_date_up_to_a_day_ahead_and_changes_only_what_is_given(table):
    game = table.start(played_on=day(1), place=" The  shed ", note="One\r\n two ")
    assert (game["played_on"], game["place"], game["note"]) == (day(1), "The shed", "One\ntwo")
    path = f"games/{game['id']}/"
    table.ok("patch", path, {"abandoned": True})
    changed = table.ok("patch", path, {"played_on": "2024-02-29", "note": ""})
    assert [changed[key] for key in ("played_on", "place", "note", "status")] == [
        "2024-02-29",
        "The shed",
        "",
        "abandoned",
    ]
    for bad in ({}, {"played_on": day(2)}, {"played_on": "1999-12-31"}, {"place": "x" * 61}, {"note": "x" * 501}):
        assert table.send("patch", path, bad).status_code == 400
    assert table.send("patch", path, {"chips": 20, "place": "Elsewhere"}).json()["code"] == "has-rounds"
    assert table.fetch(game) == changed


def test_a_page_goes_by_the_players_today(owner):
    client, setup = pages(owner), {"mode": "team", "players": NAMES}
    for said, wanted in [(day(-1), day(-1)), (day(1), day(1)), ("2001-01-01", day(0)), ("junk", day(0))]:
        client.post("/party/", {**setup, "today": said})
        assert Game.objects.latest("created_at").played_on.isoformat() == wanted
    game = Game.objects.first()
    client.post(f"/party/games/{game.pk}/again/", {"today": day(-1)})
    assert game.rematches.get().played_on.isoformat() == day(-1)
    for address in ("/party/past-game/", f"/party/games/{game.pk}/details/"):
        body = {**setup, "totals": [20], "played_on": day(0)}
        assert "Check the date" in client.post(address, {**body, "today": day(-1)}).text
        assert client.post(address, {**body, "played_on": day(1), "today": day(1)}).status_code == 302


def test_corrected_totals_and_dates_show_in_the_records(table):
    first, second = table.enter(10, "2024-05-01"), table.enter(20, "2024-05-02")
    assert table.ok("patch", f"games/{first['id']}/", {"chips": 29, "played_on": "2024-05-03"})["chips"] == 29
    assert table.send("patch", f"games/{second['id']}/", {"chips": 34}).status_code == 400
    assert [score["chips"] for score in table.records(first)["teams"][0]["scores"]] == [20, 29]
    body = {"mode": "versus", "players": NAMES, "played_on": "2024-05-01", "scores": dict.fromkeys(NAMES, 5)}
    path = f"games/{table.ok('post', 'past-games/', body)['id']}/"
    assert table.ok("patch", path, {"scores": {"ben": 9}})["scores"] == {"Ann": 5, "Ben": 9, "Cléo": 5}
    assert [row["wins"] for row in table.records(first)["versus"]] == [1, 0, 0]


def test_a_stale_page_does_not_undo_another_phones_correction(table, owner):
    game = table.enter(10)
    table.ok("patch", f"games/{game['id']}/", {"chips": 12, "place": "Club"})
    drawn = {"played_on": "2024-05-01", "place": "", "note": "", "chips": 10}
    stale = {**drawn, **{f"initial-{name}": value for name, value in drawn.items()}, "note": "Rain"}
    assert pages(owner).post(f"/party/games/{game['id']}/details/", stale).status_code == 302
    assert [table.fetch(game)[key] for key in ("chips", "place", "note")] == [12, "Club", "Rain"]


def test_merged_players_have_the_records_of_one_who_played_it_all(table, outsider):
    def play(table, other):
        table.enter(10, players=["Ann", "Ben"])
        table.enter(30, players=["Ben", other])
        table.enter(20, players=["Cléo", other])
        table.play_versus(lambda guesser, robot: len(robot) % 2, ["Ann", "Ben", "Cléo"])
        return table.play_versus(lambda guesser, robot: int(guesser == "Ben"), ["Ben", other, "Cléo"])

    game = play(table, "Annie")
    named = Team.objects.get(games__chips=30)
    table.ok("patch", f"teams/{named.pk}/", {"name": "Beepers", "listed": True})
    Player.objects.filter(name="Annie").update(warm_up={"slow": 12.5, "fast": 4.0})
    Player.objects.filter(name="Ann").update(warm_up={"fast": 3.0})
    assert merge(table, "Annie", "Ann").json()["name"] == "Ann"
    assert Player.objects.get(name="Ann").warm_up == {"slow": 12.5, "fast": 3.0}
    assert sorted(Player.objects.values_list("name", flat=True)) == NAMES
    assert table.enter(5, players=["Ann", "Ben"])["team"] == str(named.pk)
    table.enter(6, players=["Ann", "Cléo"])
    assert Team.objects.count() == 2

    other = Table(outsider)
    wanted = play(other, "Ann")
    other.ok("patch", f"teams/{other.enter(5, players=['Ann', 'Ben'])['team']}/", {"name": "Beepers", "listed": True})
    other.enter(6, players=["Ann", "Cléo"])
    looks = ("colour", "picture")
    assert without_ids(table.records(game), *looks) == without_ids(other.records(wanted), *looks)


def test_players_who_sat_together_or_belong_apart_are_not_merged(table, outsider):
    table.start()
    table.start(players=["Dev", "Eli"], group=table.ok("post", "groups/", {"name": "Club"})["id"])
    Table(outsider).start(players=["Fay", "Gus"])
    assert [merge(table, "Ann", into).status_code for into in ("Ben", "Ann", "Dev", "Fay")] == [400, 400, 400, 404]
    assert "same game" in merge(table, "Ann", "Ben").json()["detail"]
    assert Player.objects.count() == 7


def test_same_again_asks_before_it_brings_a_removed_player_back(table, owner):
    game = table.play_team([0] * 11, place="Club")
    table.ok("delete", f"players/{id_of('Ben')}/")
    refused = table.send("post", f"games/{game['id']}/rematch/", {"bring_back": False})
    assert (refused.status_code, "Ben has been removed" in refused.json()["detail"]) == (409, True)
    assert "Play without them" in pages(owner).post(f"/party/games/{game['id']}/again/").text
    assert Player.objects.get(name="Ben").retired
    again = table.ok("post", f"games/{game['id']}/rematch/")  # As released.
    assert (again["players"], again["place"], Player.objects.get(name="Ben").retired) == (NAMES, "Club", False)
