import random

from leagues.tournaments.rules.results import Result
from leagues.tournaments.rules.tiebreaks import ROUND_ROBIN_ORDER, SWISS_ORDER, table


def match(number, a, b, wins_a, wins_b):
    return Result(number, a, (a, b), (wins_a, wins_b), (1 + (wins_a < wins_b), 1 + (wins_b < wins_a)))


def bye(number, entrant):
    return Result(number, entrant, (entrant,), (0,), (1,))


# A Swiss of five, in which Buchholz parts two bots with the same points.
SWISS = [
    *(match(1, 1, 3, 6, 2), match(1, 2, 4, 4, 4), bye(1, 5)),
    *(match(2, 1, 5, 3, 5), match(2, 2, 3, 7, 1), bye(2, 4)),
    *(match(3, 5, 2, 2, 6), match(3, 4, 1, 3, 4), bye(3, 3)),
]


def figures(results, size, order):
    return [(line.entrant, line.rank, *(getattr(line, name) for name in order)) for line in table(size, results, order)]


def test_swiss_tie_breaks_match_the_worked_case_with_byes():
    assert figures(SWISS, 5, SWISS_ORDER) == [
        (2, 1, 7, 4 + 3 + 6, 1 * 4 + 3 * 3 + 3 * 6, +10),
        (5, 2, 6, 6 + 6 + 7, 3 * 6 + 3 * 6, -2),
        (1, 3, 6, 3 + 6 + 4, 3 * 3 + 3 * 4, +3),
        (4, 4, 4, 7 + 4 + 6, 1 * 7 + 3 * 4, -1),
        (3, 5, 3, 6 + 7 + 3, 3 * 3, -10),
    ]


def test_the_order_in_which_results_came_never_matters():
    assert table(5, random.Random(1).sample(SWISS, len(SWISS)), SWISS_ORDER) == table(5, SWISS, SWISS_ORDER)


def test_in_a_round_robin_the_match_between_the_level_bots_counts_before_games():
    results = [
        *(match(1, 1, 4, 9, 0), match(1, 2, 3, 4, 5)),
        *(match(2, 1, 3, 9, 0), match(2, 2, 4, 5, 4)),
        *(match(3, 1, 2, 4, 5), match(3, 3, 4, 4, 5)),
    ]
    assert [row[:4] for row in figures(results, 4, ROUND_ROBIN_ORDER)] == [
        (2, 1, 6, 3),
        (1, 2, 6, 0),
        (4, 3, 3, 3),
        (3, 4, 3, 0),
    ]


def test_bots_that_nothing_separates_share_the_rank():
    results = [match(1, 1, 2, 3, 3), match(2, 1, 3, 6, 0), match(3, 2, 3, 6, 0)]
    assert [line.rank for line in table(3, results, ROUND_ROBIN_ORDER)] == [1, 1, 3]
