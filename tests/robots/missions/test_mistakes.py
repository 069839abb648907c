import json
import math
import random
from dataclasses import replace

import pytest

from robots.engine import BOSSES, GUARDS, HOUSE_BOTS, Card, Crash, Program, trial
from robots.missions import MISSIONS, judge
from robots.missions.catalogue import read_data
from robots.missions.mistakes import Finding, Kind, in_answer, in_bot, telling_duel, telling_game
from tests.robots.engine.programs import random_program

LOOKOUT, PATROL = MISSIONS["lookout"].solution, MISSIONS["on-patrol"].solution
WALKER = HOUSE_BOTS["wall-walker"]


def swapped(program, place):
    node = program.at(place)
    return program.replace(place, replace(node, children=node.children[::-1]))


def numbered(program, place, *numbers):
    return program.replace(place, replace(program.at(place), numbers=numbers))


def without_question(program, place, branch):
    return program.replace(place, dict(program.at(place).branches)[branch])


def asked_twice(program, place):
    """The question again in its own YES branch, with what should happen under a NO that never comes."""
    node = program.at(place)
    return program.replace(place + 1, replace(node, children=node.children[::-1]))


def padded(program):
    """It does the same, with three times the cards and a few more."""
    node = program
    for _twice in range(2):
        node = replace(program, children=(node, program.children[1]))
    return replace(program, children=(node, program))


def found_in(slug, program, **options):
    found = in_answer(MISSIONS[slug].mission, program, par=MISSIONS[slug].par, seconds=math.inf, **options)
    return {finding.kind: finding for finding in found}


