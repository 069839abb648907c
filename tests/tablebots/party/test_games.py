import pytest

from tablebots.party.models import Game, Group, Player, Round
from tests.tablebots.party.table import NAMES


def fields(game, *names):
    return [game[name] for name in names]


def test_an_account_with_no_group_plays_a_team_game_from_names_alone(table):
    game = table.start()
    assert fields(game, "finished", "robot", "chips", "verdict") == [False, "Ann", 0, None]
    assert fields(table.score(game, 1, off=1), "robot", "chips") == ["Ben", 2]
    for number in range(2, 12):
        table.score(game, number, off=0)
    assert fields(table.fetch(game), "finished", "robot", "chips", "verdict") == [True, None, 32, "out-of-this-world"]


def test_versus_scores_by_name_and_shares_a_tie(table):
    game = table.play_versus(lambda guesser, robot: 5 if "Cléo" in (guesser, robot) else 0)
    assert fields(game, "finished", "scores", "winners") == [True, {"Ann": 9, "Ben": 9, "Cléo": 0}, ["Ann", "Ben"]]


def test_names_are_matched_as_people_type_them(table):
    first, second = table.start(), table.start("versus", [" ann ", "BEN", "Cle\u0301o"])
    assert (second["seats"], second["group"]) == (first["seats"], first["group"])
    scored = table.score(second, 1, guesses={"ben ": 0, first["seats"][2]["id"]: 1})
    assert scored["scores"] == {"Ann": 1, "Ben": 2, "Cléo": 1}


def test_a_round_is_replaced_even_in_a_finished_game(table):
    game = table.play_team([0] * 7 + [3] * 4)
    assert game["verdict"] == "good"
    assert fields(table.score(game, 1, off=1), "finished", "chips", "verdict") == [True, 20, "keep-practising"]
    assert Round.objects.count() == 11


def test_off_is_any_integer_from_zero(table):
    game = table.start()
    table.score(game, 1, off=10**30)
    assert fields(table.fetch(game)["rounds"][0], "off", "chips") == [10**30, 0]


def test_any_round_can_be_undone_and_is_then_played_next(table):
    game = table.play_team([0] * 11)
    for _twice in range(2):
        undone = table.ok("delete", f"games/{game['id']}/rounds/5/")
        assert fields(undone, "finished", "round", "robot", "chips", "verdict") == [False, 5, "Ben", 30, None]
    assert table.records(game)["teams"] == []
    assert fields(table.score(game, 5, off=2), "finished", "chips") == [True, 31]


def test_speed_and_side_are_kept_when_given(table):
    scored = table.score(table.start(), 1, off=2, side="past", speed="fast")
    assert fields(scored["rounds"][0], "off", "side", "speed") == [2, "past", "fast"]


def test_the_beginner_options_fix_the_robot_and_the_speed(table):
    game = table.play_team([0, 0], fixed_robot=True, normal_speed_only=True)
    assert (game["robot"], game["rounds"][1]["speed"]) == ("Ann", "normal")
    assert table.send("put", f"games/{game['id']}/rounds/3/", {"off": 0, "speed": "fast"}).status_code == 400


def test_two_phones_scoring_the_same_round_leave_one_round(table, teammate):
    game = table.start()
    other = table.invite(game, teammate)
    table.score(game, 1, off=0)
    assert fields(other.score(game, 1, off=1), "round", "chips") == [2, 2]
    assert table.score(game, 1, off=1, only_if_new=True)["chips"] == 2
    late = table.send("put", f"games/{game['id']}/rounds/1/", {"off": 2, "only_if_new": True})
    assert (late.status_code, late.json()["code"]) == (409, "round-taken")
    assert (Round.objects.count(), table.fetch(game)["chips"]) == (1, 2)


