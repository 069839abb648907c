import math
from collections import Counter
from itertools import combinations, pairwise, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from robots.party import Deal, Guess, RuleError, Side, boards, deal
from robots.party.tracks import STOP_RADIUS

seeded = settings(max_examples=25, derandomize=True, deadline=None)


def test_there_are_twelve_different_boards_and_four_of_each_number():
    assert Counter(board.number for board in boards()) == {1: 4, 2: 4, 3: 4}
    assert len({board.track.line for board in boards()}) == len({tuple(b.track.things) for b in boards()}) == 12


def test_every_target_is_once_on_every_track_that_bears_its_number():
    for held, shown in permutations(boards(), 2):
        assert shown.track.things.count(held.back[shown.number].target) == 1


def test_no_object_can_be_ruled_out_and_no_speed_is_favoured():
    for board in boards():
        tasks = [other.back[board.number] for other in boards()]
        assert sorted(task.target for task in tasks) == sorted(board.track.things)
        assert set(Counter(task.speed for task in tasks).values()) == {4}


def test_tracks_wind_and_their_objects_are_uneven_but_never_overlap():
    for board in boards():
        track = board.track
        gaps = [b - a for a, b in pairwise([0, *(stop.distance for stop in track.stops)])]
        assert max(gaps) > 2.5 * min(gaps) > 0
        assert track.length > 2.5 * math.dist(track.line[0], track.line[-1])
        assert all(math.dist(a.at, b.at) > 2 * STOP_RADIUS for a, b in combinations(track.stops, 2))


def test_printed_boards_and_stored_games_stay_valid():
    assert " ".join(board.track.things[0] for board in boards()[::2]) == "flower tree crown rocket tree present"
    assert " ".join(board.back[1].target for board in boards()[::2]) == "star apple umbrella car boat tree"
    assert [deal(7, number).held.index for number in range(1, 14)] == [2, 4, 11, 5, 7, 8, 1, 6, 9, 0, 10, 0, 1]


@seeded
@given(st.integers(0, 2**63))
def test_each_round_uses_up_a_board_and_the_last_is_only_a_track(seed):
    deals = [deal(seed, number) for number in range(1, 12)]
    assert all(first.shown is second.held for first, second in pairwise(deals))
    assert sorted([d.held.index for d in deals] + [deals[-1].shown.index]) == list(range(12))


def test_all_twelve_boards_are_reshuffled_after_round_eleven():
    assert {deal(seed, 12).held.index for seed in range(150)} == set(range(12))
    assert [deal(1, n).held for n in range(12, 19)] != [deal(1, n).held for n in range(1, 8)]
    assert all(deal(1, n).shown is deal(1, n + 1).held for n in range(12, 18))


@seeded
@given(st.integers(0, 2**63), st.integers(1, 18))
def test_a_replayed_round_keeps_its_track_and_gets_a_new_target(seed, number):
    deals = [deal(seed, number, replays) for replays in range(11)]
    assert len({d.shown.index for d in deals}) == 1
    assert len({d.task.target for d in deals}) == 11


def test_off_counts_steps_along_the_track():
    dealt = next(d for d in (Deal(b, boards()[0]) for b in boards()) if d.task.target == d.shown.track.things[5])
    things = dealt.shown.track.things
    assert [dealt.judge(things[i]) for i in (3, 5, 6)] == [Guess(2, Side.SHORT), Guess(0), Guess(1, Side.PAST)]
    assert [dealt.guessed(dealt.judge(thing)) for thing in things] == things
    assert dealt.guessed(Guess(1)) is dealt.guessed(Guess(6, Side.SHORT)) is None
    with pytest.raises(RuleError, match="isn't on this track"):
        dealt.judge("piano")