@pytest.mark.parametrize(
    ("kind", "slug", "plant", "how", "place"),
    [
        (Kind.SWAPPED, "round-the-corner", swapped, [0], 0),
        (Kind.SWAPPED, "on-patrol", swapped, [2], 2),
        (Kind.SWAPPED, "dash-across", swapped, [2], 2),
        (Kind.SWAPPED, "knights-move", swapped, [2], 2),
        (Kind.SWAPPED, "the-boxer", swapped, [0], 0),
        (Kind.ONE_OFF, "inside-lane", numbered, [0, 1], 0),
        (Kind.ONE_OFF, "too-far", numbered, [0, 1, 2, 3, 4], 0),
        (Kind.ONE_OFF, "ready-steady-go", numbered, [0, 1, 2], 0),
        (Kind.ONE_OFF, "on-patrol", numbered, [2, 2], 2),
        (Kind.ONE_OFF, "square-dance", numbered, [0, 2], 0),
        (Kind.UNREACHED, "four-corners", asked_twice, [0], 3),
        (Kind.UNREACHED, "lookout", asked_twice, [0], 3),
        (Kind.UNREACHED, "line-of-fire", asked_twice, [0], 3),
        (Kind.UNREACHED, "sure-stairs", numbered, [2, 4], 1),
        (Kind.WALLS, "four-corners", without_question, [0, "no"], 0),
        (Kind.WALLS, "on-patrol", without_question, [2, "no"], 2),
        (Kind.WALLS, "window-cleaner", without_question, [0, "no"], 0),
        (Kind.WALLS, "the-boxer", without_question, [2, "no"], 2),
        (Kind.BLIND_SHOTS, "too-far", without_question, [0, "yes"], 0),
        (Kind.BLIND_SHOTS, "shooting-gallery", without_question, [0, "yes"], 0),
        (Kind.BLIND_SHOTS, "on-patrol", swapped, [0], 4),
        (Kind.BLIND_SHOTS, "the-champion", without_question, [0, "yes"], 0),
        (Kind.ONE_START, "behind-you", without_question, [0, "yes"], 0),
        (Kind.ONE_START, "lookout", without_question, [0, "yes"], 0),
        (Kind.ONE_START, "up-close", without_question, [0, "yes"], 0),
        (Kind.ONE_START, "peekaboo", without_question, [2, "yes"], 2),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_misunderstanding_planted_in_a_solution_is_found_at_its_card(kind, slug, plant, how, place):
    mission, solution = MISSIONS[slug].mission, MISSIONS[slug].solution
    program = plant(solution, *how)
    finding = found_in(slug, program)[kind]
    assert finding.place == place
    assert f'"{program.at(place).label}"' in finding.message
    assert Finding.from_json(json.loads(json.dumps(finding.to_json()))) == finding
    shown = telling_game(mission, program, finding)
    assert not shown.succeeded
    if kind in (Kind.SWAPPED, Kind.ONE_OFF):
        assert judge(mission, finding.mended).passed
    if kind is Kind.WALLS:
        assert any(moves[0].crash is Crash.WALL for moves in shown.game.turns[: shown.turn])
    if kind is Kind.ONE_START:
        assert judge(mission, program).starts_passed == 1


def test_yes_and_no_swapped_all_through_is_one_misunderstanding():
    finding = found_in("on-patrol", swapped(swapped(PATROL, 2), 0))[Kind.SWAPPED]
    assert (finding.mended, "every question" in finding.message) == (PATROL, True)


@pytest.mark.parametrize(
    ("slug", "text"),
    [
        (
            "round-the-corner",
            "edge 1\n yes: turn-left\n no: forward",
        ),  # The wrong turn, and no swap or number mends it.
        ("target-practice", "turn-right"),
        ("up-close", "enemy 1 2 3\n yes: attack\n no: attack"),
        ("four-corners", "edge 1\n yes: turn-left\n no: turn-right"),
    ],
)
def test_a_swap_or_a_number_that_does_not_pass_is_not_claimed(slug, text):
    program = Program.from_text(text)
    assert not judge(MISSIONS[slug].mission, program).passed
    assert not found_in(slug, program).keys() & {Kind.SWAPPED, Kind.ONE_OFF, Kind.WALLS, Kind.UNREACHED}


def test_no_solution_has_a_misunderstanding_even_if_a_classmate_found_it_first():
    for slug, built_in in MISSIONS.items():
        for program in {
            built_in.solution,
            Program.from_text(read_data(slug).get("three_stars") or built_in.solution.to_text()),
        }:
            assert not found_in(slug, program), slug
        assert not found_in(slug, built_in.solution, classmate_had_it=True), slug


def test_other_programs_have_one_only_if_they_fail_and_each_mend_passes():
    rng, passes, mends = random.Random(13), 0, 0
    for slug in ["first-steps", "behind-you", "target-practice", "too-far", "flat-battery", "heads-or-tails"] * 15:
        mission = MISSIONS[slug].mission
        program = random_program(rng, 7, among=mission.cards)
        found = found_in(slug, program)
        if judge(mission, program).passed:
            passes += 1
            assert not found, program
        for finding in found.values():
            mends += bool(finding.mended)
            assert not finding.mended or judge(mission, finding.mended).passed
    assert passes > 10
    assert mends > 3


@pytest.mark.parametrize("slug", ["four-corners", "too-far", "line-of-fire"])
def test_a_long_answer_that_a_classmate_had_first_is_a_copy(slug):
    program = padded(MISSIONS[slug].solution)
    assert not found_in(slug, program)
    assert found_in(slug, program, classmate_had_it=True)[Kind.COPY].is_classmates
    handed_out = replace(MISSIONS[slug].mission, starter=program)
    assert not in_answer(handed_out, program, classmate_had_it=True)


@pytest.mark.parametrize(("slug", "name"), [("the-ambusher", "dodger"), ("the-champion", "veteran")])
def test_a_built_in_bot_that_fails_a_mission_is_a_copy(slug, name):
    found = in_answer(MISSIONS[slug].mission, HOUSE_BOTS[name], classmate_had_it=True, seconds=0)[-1]
    assert (found.kind, found.is_classmates, name in found.message) == (Kind.COPY, False, True)


def test_no_change_is_tried_once_the_time_is_up():
    program = swapped(WALKER, 0)
    for found in in_answer(MISSIONS["four-corners"].mission, program, seconds=0), in_bot(program, seconds=0):
        assert [finding.kind for finding in found] == [Kind.WALLS]


@pytest.mark.parametrize(
    ("program", "expected"),
    [
        (swapped(WALKER, 0), {Kind.SWAPPED: 0, Kind.WALLS: 1}),
        (swapped(PATROL, 2), {Kind.SWAPPED: 2, Kind.WALLS: 3}),
        (swapped(LOOKOUT, 0), {Kind.SWAPPED: 0, Kind.BLIND_SHOTS: 2}),
        (numbered(PATROL, 2, 2), {Kind.ONE_OFF: 2, Kind.WALLS: 4}),
        (without_question(PATROL, 2, "no"), {Kind.WALLS: 2}),
        (Program(Card.ATTACK), {Kind.BLIND_SHOTS: 0}),
        (LOOKOUT.replace(1, LOOKOUT), {Kind.UNREACHED: 3}),
        (WALKER, {}),
        (LOOKOUT, {}),
        (PATROL, {}),
    ],
)
def test_a_bots_misunderstandings_are_checked_against_the_guards(program, expected):
    found = in_bot(program, classmate_had_it=True, seconds=math.inf)
    assert {finding.kind: finding.place for finding in found} == expected
    for finding in found:
        assert not telling_duel(program, finding)[1].succeeded
        assert not finding.mended or trial(finding.mended) > trial(program)


def test_a_bot_is_a_copy_only_if_it_is_too_big_for_chance_or_known_to_be_one():
    assert [found.kind for found in in_bot(WALKER, copied="wall-walker")] == [Kind.COPY]
    for name, program in (HOUSE_BOTS | BOSSES | GUARDS).items():
        if program.size > 7:
            assert name in in_bot(program)[-1].message
    own = MISSIONS["hide-and-seek"].solution.replace(1, Program.from_text("life 1\n yes: rest\n no: attack"))
    assert [found.is_classmates for found in in_bot(own, classmate_had_it=True, seconds=0)] == [True]
