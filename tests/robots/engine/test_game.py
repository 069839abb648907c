import hashlib
import json
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from robots.engine import HOUSE_BOTS, Crash, Program, Shot, luck, play, random_start
from tests.needs import ROOT
from tests.robots.engine.programs import ANSWERS, random_programs


def game_of(*robots):
    """Each robot is (text, x, y, heading)."""
    return play([Program.from_text(robot[0]) for robot in robots], [robot[1:] for robot in robots], seed=0)


def test_every_reference_game_replays_turn_for_turn():
    games = [json.loads(line) for line in (ANSWERS / "games.jsonl").read_text().splitlines()]
    assert len(games) == 187
    for expected in games:
        played = play([Program.from_json(data) for data in expected["programs"]], expected["start"]).to_json()
        assert all(played[key] == expected[key] for key in ("start", "turns", "winner"))


def test_a_robot_can_step_out_of_a_shot_or_into_one():
    shooter, runner = game_of(("attack", 0, 2, "E"), ("forward", 1, 2, "N")).turns[0]
    assert (shooter.shot, runner.life) == (None, 5)
    shooter, runner = game_of(("attack", 0, 2, "E"), ("forward", 2, 3, "N")).turns[0]
    assert (shooter.shot, runner.life) == (Shot(target=1, distance=2, damage=2), 3)


def test_a_step_crashes_into_a_square_that_is_being_left():
    follower, leader = game_of(("forward", 0, 0, "E"), ("forward", 1, 0, "E")).turns[0]
    assert (follower.x, follower.life, follower.crash) == (0, 4, Crash.ROBOT)
    assert (leader.x, leader.life, leader.crash) == (2, 5, None)


def test_two_robots_that_aim_at_one_square_both_crash():
    turn = game_of(("forward", 0, 0, "E"), ("forward", 2, 0, "W"), ("step-back", 4, 4, "N")).turns[0]
    assert [move.crash for move in turn] == [Crash.ROBOT, Crash.ROBOT, Crash.WALL]


def test_robots_that_shoot_each_other_out_draw():
    game = game_of(("attack", 0, 0, "E"), ("attack", 1, 0, "W"))
    assert (len(game.turns), game.winner) == (2, None)


def test_a_game_is_a_draw_after_100_turns():
    game = game_of(("rest", 0, 0, "E"), ("rest", 1, 0, "W"))
    assert (len(game.turns), game.winner) == (100, None)


def test_stored_numbers_last_for_one_more_turn():
    game = game_of(("if 1\n yes: rest\n no: set 1\n  then: turn-left", 0, 0, "E"), ("rest", 4, 4, "W"))
    assert [(turn[0].action, turn[0].path, turn[0].stored) for turn in game.turns[:3]] == [
        ("turn-left", (0, 2, 3), (1,)),
        ("rest", (0, 1), ()),
        ("turn-left", (0, 2, 3), (1,)),
    ]


@given(st.integers(0, 10**6), st.integers(2, 6))
def test_the_order_of_the_seats_does_not_matter(seed, count):
    programs, start = random_programs(count, seed, coins=False), random_start(count, seed)
    forwards, backwards = play(programs, start).to_json(), play(programs[::-1], start[::-1]).to_json()
    assert forwards["turns"] == [turn[::-1] for turn in backwards["turns"]]


def test_json_holds_paths_only_for_the_seats_that_are_asked_for():
    game = play([HOUSE_BOTS["dodger"], HOUSE_BOTS["veteran"]], seed=1)
    mine, theirs = game.to_json(events=True, paths_for=[0])["turns"][0]
    assert set(theirs) == {"action", "x", "y", "heading", "life", "crash", "shot"}
    assert set(mine) - set(theirs) == {"path", "stored"}


def test_a_game_without_a_seed_tells_the_seed_that_repeats_it():
    programs = list(HOUSE_BOTS.values())
    game = play(programs)
    assert play(programs, seed=game.seed) == play(programs, random_start(4, game.seed), game.seed) == game


def test_numpys_integers_serve_as_seeds_and_squares():
    programs, start = [HOUSE_BOTS["dodger"]] * 2, [(0, 1, "E"), (2, 3, "N")]
    game = play(programs, [(np.int64(x), np.int64(y), heading) for x, y, heading in start], np.int64(5))
    assert json.dumps(game.to_json()) == json.dumps(play(programs, start, 5).to_json())


def test_the_stream_is_splitmix64():
    assert [luck.draw(0, 0, seat) for seat in range(2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_a_seed_gives_the_same_game_in_every_release():
    """Replays are stored as seeds. If this fails, mend the engine and not the test."""
    games = [play(list(HOUSE_BOTS.values()), seed=seed).to_json() for seed in (*range(20), -1, 2**63, 10**30)]
    assert random_start(2, 1) == ((3, 3, "S"), (3, 1, "W"))
    assert hashlib.sha256(json.dumps(games, sort_keys=True).encode()).hexdigest()[:16] == "e495e92d44f39caf"


def test_starts_are_on_distinct_squares_and_evenly_spread():
    starts = [random_start(6, seed) for seed in range(5000)]
    assert all(len({(at.x, at.y) for at in start}) == 6 for start in starts)
    for seat in (0, 5):
        counts = Counter(start[seat] for start in starts)
        assert len(counts) == 100
        assert sum((count - 50) ** 2 / 50 for count in counts.values()) < 150  # Chi-squared, 99 degrees, p = 0.001.


@pytest.mark.parametrize(
    ("count", "start", "message"),
    [
        (1, None, "2 to 6"),
        (7, None, "2 to 6"),
        (2, [(0, 0, "N")], "2 robots but 1"),
        (2, [(0, 0, "N"), (0, 0, "E")], "same square"),
        (2, [(0, 0, "N"), (5, 0, "E")], "from 0 to 4"),
        (2, [(0, 0, "N"), (1, 0, "NE")], "heading N, E, S or W"),
    ],
)
def test_an_impossible_game_is_refused(count, start, message):
    with pytest.raises(ValueError, match=message):
        play([HOUSE_BOTS["dodger"]] * count, start)


@pytest.mark.slow
def test_importing_the_engine_does_not_load_numpy():
    code = "import sys, robots.engine as e; assert 'numpy' not in sys.modules; [getattr(e, n) for n in e.__all__]"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0
