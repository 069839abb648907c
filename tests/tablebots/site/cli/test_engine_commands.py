"""`duel`, `play`, `rank`, `coach` and `breed`, and the BOT argument that they share."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from robots.engine import BOSSES, GUARDS, HOUSE_BOTS, Program, odds, play, sample, trial
from tests.needs import shared
from tests.robots.engine.guard_recipes import CLIMBER
from tests.robots.engine.programs import PASTED, PASTED_PROGRAM

DODGER, DUELIST = HOUSE_BOTS["dodger"], HOUSE_BOTS["duelist"]


@pytest.fixture
def run_json(run):
    def run_json(*arguments):
        status, output, errors = run(*arguments, "--json")
        assert (status, errors) == (0, "")
        return json.loads(output)

    return run_json


def test_duel_gives_the_exact_odds(run, run_json):
    assert run_json("duel", "dodger", "duelist") == odds(DODGER, DUELIST).to_json()
    assert run("duel", "Dodger", "duelist")[1].split()[:8] == [
        *("dodger", "wins", "52.7727%", "duelist", "wins", "36.5264%", "draw", "10.7010%")
    ]


def test_duel_with_games_is_a_seeded_estimate(run, run_json):
    result = run_json("duel", "dodger", "duelist", "--games", 500, "--seed", 7)
    assert result == sample([DODGER, DUELIST], 500, 7).odds.to_json()
    assert result["exact"] is False
    assert "An estimate from 500 games" in run("duel", "dodger", "duelist", "--games", 500)[1]


@pytest.mark.parametrize("path", PASTED, ids=lambda path: path.name)
def test_a_bot_may_be_a_file_of_pasted_text(run_json, path):
    assert run_json("play", path, "dodger", "--seed", 3) == play([PASTED_PROGRAM, DODGER], seed=3).to_json()


def test_a_bot_is_a_text_or_json_file_whatever_its_ending(run_json, tmp_path):
    (tmp_path / "a.json").write_text(DODGER.to_text(), encoding="utf-16")
    (tmp_path / "veteran").write_text(json.dumps(DUELIST.to_json()))
    assert run_json("duel", "a.json", "veteran") == odds(DODGER, DUELIST).to_json()


@pytest.mark.slow
def test_a_bot_is_a_photo(run_json):
    assert run_json("duel", shared("photos/dodger.jpg"), "duelist") == odds(DODGER, DUELIST).to_json()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("doger", None, 'Did you mean "dodger"'),
        ("nothing/here.txt", None, "no such file"),
        ("", None, "no such file"),
        (".", None, "folder"),
        ("x" * 300, None, "cannot be read"),
        ("empty.txt", b"", "empty"),
        ("typo.txt", b"coin\n yes: atack\n no: rest", 'Line 2: There is no card "atack". Did you mean "attack"?'),
        ("huge.txt", b"rest\n" * 10**6, "too big"),
        ("cut.jpg", b"\xff\xd8\xff\xe0", "This photo cannot be used."),
    ],
    ids=lambda value: repr(value)[:16],
)
def test_a_bad_bot_is_one_line_that_names_the_cause(run, tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    status, output, errors = run("duel", name, "dodger", "--json")
    assert (status, output, errors.count("\n")) == (1, "", 1)
    assert message in errors


def test_every_bad_bot_is_named_at_once(run):
    status, _, errors = run("rank", "one", "dodger", "two")
    assert (status, [line.split(": ")[1] for line in errors.splitlines()]) == (1, ["one", "two"])


@pytest.mark.parametrize(
    "arguments",
    [
        "duel dodger",
        "duel dodger dodger --games 0",
        "play dodger",
        "play" + " dodger" * 7,
        "rank",
        "rank dodger --jobs 0",
        "coach dodger --seconds 0",
    ],
)
def test_bad_usage_is_status_2(run, arguments):
    assert run(*arguments.split())[:2] == (2, "")


def test_play_prints_the_game_as_json(run_json):
    assert run_json("play", *HOUSE_BOTS, "--seed", 3) == play(list(HOUSE_BOTS.values()), seed=3).to_json()


def test_play_draws_every_turn_and_tells_the_result(run):
    output = run("play", "dodger", "duelist", "veteran", "--seed", 3)[1]
    assert output.split("\n\n")[6].splitlines() == [
        "Turn 6",
        "  ·  ·  ·  ·  ·    A dodger   ♥♥♡♡♡  step-left",
        "  ·  ·  ·  ·  C↓   B duelist  ♡♡♡♡♡  attack, hits A for 3, out",
        "  ·  ·  ·  ·  Bx   C veteran  ♥♥♥♥♥  attack, hits B for 3",
        "  ·  ·  ·  ·  A→",
        "  ·  ·  ·  ·  ·",
    ]
    assert output.endswith("veteran wins on turn 7. To see this game again, add --seed 3\n")


def test_play_copes_with_six_bots_and_a_terminal_without_unicode(run, monkeypatch, tmp_path):
    (tmp_path / "Zoë.txt").write_text("attack")
    monkeypatch.setattr(sys, "stdout", terminal := io.TextIOWrapper(io.BytesIO(), "latin-1"))
    assert run("play", "Zoë.txt", *["dodger"] * 5, "--seed", 1)[0] == 0
    assert "F dodger #6  #####" in terminal.buffer.getvalue().decode("latin-1")


def test_rank_lists_bots_best_first_and_equals_share_a_rank(run_json, tmp_path):
    (tmp_path / "dodger.txt").write_text(DODGER.to_text())
    rows = run_json("rank", "wall-walker", "dodger", "dodger.txt")
    assert [(row["rank"], row["name"]) for row in rows] == [(1, "dodger"), (1, "dodger"), (3, "wall-walker")]
    assert rows[2]["score"] == pytest.approx(odds(HOUSE_BOTS["wall-walker"], DODGER).score(), abs=1e-11)


def test_summit_rank_seats_a_new_bot_but_no_boss_or_guard(run, run_json, tmp_path):
    (tmp_path / "climber.txt").write_text(CLIMBER.to_text())
    rows = run_json("rank", "climber.txt", "champion", "crab", "--scoring", "summit")
    seen = [(row["rank"], row["name"], row["weight"], row["leader"]) for row in rows]
    assert seen == [(1, "champion", "heavy", False), (2, "climber", "light", True), (3, "crab", "middle", False)]
    assert rows[0]["trial"] == trial(BOSSES["champion"])
    assert rows[1]["score"] == pytest.approx((12 * trial(CLIMBER) + odds(CLIMBER, CLIMBER).score()) / 13, abs=1e-11)
    assert "light   climber (leader)\n" in run("rank", "climber.txt", "--scoring", "summit")[1]


def test_breed_prints_a_better_program_and_nothing_else(run, run_json):
    options = ("wall-walker", "--against", "crab", "--steps", "1", "--max-cards", "3", "--without", "attack")
    _, output, errors = run("breed", *options)
    bred = Program.from_text(output)
    score = odds(bred, GUARDS["crab"]).score()
    assert score > odds(HOUSE_BOTS["wall-walker"], GUARDS["crab"]).score()
    assert "attack" not in output
    assert f"Better: {score:.2%}" in errors
    assert run_json("breed", *options) == {"program": bred.to_json(), "score": pytest.approx(score), "cards": 3}


def test_breed_refuses_a_bot_that_is_past_the_limit_already(run):
    status, _, errors = run("breed", "champion")
    assert (status, "29 cards" in errors) == (1, True)


def test_a_lone_bot_has_no_score(run, run_json):
    assert run_json("rank", "dodger") == [{"rank": 1, "name": "dodger", "score": None}]
    assert "needs an opponent" in run("rank", "dodger")[1]


def test_a_files_name_cannot_steer_the_terminal(run, tmp_path):
    (tmp_path / "a\x1b[2J[red].txt").write_text("attack")
    assert "a?[2J[red]\n" in run("rank", "a\x1b[2J[red].txt", "dodger")[1]


def test_rank_shows_progress_in_a_terminal_and_keeps_it_out_of_the_json(run, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    _, output, errors = run("rank", *HOUSE_BOTS, "--json")
    assert len(json.loads(output)) == 4
    assert "Working out duels" in errors
    assert "100%" in errors


def test_coach_names_idle_cards_and_changes_by_line(run, run_json, tmp_path):
    (tmp_path / "mine.txt").write_text("enemy 5\n yes: attack\n no: forward")
    advice = run_json("coach", "mine.txt", "--against", "dodger", "--hints", 1)
    assert [matchup["name"] for matchup in advice["matchups"]] == ["dodger"]
    output = run("coach", "mine.txt", "--against", "dodger", "--hints", 1)[1]
    assert 'Line 2: Your robot can never get to "attack"' in output
    [hint] = advice["hints"]
    assert f"Line {hint['place'] + 1}: {hint['message']} (+{100 * hint['gain']:.2f} points" in output


@pytest.mark.slow
def test_the_engines_commands_load_neither_django_nor_opencv():
    code = (
        "import sys; from tablebots.site.cli.main import build_app;"
        "build_app()(['rank', 'dodger', 'duelist'], standalone_mode=False);"
        "assert not {'django', 'cv2'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False, capture_output=True).returncode == 0


def duel_into(output):
    code = "from tablebots.site.cli.main import main; main()"
    command = [sys.executable, "-c", code, "duel", "dodger", "duelist", "--json"]
    environment = os.environ | {"PYTHONUNBUFFERED": ""}
    ended = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True, env=environment, check=False)
    return ended.returncode, ended.stderr


@pytest.mark.slow
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_to_a_full_disk_is_a_one_line_error():
    with Path("/dev/full").open("w") as full:
        assert duel_into(full) == (1, "tablebots: The disk is full, so the output is not complete.\n")


@pytest.mark.slow
def test_output_to_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        assert duel_into(pipe) == (1, "")
