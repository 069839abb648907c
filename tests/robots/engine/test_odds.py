import random
from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given

from robots.engine import BOSSES, HOUSE_BOTS, UNIT, Program, chain, flow, odds, odds_many, play, sparse
from robots.engine.behaviour import duel_behaviour
from robots.engine.duel import behaviour_odds
from tests.robots.engine.programs import any_program, field, heavy_program, random_programs
from tests.robots.engine.referee_odds import REMEMBERS_AT_THE_EDGE, duels_of_memory_and_coins, referees_odds

DODGER, DUELIST, VETERAN = (HOUSE_BOTS[name] for name in ("dodger", "duelist", "veteran"))


def assert_agree_with_the_referee(pairs):
    for (a, b), result in zip(pairs, odds_many(pairs), strict=True):
        assert result.exact
        assert (*result.wins, result.draw) == pytest.approx(referees_odds(a, b), abs=1e-10)


def test_dodger_against_duelist():
    result = odds(DODGER, DUELIST)
    assert (*result.wins, result.draw) == pytest.approx((0.527727, 0.365264, 0.107010), abs=5e-7)


@pytest.mark.slow
def test_odds_agree_with_the_referee_on_the_whole_field():
    assert_agree_with_the_referee(list(combinations(field(), 2)))


@pytest.mark.slow
def test_odds_agree_with_the_referee_on_programs_full_of_memory_and_coins():
    duels = duels_of_memory_and_coins()
    assert sum(duel_behaviour(program).memories > 1 for duel in duels for program in duel) >= 5
    assert_agree_with_the_referee(duels)


@pytest.mark.slow
@pytest.mark.parametrize(
    "texts",
    [
        (
            "edge 1\n yes: turn-right\n no: forward",
            "life 1-3\n yes: step-back\n no: if 2\n  yes: attack\n  no: set 2\n   then: forward",
        ),
        (
            "enemy 1-3\n yes: attack\n no: step-left",
            "threatened\n yes: rest\n no: face-to-face\n  yes: turn-left\n  no: step-right",
        ),
    ],
)
def test_coin_free_odds_agree_with_playing_every_start(texts):
    programs = [Program.from_text(text) for text in texts]
    places = list(product(range(5), range(5), "NESW"))
    winners = Counter(play(programs, (a, b), 0).winner for a in places for b in places if a[:2] != b[:2])
    assert winners.total() == 9600
    assert odds(*programs).wins == (winners[0] / 9600, winners[1] / 9600)


@given(any_program(), any_program())
def test_the_seats_do_not_matter_to_the_last_bit(a, b):
    result = odds(a, b)
    assert result == odds(b, a).swapped()
    assert sum(result.units) == UNIT
    assert min(result.units) >= 0


@given(any_program(), any_program())
def test_the_chain_itself_favours_no_seat(a, b):
    a, b = duel_behaviour(a), duel_behaviour(b)
    assert flow.wins(chain.explore(a, b)) == pytest.approx(flow.wins(chain.explore(b, a))[::-1], abs=1e-12)


def test_mirror_images_get_the_same_stored_chances():
    def mirrored(program):
        return Program.from_text(program.to_text().replace("left", "@").replace("right", "left").replace("@", "right"))

    for a, b in combinations([*HOUSE_BOTS.values(), *BOSSES.values()], 2):
        assert odds(a, b).units == odds(mirrored(a), mirrored(b)).units


def test_a_bot_wins_against_itself_as_often_as_it_loses():
    first, second = odds(VETERAN, VETERAN).wins
    assert first == second > 0


def test_a_pairs_odds_do_not_depend_on_the_batch():
    pairs = list(product([*HOUSE_BOTS.values(), *random_programs(6, seed=2)], repeat=2))
    random.Random(0).shuffle(pairs)
    assert odds_many(pairs) == [odds(a, b) for a, b in pairs]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("attack", "coin\n yes: attack\n no: set 3\n  then: attack"),
        ("attack", "enemy 5\n yes: rest\n no: attack"),
        ("coin\n yes: rest\n no: attack", "coin\n yes: attack\n no: rest"),
        ("life 1 2\n yes: rest\n no: attack", "life 3-5\n yes: attack\n no: rest"),
        ("if 1\n yes: attack\n no: set 1\n  then: turn-left", "if 4 5\n yes: attack\n no: set 2-4\n  then: turn-left"),
        ("rest", "if 1\n yes: rest\n no: set 1\n  then: rest"),
    ],
)
def test_trees_that_behave_alike_compile_to_one_table(one, other):
    assert duel_behaviour(Program.from_text(one)).digest == duel_behaviour(Program.from_text(other)).digest


def test_a_memory_that_only_matters_later_is_kept():
    text = "if 1\n yes: set 2\n  then: rest\n no: if 2\n  yes: attack\n  no: set 1\n   then: rest"
    assert duel_behaviour(Program.from_text(text)).memories == 3


def test_memories_that_choose_alike_where_a_robot_stands_are_one_state():
    program = REMEMBERS_AT_THE_EDGE
    forgetful = Program.from_text("edge 1\n yes: coin\n  yes: turn-left\n  no: attack\n no: forward")
    states, plain = (chain.explore(duel_behaviour(one), duel_behaviour(one)).states for one in (program, forgetful))
    assert states < plain  # Its memory is read only at the edge. Kept apart everywhere, it would make 10,501 states.
    result = odds(program, DODGER)
    assert (*result.wins, result.draw) == pytest.approx(referees_odds(program, DODGER), abs=1e-9)


def test_a_duel_past_the_budget_is_estimated_closely():
    estimate = behaviour_odds(duel_behaviour(DODGER), duel_behaviour(DUELIST), budget=1000)
    assert not estimate.exact
    assert estimate.wins == pytest.approx(odds(DODGER, DUELIST).wins, abs=0.01)


@pytest.mark.slow
def test_the_heaviest_programs_get_the_same_estimate_from_either_seat():
    a, b = heavy_program(1, coins=8), heavy_program(2, coins=8)
    assert duel_behaviour(a).memories == duel_behaviour(b).memories == 32
    result = odds(a, b)
    assert not result.exact
    assert odds(b, a).swapped() == result


@pytest.mark.parametrize("limit", ["_TRANSITIONS_AT_ONCE", "_KEYS_IN_A_TABLE", "_STATES_IN_CACHE"])
def test_the_ways_that_large_chains_take_give_the_same_odds(monkeypatch, limit):
    expected = odds(DODGER, VETERAN)
    monkeypatch.setattr(chain, limit, 500)
    assert odds(DODGER, VETERAN).wins == pytest.approx(expected.wins, abs=1e-13)


def test_scipys_loop_is_found_and_gives_what_the_plain_one_gives():
    rng = np.random.default_rng(0)
    rows, columns = rng.integers(50, size=(2, 400), dtype=np.int32)
    values, vector, (fast, plain) = rng.random(400), rng.random(50), np.ones((2, 50))
    assert sparse.kernel() is not sparse.plain_kernel
    sparse.kernel()(400, rows, columns, values, vector, fast)
    sparse.plain_kernel(400, rows, columns, values, vector, plain)
    assert fast == pytest.approx(plain, rel=1e-14)
