from dataclasses import astuple
from statistics import fmean

import numpy as np
import pytest

from robots.engine import (
    HOUSE_BOTS,
    Crash,
    Program,
    analysis,
    find_game,
    forecast,
    life_lost,
    odds,
    play,
    sample,
    sampling,
)
from robots.engine.batch import streams_of
from robots.engine.batch_duels import play_duels
from robots.engine.batch_melees import play_melees
from robots.engine.behaviour import literal_behaviour
from tests.robots.engine.programs import heavy_program, random_programs

WALKER, DODGER, DUELIST, VETERAN = HOUSE_BOTS.values()
ATTACK, REST = Program.from_text("attack"), Program.from_text("rest")


def assert_same_games(batch, programs, first_seed):
    games = [play(programs, seed=first_seed + index) for index in range(len(batch.turns))]
    assert [game.winner for game in games] == [None if result < 0 else result for result in batch.result]
    assert [len(game.turns) for game in games] == batch.turns.tolist()


@pytest.mark.parametrize("seed", range(6))
def test_a_batch_of_duels_holds_the_games_that_play_plays(seed):
    programs = [*random_programs(1, seed, cards=30), (VETERAN, heavy_program(1, coins=4))[seed % 2]]
    assert_same_games(play_duels(*map(literal_behaviour, programs), streams_of(seed - 3, 40)), programs, seed - 3)


@pytest.mark.parametrize("count", range(2, 7))
def test_a_batch_of_melees_holds_the_games_that_play_plays(count):
    for programs in (random_programs(count, count, cards=30), [*HOUSE_BOTS.values(), VETERAN, ATTACK][-count:]):
        assert_same_games(play_melees(list(map(literal_behaviour, programs)), streams_of(9, 30)), programs, 9)


def test_a_sample_does_not_depend_on_the_size_of_its_batches(monkeypatch):
    expected = sample([DODGER, DUELIST, VETERAN], 500, seed=5)
    monkeypatch.setattr(sampling, "_ROBOTS_AT_ONCE", 400)
    assert sample([DODGER, DUELIST, VETERAN], 500, seed=5) == expected


def test_a_sample_agrees_with_the_exact_forecast():
    exact, sampled = forecast([DODGER, DUELIST]), sample([DODGER, DUELIST], 200_000)
    assert (exact.odds, exact.games, exact.margin) == (odds(DODGER, DUELIST), None, 0)
    assert (sampled.odds.exact, sampled.games) == (False, 200_000)
    assert sampled.odds.wins == pytest.approx(exact.odds.wins, abs=2 * sampled.margin)
    assert sampled.lengths == pytest.approx(exact.lengths, abs=0.003)
    assert sampled.out_of_time == pytest.approx(exact.out_of_time, abs=0.001)
    assert np.array(sampled.squares_facing_north) == pytest.approx(np.array(exact.squares_facing_north), abs=0.025)
    assert sum(exact.lengths) == pytest.approx(1)
    assert np.mean(exact.squares, axis=(1, 2)) == pytest.approx(exact.odds.wins)


@pytest.mark.parametrize("seat", [0, 1])
def test_the_map_shows_the_chance_from_each_square(seat):
    programs = [ATTACK, ATTACK]
    programs[1 - seat] = Program.from_text("turn-left")
    north = forecast(programs).squares_facing_north[seat]
    # It wins just when the other robot starts in range, which is on up to 3 of the other 24 squares.
    assert np.array(north) == pytest.approx(np.repeat([[0], [1], [2], [3], [3]], 5, axis=1) / 24)


def test_robots_that_only_rest_run_out_of_time():
    for result in (forecast([REST, REST]), sample([REST] * 3, 10)):
        assert (result.odds.draw, result.out_of_time, result.mean_turns) == (1, 1, 100)


def test_a_square_where_no_game_started_has_no_chance():
    assert sum(row.count(None) for row in sample([DODGER, REST], 1).to_json()["squares_facing_north"][0]) == 24


def test_a_melees_forecast_is_an_estimate_for_every_seat():
    result = forecast([WALKER, DODGER, DUELIST])
    assert not result.odds.exact
    assert len(result.odds.wins) == len(result.squares) == 3
    assert sum(result.odds.wins) + result.odds.draw == pytest.approx(1)


def test_a_large_duels_forecast_keeps_its_exact_odds(monkeypatch):
    monkeypatch.setattr(analysis, "_MAX_TRANSITIONS", 1000)
    result = forecast([DODGER, DUELIST])
    assert (result.odds, result.games) == (odds(DODGER, DUELIST), 20_000)


def test_life_lost_is_what_played_games_show(monkeypatch):
    def losses(game):
        life, walls, collisions, shots = 5, 0, 0, 0
        for move, _ in game.turns:
            walls, collisions = walls + (move.crash is Crash.WALL), collisions + (move.crash is Crash.ROBOT)
            shots += min(5, life + (move.action == "rest")) - bool(move.crash) - move.life
            life = move.life
        return walls, collisions, shots

    bot = Program.from_text("life 1 2\n yes: rest\n no: enemy 2 3\n  yes: attack\n  no: step-left")
    opponent = DODGER.replace(3, Program.from_text("step-left"))
    exact = astuple(life_lost(bot, opponent))
    assert min(exact) > 0.05
    monkeypatch.setattr(analysis, "_MAX_TRANSITIONS", 1000)
    assert astuple(life_lost(bot, opponent)) == pytest.approx(exact, rel=0.05)
    monkeypatch.setattr(analysis, "SAMPLE_GAMES", 100)
    played = [losses(play([bot, opponent], seed=seed)) for seed in range(100)]
    assert astuple(life_lost(bot, opponent)) == pytest.approx(tuple(map(fmean, zip(*played, strict=True))))


@pytest.mark.parametrize("programs", [[DODGER, DUELIST], [DODGER, DUELIST, VETERAN]])
@pytest.mark.parametrize(("result", "winners"), [("win", {1}), ("lose", {0, 2}), ("draw", {None})])
def test_the_first_game_with_a_result_is_found(programs, result, winners):
    game = find_game(programs, 1, result, first_seed=50)
    assert game.winner in winners
    assert game == play(programs, seed=game.seed)
    assert all(play(programs, seed=seed).winner not in winners for seed in range(50, game.seed))


def test_no_lost_game_is_found_for_a_bot_that_cannot_lose():
    assert find_game([ATTACK, REST], 0, "lose") is None


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sample([REST], 5), "2 to 6"),
        (lambda: sample([REST, REST], 0), "at least one game"),
        (lambda: forecast([REST] * 7), "2 to 6"),
        (lambda: find_game([REST, REST], 2, "win"), "no seat 2"),
        (lambda: find_game([REST, REST], 0, "tie"), "result to find"),
    ],
)
def test_an_impossible_request_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