@pytest.mark.parametrize(
    ("mode", "number", "body", "reason"),
    [
        ("team", 12, {"off": 0}, "no round 12"),
        ("team", 0, {"off": 0}, "no round 0"),
        ("team", 10**30, {"off": 0}, "no round"),
        ("team", 2, {"off": 0}, "Round 1 has no score yet"),
        ("team", 1, {}, "one guess together"),
        ("team", 1, {"guesses": {"Ben": 0}}, "one guess together"),
        ("team", 1, {"off": -1}, "off"),
        ("team", 1, {"off": 1.5}, "off"),
        ("team", 1, {"off": True}, "off"),
        ("team", 1, {"off": None}, "off"),
        ("team", 1, [0], "dictionary"),
        ("team", 1, {"off": 0, "side": "past"}, "neither short nor past"),
        ("team", 1, {"pick": "apple"}, "boards of the box"),
        ("versus", 10, {"guesses": {"Ben": 0, "Cléo": 0}}, "no round 10"),
        ("versus", 1, {"off": 0}, "no joint guess"),
        ("versus", 1, {"guesses": {"Ann": 0, "Ben": 0, "Cléo": 0}}, "Ann is the robot"),
        ("versus", 1, {"guesses": {"Ben": 0}}, "a guess from Cléo"),
        ("versus", 1, {"guesses": {"Ben": 0, "Cléo": 0, "Dev": 0}}, "Dev isn't playing"),
        ("versus", 1, {"guesses": {"Ben": 0, "ben": 1, "Cléo": 0}}, "twice"),
        ("versus", 1, {"guesses": {"Ben": 0, "Cléo": "x"}}, "integer"),
    ],
)
def test_an_impossible_round_is_refused_and_changes_nothing(table, mode, number, body, reason):
    game = table.start(mode)
    response = table.send("put", f"games/{game['id']}/rounds/{number}/", body)
    assert response.status_code == 400
    assert reason in response.json()["detail"]
    assert table.fetch(game) == game


@pytest.mark.parametrize(
    ("route", "body", "reason"),
    [
        ("games", {"mode": "versus", "players": ["Ann", "Ben"]}, "3 to 6 players"),
        ("games", {"players": ["Ann"]}, "2 to 12 players"),
        ("games", {"players": list("ABCDEFGHIJKLM")}, "2 to 12 players"),
        ("games", {"players": ["Ann", "Ben", " ANN"]}, "Ann is in the game twice"),
        ("games", {"players": ["Ann", "\u200b"]}, "Type a name"),
        ("games", {"players": ["Ann", "x" * 61]}, "too long"),
        ("games", {"players": ["Ann", "B\0"]}, "Null"),
        ("games", {"players": "Ann, Ben"}, "list"),
        ("games", {"mode": "solo"}, "mode"),
        ("games", {"mode": "versus", "fixed_robot": True}, "only for team games"),
        ("past-games", {"chips": 34}, "between 0 and 33"),
        ("past-games", {"chips": -(10**30)}, "between 0 and 33"),
        ("past-games", {}, "how many chips"),
        ("past-games", {"chips": 3, "played_on": "2999-01-01"}, "Check the date"),
        ("past-games", {"mode": "versus", "scores": {"Ann": 3, "Ben": 4}}, "Every player"),
        ("past-games", {"mode": "versus", "scores": dict.fromkeys(NAMES, 19)}, "between 0 and 18"),
    ],
)
def test_an_impossible_game_is_refused_and_leaves_nothing_behind(table, route, body, reason):
    response = table.send("post", f"{route}/", {"mode": "team", "players": NAMES, "played_on": "2024-05-01", **body})
    assert response.status_code == 400
    assert reason in response.json()["detail"]
    assert Game.objects.count() == Player.objects.count() == Group.objects.count() == 0


def test_a_past_game_is_a_date_and_totals(table):
    assert fields(table.enter(26), "finished", "played_on", "verdict") == [True, "2024-05-01", "really-great"]
    scores = {"Cléo": 9, "Ann": 4, "Ben": 7}
    body = {"mode": "versus", "players": NAMES, "played_on": "2024-05-02", "scores": scores}
    game = table.ok("post", "past-games/", body)
    assert fields(game, "scores", "winners") == [scores, ["Cléo"]]
    assert table.send("put", f"games/{game['id']}/rounds/1/", {"guesses": {"Ben": 0, "Cléo": 0}}).status_code == 409


def test_same_again_keeps_the_seats_and_options_and_twice_is_one_game(table):
    game = table.play_team([0] * 11, ["Ben", "Ann"], fixed_robot=True)
    first, second = (table.ok("post", f"games/{game['id']}/rematch/") for _ in range(2))
    assert first["id"] == second["id"] != game["id"]
    assert fields(first, "players", "fixed_robot", "team", "round") == [["Ben", "Ann"], True, game["team"], 1]


def test_an_abandoned_game_is_kept_sets_no_record_and_can_be_taken_up(table):
    game = table.play_team([0] * 10)
    assert table.ok("patch", f"games/{game['id']}/", {"abandoned": True})["status"] == "abandoned"
    assert [kept["chips"] for kept in table.ok("get", "games/")["results"]] == [30]
    assert not any(table.records(game).values())
    assert table.score(game, 11, off=0)["status"] == "finished"
    assert table.send("patch", f"games/{game['id']}/", {"abandoned": True}).status_code == 409


def test_deleting_a_teams_last_game_deletes_the_team_but_not_its_players(table):
    game = table.enter(20)
    table.ok("delete", f"games/{game['id']}/")
    assert table.ok("get", f"groups/{game['group']}/teams/")["results"] == []
    assert Player.objects.count() == 3
