"""`mission` and `missions`."""

import json
from pathlib import Path

import pytest

from robots.missions import MISSIONS
from tests.robots.missions.cases import CORNERS, MIDDLE


def test_a_mission_file_is_judged_and_a_failure_comes_as_play_prints_a_game(run):
    Path("middle.json").write_text(json.dumps(MIDDLE))
    status, output, errors = run("mission", "middle.json", "wall-walker", "--json")
    result, played = json.loads(output), json.loads(run("play", "dodger", "dodger", "--json")[1])
    game = result.pop("counterexample")
    assert (status, errors, result) == (0, "", {"chance": 0.12, "exact": True, "passed": False})
    assert (list(game), list(game["turns"][0][0]), len(game["turns"])) == (
        list(played),
        list(played["turns"][0][0]),
        12,
    )


def test_a_listed_mission_and_its_solution_can_be_given_back_as_files(run):
    listed = json.loads(run("missions", "--json")[1])
    assert [one["slug"] for one in listed] == list(MISSIONS)
    assert {tuple(one) for one in listed} == {("slug", "mission", "par", "par_proven", "solution")}
    Path("task.json").write_text(json.dumps(listed[2]["mission"]))
    Path("bot.json").write_text(json.dumps(listed[2]["solution"]))
    for mission in ("task.json", listed[2]["slug"]):
        result = json.loads(run("mission", mission, "bot.json", "--json")[1])
        assert result == {"chance": 1, "exact": True, "passed": True, "counterexample": None}


def test_people_get_the_failing_game_and_the_pars_in_words(run):
    Path("bot.txt").write_text("forward")
    output = run("mission", "Behind you", "bot.txt")[1]
    assert "⚑" in output
    assert "Turn 1: your robot crashes into the wall.\n\nIt works from 3 of 4 starts." in output
    assert run("mission", "first-steps", "bot.txt")[1].endswith("Passed, with 3 of 3 stars.\n")
    assert "♥♡♡♡♡" in run("mission", "flat-battery", "bot.txt")[1].partition("Turn 1")[0]
    listing = run("missions")[1]
    assert "par 1, proven" in listing
    assert "par 7, best known" in listing


@pytest.mark.parametrize(
    ("mission", "words"),
    [
        ("first-stepz", 'first-stepz: There is no such file or mission. Did you mean "first-steps"?'),
        (".", "This is a folder"),
        ("first-steps", 'wall-walker: This mission has no "edge" card.'),
        ("small.json", "wall-walker: This mission allows only 2 cards"),
        ("long.json", "long.json: At turns: This must be a whole number from 1 to 100."),
    ],
)
def test_bad_input_is_told_in_one_line(run, mission, words):
    Path("small.json").write_text(json.dumps(CORNERS | {"max_cards": 2}))
    Path("long.json").write_text(json.dumps(CORNERS | {"turns": 101}))
    status, output, errors = run("mission", mission, "wall-walker", "--json")
    assert (status, output, errors.count("\n")) == (1, "", 1)
    assert words in errors
