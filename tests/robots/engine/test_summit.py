import hashlib
import itertools
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from robots.engine import BOSSES, GUARDS, HOUSE_BOTS, Card, Program, Weight, built_in_twin, odds, tally_summit, trial
from robots.engine.summit import SEAT_POINTS, Candidate, behaviour_digest, seat_leaders
from tests.robots.engine.guard_recipes import ATTACK, CLIMBER, LOOKOUT, PATROL, RECIPES, RESTER
from tests.robots.engine.programs import ACTION_PROGRAMS

WALKER = Program.from_text("edge 1\n  yes: turn-left\n  no: forward")


def candidate(key, *, above=1, cards=5, **others):
    given = {"player": key, "digest": "", "behaviour": f"acts like {key}"} | others
    return Candidate(key, trial_points=SEAT_POINTS + above, cards=cards, **given)


def padded(program):
    return Program(Card.COIN, (), [program, program])


def test_the_guards_never_change():
    cards = "".join(name + guard.digest for name, guard in GUARDS.items())
    assert hashlib.sha256(cards.encode()).hexdigest()[:16] == "3d158ad41d6d1748"


def test_there_are_twelve_small_guards_that_act_unlike_any_other_built_in_bot():
    assert len(GUARDS) == 12
    assert all(5 <= guard.size <= 15 for guard in GUARDS.values())
    assert len({behaviour_digest(bot) for bot in (GUARDS | HOUSE_BOTS | BOSSES).values()}) == 18


@pytest.mark.slow
@pytest.mark.parametrize("name", ["lighthouse", "hedgehog"])
def test_a_guards_recipe_gives_that_guard(name):
    assert RECIPES.keys() == GUARDS.keys()
    assert RECIPES[name].bred() == GUARDS[name]


def test_each_step_of_thought_raises_the_trial():
    steps = [max(map(trial, ACTION_PROGRAMS)), *map(trial, (LOOKOUT, PATROL, BOSSES["champion"]))]
    assert steps[0] <= 0.25
    assert all(higher >= lower + 0.05 for lower, higher in itertools.pairwise(steps))
    assert (Weight.of(RESTER.size), trial(RESTER) >= 0.5) == (Weight.LIGHT, True)


def test_weights_end_at_7_and_15_cards():
    assert [Weight.of(cards) for cards in (1, 7, 8, 15, 16, 255)] == [w for w in Weight for _ in range(2)]


def test_a_built_in_bot_is_known_whatever_its_cards():
    assert [built_in_twin(padded(bot)) for bot in (GUARDS["mole"], BOSSES["champion"], PATROL)] == [
        "mole",
        "champion",
        None,
    ]


def test_a_seat_needs_a_trial_of_one_half():
    assert list(seat_leaders([candidate("short", above=-1), candidate("just", above=0)])) == ["just"]


def test_ties_go_to_fewer_cards_then_the_lower_digest_then_the_earlier_entry():
    entered = [
        candidate("d", cards=7),
        candidate("c", digest="f"),
        candidate("a"),
        candidate("b"),
        candidate("best", above=2, cards=9),
    ]
    assert list(seat_leaders(entered)) == ["best", "a", "b", "c", "d"]


def test_light_bots_spill_into_heavier_seats_but_heavy_ones_never_into_lighter():
    light = seat_leaders(candidate(key) for key in range(13))
    assert list(light.values()) == [weight for weight in Weight for _ in range(4)]
    assert list(seat_leaders(candidate(key, cards=16) for key in range(13)).values()) == [Weight.HEAVY] * 4


def test_a_bot_that_finds_no_seat_keeps_neither_its_player_nor_its_twin_out():
    heavies = [candidate(key, above=9, cards=16) for key in range(4)]
    unseated = candidate("big", above=5, cards=16, player="ada", behaviour="same")
    assert "small" in seat_leaders([*heavies, unseated, candidate("small", player="ada", behaviour="same")])


@given(
    st.lists(
        st.tuples(st.integers(0, 15), st.integers(-1, 3), st.integers(5, 17), st.sampled_from("abcdefghijklmnop")),
        max_size=40,
    )
)
def test_seats_are_never_doubled_and_the_unseated_change_nothing(rows):
    entered = [
        candidate(key, player=player, above=above, cards=cards, behaviour=acts)
        for key, (player, above, cards, acts) in enumerate(rows)
    ]
    seats = seat_leaders(entered)
    leaders = [one for one in entered if one.key in seats]
    assert len({one.player for one in leaders}) == len({one.behaviour for one in leaders}) == len(leaders)
    assert all(count <= 4 for count in Counter(seats.values()).values())
    assert all(one.cards <= seats[one.key].most_cards for one in leaders)
    assert seat_leaders(leaders) == seats


def test_a_score_is_the_mean_against_the_guards_and_the_leaders_itself_included():
    programs, counts = [ATTACK, padded(CLIMBER), CLIMBER, BOSSES["champion"], RESTER], []
    summit = tally_summit(programs, progress=lambda done, total: counts.append((done, total)))
    assert summit.seats == {4: Weight.LIGHT, 2: Weight.LIGHT}
    for program, tally in zip(programs, summit.tallies, strict=True):
        results = [odds(program, other).score() for other in (*GUARDS.values(), CLIMBER, RESTER)]
        assert tally.score == pytest.approx(sum(results) / 14, abs=1e-11)
    assert summit.tallies[1] == summit.tallies[2]
    assert counts[-1] == (4 * 14, 4 * 14)


def test_one_player_holds_one_seat():
    assert tally_summit([CLIMBER, RESTER], players=["ada", "ada"]).seats == {1: Weight.LIGHT}


def test_thirty_feeders_change_no_score():
    field = [ATTACK, LOOKOUT, CLIMBER]
    assert tally_summit(field + [WALKER] * 30).tallies[:3] == tally_summit(field).tallies
