import random

import pytest
from hypothesis import given

from robots.engine import ACTIONS, BOSSES, GUARDS, HOUSE_BOTS, Card, Program
from robots.engine.likeness import based_on, closeness, is_close, shared_cards
from tests.robots.engine.guard_recipes import ATTACK, LOOKOUT, PATROL
from tests.robots.engine.programs import any_program, field, random_programs

BUILT_IN = HOUSE_BOTS | BOSSES | GUARDS
CHAMPION = BOSSES["champion"]


def with_an_action_swapped(program, luck):
    place, card = luck.choice([(place, part.card) for place, part in enumerate(program.walk()) if part.card.is_action])
    return program.replace(place, Program(luck.choice([action for action in ACTIONS if action != card])))


def with_a_question_above(program, place):
    return program.replace(place, Program(Card.LIFE, (1,), [Program(Card.REST), program.at(place)]))


@given(any_program(), any_program())
def test_closeness_goes_both_ways_and_is_one_only_for_the_same_tree(first, second):
    assert 0 <= closeness(first, second) == closeness(second, first) <= closeness(first, first) == 1
    assert (closeness(first, second) == 1) == (first == second)


@pytest.mark.parametrize(
    ("other", "shared"),
    [
        (PATROL.replace(1, Program(Card.REST)), 4),
        (Program(Card.ENEMY, (1,), PATROL.children), 4.5),
        (Program(Card.COIN, (), PATROL.children), 4),
        (with_a_question_above(PATROL, 2), 5),
        (LOOKOUT, 3),
        (Program(Card.STEP_BACK), 0),
    ],
)
def test_shared_cards_are_counted_through_swaps_and_additions(other, shared):
    assert shared_cards(PATROL, other) == shared


@pytest.mark.parametrize("name", [name for name, program in BUILT_IN.items() if program.size >= 9])
def test_a_built_in_bot_is_known_again_after_a_change(name):
    program, luck = BUILT_IN[name], random.Random(name)
    assert based_on(program, BUILT_IN) == name
    assert based_on(with_an_action_swapped(program, luck), BUILT_IN) == name
    assert based_on(with_a_question_above(program, 0), BUILT_IN) == name


def test_champion_is_known_again_after_many_changes_or_buried_in_other_cards():
    changed, luck = CHAMPION, random.Random(1)
    for place in 3, 11, 20:
        changed = with_a_question_above(with_an_action_swapped(changed, luck), place)
    assert based_on(changed, BUILT_IN) == "champion"
    [junk] = random_programs(1, seed=1, cards=150)
    assert based_on(Program(Card.COIN, (), [junk, CHAMPION]), BUILT_IN) == "champion"


def test_a_small_bot_that_anyone_might_think_of_is_nobodys_copy():
    sensible = PATROL.replace(2, Program(Card.THREATENED, (), [Program(Card.STEP_LEFT), PATROL.at(2)]))
    assert is_close(sensible, HOUSE_BOTS["dodger"])
    for program in ATTACK, LOOKOUT, PATROL, sensible, HOUSE_BOTS["wall-walker"], GUARDS["lighthouse"]:
        assert based_on(program, BUILT_IN) is None


def test_unrelated_bots_of_any_size_are_nobodys_copy():
    strangers = [program for cards in (9, 15, 29, 45) for program in random_programs(25, seed=cards, cards=cards)]
    assert {based_on(program, BUILT_IN) for program in [*field(), *strangers]} == {None}
