import csv
import io
import re

import pytest

from tablebots.party.models import Game
from tablebots.party.paces import PACE_TRACK
from tests.fixtures.cast import api, pages
from tests.tablebots.party.table import NAMES, Table


def test_a_team_is_a_set_of_players_with_records_for_each_variant(table):
    for day, chips in [(4, 24), (1, 10), (3, 30), (2, 14)]:
        game = table.enter(chips, f"2024-05-0{day}", NAMES[:: 1 if day % 2 else -1])
    table.enter(33, fixed_robot=True)
    table.enter(5, players=["Ann", "Ben"])
    fixed, standard, pair = table.records(game)["teams"]
    assert (fixed["variant"], fixed["team"], fixed["trend"]) == ("fixed-robot", standard["team"], None)
    assert [score["chips"] for score in standard["scores"]] == [10, 14, 30, 24]
    assert (standard["best"]["played_on"], standard["mean"], standard["trend"]) == ("2024-05-03", 19.5, 15)
    assert pair["team"] != standard["team"]


def test_the_versus_table_and_who_reads_whom(table):
    offs = {("Ben", "Ann"): 0, ("Cléo", "Ann"): 1, ("Ann", "Ben"): 1}
    records = table.records(table.play_versus(lambda *pair: offs.get(pair, 2)))
    versus = [(row["player"]["name"], row["wins"], row["chips"]) for row in records["versus"]]
    assert versus == [("Ann", 1, 6), ("Ben", 1, 6), ("Cléo", 0, 3)]
    robots = [(row["robot"]["name"], row["score"]) for row in records["robots"]]
    assert robots == [("Ann", 0.75), ("Ben", 0.25), ("Cléo", 0)]
    best = records["pairs"][0]
    assert (best["reader"]["name"], best["robot"]["name"], best["exact"], best["guesses"]) == ("Ben", "Ann", 3, 3)


def test_one_lucky_guess_is_not_the_best_reading(table):
    table.play_team([0], ["Dev", "Eli"])
    pairs = table.records(table.play_versus(lambda guesser, robot: 1))["pairs"]
    assert [pair["score"] for pair in pairs] == [0.5] * 6 + [1]


def test_a_joint_guess_has_a_reader_only_in_a_team_of_two(table):
    assert table.records(table.play_team([0]))["pairs"] == []
    (pair,) = table.records(table.play_team([0], ["Ann", "Ben"]))["pairs"]
    assert (pair["reader"]["name"], pair["guesses"]) == ("Ben", 1)


def test_a_players_own_speeds_come_from_time_and_distance(table):
    whole_track = {"slow": 20, "normal": 10, "fast": 5}
    game, speeds = table.start(without_box=True, fixed_robot=True), set()
    for number in range(1, 12):
        deal = Game.objects.get().deal(number)
        speeds.add(deal.task.speed)
        seconds = whole_track[deal.task.speed] * deal.distance / PACE_TRACK
        table.ok("put", f"games/{game['id']}/rounds/{number}/beeps/", {"seconds": seconds})
        table.score(game, number, pick=deal.task.target)
    paces = {pace["speed"]: pace["seconds"] for pace in table.records(game)["paces"]}
    assert paces == pytest.approx({speed: whole_track[speed] for speed in speeds}, abs=0.15)


def best_teams(query=""):
    rows = api().get(f"/api/v1/party/best-teams/{query}").json()["results"]
    return [(row["rank"], row["team_name"], row["chips"]) for row in rows]


def test_only_teams_that_choose_to_are_on_the_sites_table_and_only_by_name(table, outsider):
    table.enter(12)
    table.enter(33, normal_speed_only=True)
    team = f"teams/{table.play_team([1] * 11)['team']}/"
    assert table.send("patch", team, {"listed": True}).status_code == 400
    table.ok("patch", team, {"name": "Beepers"})
    assert best_teams() == []
    table.ok("patch", team, {"listed": True})
    rival = Table(outsider)
    rival.ok("patch", f"teams/{rival.enter(22)['team']}/", {"name": "Boopers", "listed": True})
    assert best_teams() == [(1, "Boopers", 22), (1, "Beepers", 22)]
    assert best_teams("?variant=normal-speed") == [(1, "Beepers", 33)]
    page = pages().get("/party/best-teams/").text
    assert "Beepers" in page
    assert "Cléo" not in page
    assert "Boopers" in pages().get(re.search(r'href="([^"]*\?team=[^"]*)"', page)[1]).text
    outsider.is_active = False
    outsider.save()
    table.ok("patch", team, {"listed": False})
    assert best_teams() == []


def test_exports_keep_accents_and_never_make_a_name_a_formula(table):
    names = ["=SUM(A1)", 'Zoë "Z", Jr', "@李"]
    game = table.play_versus(lambda guesser, robot: names.index(guesser), names)
    table.enter(21, players=names)

    def rows(file):
        content = table.send("get", f"groups/{game['group']}/export/{file}").content
        assert content.startswith(b"\xef\xbb\xbf")
        return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))

    assert [(row["players"], row["chips"], row["result"]) for row in rows("games.csv")] == [
        ("'" + ", ".join(names), "21", "good"),
        ("'=SUM(A1)", "12", "winner"),
        (names[1], "9", ""),
        ("'@李", "3", ""),
    ]
    guesses = rows("rounds.csv")
    assert {row["robot"] for row in guesses} == {row["guesser"] for row in guesses} == {"'=SUM(A1)", names[1], "'@李"}
    assert (len(guesses), sum(int(row["chips"]) + int(row["robot chips"]) for row in guesses)) == (18, 24)
    exported = table.ok("get", f"groups/{game['group']}/export/group.json")
    assert (exported["games"][1]["players"], exported["games"][1]["rounds"]) == (names, game["rounds"])
