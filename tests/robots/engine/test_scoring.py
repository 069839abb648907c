import random

import pytest

from robots.engine import HOUSE_BOTS, UNIT, Odds, Program, Tally, odds, standings, tally_round_robin
from tests.robots.engine.programs import random_programs


def test_a_win_is_worth_three_draws():
    tally = Odds((0.5, 0.2), 0.3, True).tally(0) + Odds((0.0, 0.0), 1.0, True).tally(1)
    assert (tally.score, tally.mean_win) == pytest.approx(((0.6 + 1 / 3) / 2, 0.25))


def test_equal_scores_go_by_wins_and_then_share_the_rank():
    rows = standings({"draws": Tally(0, 30, 1), "a": Tally(10, 0, 1), "top": Tally(11, 0, 1), "b": Tally(10, 0, 1)})
    assert [(row.rank, row.key) for row in rows] == [(1, "top"), (2, "a"), (2, "b"), (4, "draws")]


def test_a_lone_entry_has_no_score():
    [row] = standings({"alone": Tally()})
    assert (row.rank, row.score) == (1, None)


def test_a_withdrawn_pairing_leaves_no_trace():
    kept, withdrawn = Odds((0.1, 0.7), 0.2, True).tally(), Odds((1 / 3, 1 / 7), 11 / 21, True).tally()
    assert withdrawn + kept - withdrawn == kept


def test_units_never_add_up_to_more_than_one():
    assert Odds((1.5 / UNIT, 1 - 1.49 / UNIT), 0.0, True).units[2] >= 0


def test_a_round_robin_is_the_sum_of_its_pairings():
    twin = Program.from_json({"card": "set", "numbers": [1], "then": HOUSE_BOTS["dodger"].to_json()})
    programs = [*HOUSE_BOTS.values(), HOUSE_BOTS["dodger"], twin, *random_programs(4, seed=3)]
    random.Random(0).shuffle(programs)
    reports = []
    result = tally_round_robin(programs, progress=lambda *report: reports.append(report))
    assert result.tallies == [
        sum((odds(mine, theirs).tally() for j, theirs in enumerate(programs) if i != j), Tally())
        for i, mine in enumerate(programs)
    ]
    assert result.tallies[programs.index(twin)] == result.tallies[programs.index(HOUSE_BOTS["dodger"])]
    assert reports == sorted(reports)
    assert reports[-1][0] == reports[-1][1]


@pytest.mark.slow
def test_two_jobs_give_what_one_gives():
    programs = random_programs(30, seed=4)
    assert tally_round_robin(programs, jobs=2) == tally_round_robin(programs)
