import random
from functools import cache

import pytest

from robots.engine import NUMBER_CARDS, Card, Program
from robots.missions import MISSIONS, judge, search
from robots.missions.exact import chances_by_start
from robots.missions.search import Smallest, smallest_bot
from robots.missions.table import behaviour
from tests.robots.missions.cases import CORNERS, MIDDLE, mission_of, random_mission


@cache
def every_program(cards, size):
    """Of just that size, with nothing left out."""
    programs = []
    for card in cards:
        splits = {0: [()] * (size == 1), 1: [(size - 1,)], 2: [(left, size - 1 - left) for left in range(1, size - 1)]}
        for sizes in splits[len(card.branches)] if size else ():
            below = [()]
            for part in sizes:
                below = [(*some, child) for some in below for child in every_program(cards, part)]
            faces = NUMBER_CARDS if card.takes_numbers else [()]
            programs += [Program(card, numbers, children) for numbers in faces for children in below]
    return programs


@cache
def unlike_programs(cards, most):
    """The smallest of each behaviour."""
    programs = [program for size in range(most, 0, -1) for program in every_program(cards, size)]
    return list({behaviour(program).digest: program for program in programs}.values())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cards", "most"),
    [
        (("forward", "turn-left", "edge"), 3),
        (("step-right", "attack", "rest", "threatened", "face-to-face"), 3),
        (("forward", "step-left", "coin", "threatened"), 5),
        (("forward", "turn-right", "set", "if"), 4),
    ],
)
def test_the_search_finds_the_size_that_trying_every_program_finds(cards, most):
    """The mark to pass is the best chance of any program, so that a search which skips too much comes up empty."""
    rng, sizes = random.Random(4), []
    programs = unlike_programs(tuple(map(Card, cards)), most)
    while sum(size > 1 for size in sizes) < 4:
        mission = random_mission(rng, coins=True, turns=6, cards=cards)
        chances = [float(chances_by_start(mission, program).mean()) for program in programs]
        best = max(chances)
        sizes.append(min(one.size for one, chance in zip(programs, chances, strict=True) if chance >= best - 1e-9))
        found = smallest_bot(mission_of(mission.to_json(), **{"pass": best}), up_to=most)
        assert (found.program.size, found.ruled_out) == (sizes[-1], sizes[-1] - 1)
        if best < 0.99:
            beyond = mission_of(mission.to_json(), **{"pass": best + 1e-8})
            assert smallest_bot(beyond, up_to=most) == Smallest(None, most)


@pytest.mark.parametrize("slug", ["round-the-corner", "two-coins", "square-dance", "knights-move"])
def test_it_finds_a_program_of_the_par_that_passes(slug):
    found = smallest_bot(MISSIONS[slug].mission)
    assert found.program.size == MISSIONS[slug].par
    assert judge(MISSIONS[slug].mission, found.program).passed


@pytest.mark.parametrize("slug", ["behind-you", "two-coins", "square-dance"])
def test_a_mission_too_big_to_play_game_by_game_gets_the_same_size(slug, monkeypatch):
    monkeypatch.setattr(search, "_MAX_BOUNDS", 0)
    assert smallest_bot(MISSIONS[slug].mission).program.size == MISSIONS[slug].par


def test_a_search_that_runs_out_of_effort_claims_only_the_sizes_that_it_finished():
    assert smallest_bot(mission_of(CORNERS), effort=300) == Smallest(None, 2)


def test_it_keeps_to_the_missions_cards():
    assert smallest_bot(mission_of(CORNERS, max_cards=2)) == Smallest(None, 2)
    assert smallest_bot(mission_of(MIDDLE, cards=["coin"])) == Smallest(None, 255)
