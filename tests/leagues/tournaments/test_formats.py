import random
from collections import Counter
from functools import cache
from itertools import combinations

import pytest

from leagues.tournaments.rules import formats, knockout, melee, swiss
from leagues.tournaments.rules.formats import Format
from leagues.tournaments.rules.results import Progress, Result


def favourite_wins(lineup):
    return tuple(sorted(lineup).index(entrant) + 1 for entrant in lineup)


def by_chance(seed):
    luck = random.Random(seed)
    return lambda lineup: (1,) if len(lineup) == 1 else luck.choice([(1, 2), (2, 1), (1, 1)])


def run(format, size, judge=favourite_wins, *, rounds=None, leaving=None):
    """All the results. `leaving` maps an entrant to the first round that it misses."""
    rounds, results = formats.round_count(format, size, rounds), []
    for number in range(1, rounds + 1):
        gone = frozenset(entrant for entrant, first in (leaving or {}).items() if first <= number)
        for slot, lineup in formats.draw(format, Progress(size, rounds, list(results), gone), number).items():
            results.append(Result(number, slot, lineup, (0,) * len(lineup), judge(lineup)))
    return results


def playing(results, number):
    return sorted(entrant for result in results if result.round == number for entrant in result.lineup)


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize("size", [0, 1, 2, 3, 6, 7, 13, 37])
def test_every_entrant_is_placed_and_an_unbeaten_favourite_comes_first(format, size):
    ranks = formats.ranks(format, size, run(format, size))
    assert sorted(ranks) == list(range(1, size + 1))
    assert list(ranks.values()) == sorted(ranks.values())
    assert [entrant for entrant, rank in ranks.items() if rank == 1] == [1][:size]


@pytest.mark.parametrize("format", Format)
def test_whoever_has_gone_is_never_drawn_again_and_is_still_placed(format):
    luck = random.Random(format)
    for size in range(2, 16):
        leaving = {entrant: luck.randint(1, 3) for entrant in luck.sample(range(1, size + 1), luck.randint(1, size))}
        results = run(format, size, leaving=leaving)
        assert all(result.round < leaving.get(entrant, 99) for result in results for entrant in result.lineup)
        assert len(formats.ranks(format, size, results)) == size


@pytest.mark.parametrize("size", [*range(2, 12), 63, 64])
def test_a_round_robin_has_every_pair_once_and_the_top_two_last(size):
    results = run(Format.ROUND_ROBIN, size)
    assert sorted(result.lineup for result in results) == list(combinations(range(1, size + 1), 2))
    assert max(Counter((result.round, entrant) for result in results for entrant in result.lineup).values()) == 1
    assert next(result.round for result in results if result.lineup == (1, 2)) == results[-1].round


def test_a_knockout_gives_its_byes_to_the_best_seeds():
    assert knockout.draw(Progress(5, 3), 1) == {1: (1,), 2: (4, 5), 3: (2,), 4: (3,)}


def test_those_who_lose_in_the_same_knockout_round_share_a_rank():
    assert formats.ranks(Format.KNOCKOUT, 7, run(Format.KNOCKOUT, 7)) == {1: 1, 2: 2, 3: 3, 4: 3, 5: 5, 6: 5, 7: 5}


def test_a_finalist_who_has_gone_comes_second():
    assert formats.ranks(Format.KNOCKOUT, 4, run(Format.KNOCKOUT, 4, leaving={1: 2})) == {2: 1, 1: 2, 3: 3, 4: 3}


@pytest.mark.parametrize("size", [*range(2, 45), 217, 1024])
def test_melee_heats_are_even_hold_at_most_six_and_end_in_one_final(size):
    results = run(Format.MELEE, size)
    assert playing(results, 1) == list(range(1, size + 1))
    for number, stage in enumerate(melee.stages(size), 1):
        sizes = [len(result.lineup) for result in results if result.round == number]
        assert max(2, stage.advancing + 1, max(sizes) - 1) <= min(sizes) <= max(sizes) <= 6
    assert len(sizes) == 1


def test_a_heat_winner_who_has_gone_passes_its_place_on():
    assert playing(run(Format.MELEE, 12), 2) == [1, 2, 3, 4, 5, 6]
    assert playing(run(Format.MELEE, 12, leaving={1: 2}), 2) == [2, 3, 4, 5, 6, 8]


@pytest.mark.parametrize("size", range(3, 34))
def test_a_swiss_field_has_no_repeat_and_no_second_bye(size):
    for rounds in {None, (size + 1) // 2, (size + 1) // 2 + 1, swiss.MOST_ROUNDS}:
        results = run(Format.SWISS, size, by_chance(size), rounds=rounds)
        assert max(Counter(frozenset(result.lineup) for result in results).values()) == 1
        for number in range(1, swiss.round_count(size, rounds) + 1):
            assert playing(results, number) == list(range(1, size + 1))


@pytest.mark.slow
def test_a_swiss_field_of_several_blocks_has_no_repeat_and_no_second_bye():
    results = run(Format.SWISS, 99, rounds=swiss.MOST_ROUNDS)
    assert len({frozenset(result.lineup) for result in results}) == len(results) == 50 * swiss.MOST_ROUNDS


def fewest_repeats(field, met, may_rest):
    """By trying every pairing."""

    @cache
    def best(left):
        if len(left) % 2:
            return min(best(left - {entrant}) for entrant in may_rest)
        if not left:
            return 0
        first = min(left)
        return min(met[frozenset((first, other))] + best(left - {first, other}) for other in left - {first})

    return best(frozenset(field))


@pytest.mark.parametrize("seed", range(40))
def test_after_players_leave_a_swiss_round_repeats_as_little_as_any_pairing_could(seed):
    luck = random.Random(seed)
    size = luck.randint(5, 11)
    leaving = {entrant: luck.randint(2, 5) for entrant in luck.sample(range(1, size + 1), luck.randint(1, 3))}
    results, met = run(Format.SWISS, size, by_chance(seed), rounds=9, leaving=leaving), Counter()
    for number in range(1, results[-1].round + 1):
        lineups = [frozenset(result.lineup) for result in results if result.round == number]
        byes = {entrant: met[frozenset([entrant])] for entrant in playing(results, number)}
        may_rest = {entrant for entrant, count in byes.items() if count == min(byes.values())}
        assert all(lineup <= may_rest for lineup in lineups if len(lineup) == 1)
        assert sum(met[lineup] for lineup in lineups if len(lineup) == 2) == fewest_repeats(byes, met, may_rest)
        met.update(lineups)


def test_swiss_pairs_the_top_half_with_the_bottom_half_and_then_winners_with_winners():
    results = run(Format.SWISS, 8)
    assert [result.lineup for result in results[:8]] == [(1, 5), (2, 6), (3, 7), (4, 8), (1, 3), (2, 4), (5, 7), (6, 8)]


def test_the_first_swiss_bye_goes_to_the_last_seed():
    assert swiss.draw(Progress(5, 3), 1) == {1: (1, 3), 2: (2, 4), 3: (5,)}
