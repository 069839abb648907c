import pytest

from robots.engine import BOSSES, GUARDS, HOUSE_BOTS, Program, odds, play, trial
from tests.fixtures.cast import api, make_version
from tests.leagues.cast import enter, make_league

pytestmark = pytest.mark.django_db
DODGER = {"house": "dodger"}


def test_a_visitor_gets_the_exact_odds_of_a_program():
    answer = api().post("/api/v1/odds/", {"bots": [{"program": "Attack"}, DODGER]}).json()
    expected = odds(Program.from_text("attack"), HOUSE_BOTS["dodger"])
    assert (answer["wins"], answer["draw"], answer["exact"]) == (list(expected.wins), expected.draw, True)
    assert sum(answer["lengths"]) == pytest.approx(1)


def test_a_game_has_paths_only_for_cards_that_the_caller_may_see(owner, outsider):
    entry = enter(make_league(owner, visibility="public"), owner, "veteran")
    mine = make_version(outsider, "duelist")
    answer = api(outsider).post("/api/v1/games/", {"bots": [{"entry": entry.pk}, {"version": mine.pk}], "seed": 7})
    expected = play([HOUSE_BOTS["veteran"], HOUSE_BOTS["duelist"]], seed=7).to_json(events=True, paths_for=[1])
    assert answer.json() == {"names": ["Bolt", "Bolt"], **expected}
    assert api(owner).post("/api/v1/games/", {"bots": [DODGER, {"version": mine.pk}]}).status_code == 404


def test_a_lost_game_is_found_or_said_not_to_exist():
    assert api().post("/api/v1/games/", {"bots": [DODGER] * 2, "find": "lose", "seat": 1}).json()["winner"] == 0
    hopeless = api().post("/api/v1/games/", {"bots": [{"program": "rest"}] * 2, "find": "win"})
    assert (hopeless.status_code, hopeless.json()["code"]) == (404, "no-such-game")


def test_practice_scores_against_the_house_and_lists_the_bosses():
    answer = api().post("/api/v1/practice/", {"program": HOUSE_BOTS["veteran"].to_json()}).json()
    assert [matchup["name"] for matchup in answer["matchups"]] == [*HOUSE_BOTS, *BOSSES]
    assert answer["score"] == pytest.approx(sum(one["wins"][0] + one["draw"] / 3 for one in answer["matchups"][:4]) / 4)


def test_practice_gives_the_very_trial_that_a_summit_ladder_starts_from():
    answer = api().post("/api/v1/practice/", {"program": HOUSE_BOTS["veteran"].to_json()}).json()
    assert [matchup["name"] for matchup in answer["guards"]] == list(GUARDS)
    assert answer["trial"] == trial(HOUSE_BOTS["veteran"]) != answer["score"]


def test_typed_text_comes_back_in_both_forms_or_with_its_line():
    answer = api().post("/api/v1/programs/", {"program": "SET 1-2\r\n\tthen: turn left"}).json()
    assert answer["text"] == "set 1 2\n  then: turn-left\n"
    assert answer["program"] == {"card": "set", "numbers": [1, 2], "then": {"card": "turn-left"}}
    assert api().post("/api/v1/programs/", {"program": "\natack"}).json()["detail"].startswith("Line 2")


@pytest.mark.parametrize(
    "body",
    [
        [],
        {},
        {"bots": [DODGER]},
        {"bots": [DODGER] * 7},
        {"bots": [DODGER, {}]},
        {"bots": [DODGER, None]},
        {"bots": [DODGER, "dodger"]},
        {"bots": [DODGER, {"house": "dodger", "program": "rest"}]},
        {"bots": [DODGER, {"house": ["dodger"]}]},
        {"bots": [DODGER, {"program": 5}]},
        {"bots": [DODGER, {"entry": "\0"}]},
        {"bots": [DODGER] * 2, "seed": 10**40},
        {"bots": [DODGER] * 2, "find": "win", "seat": 2},
    ],
)
def test_a_bad_request_is_refused_with_a_reason(body):
    response = api().post("/api/v1/games/", body)
    assert response.status_code == 400
    assert response.json()["detail"]
