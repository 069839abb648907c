import re

import pytest

from robots.engine import Card, Program
from robots.missions import CHAPTERS, MAX_STARS, MISSIONS, Mission, judge
from robots.missions.catalogue import read_data
from robots.missions.search import smallest_bot
from tests.needs import ROOT
from tests.robots.missions import texts

SLOW_PROOFS = {"hide-and-seek", "the-boxer", "the-dodger", "the-ambusher", "the-champion"}
"""bench_missions checks these too."""
MANUAL = (ROOT / "docs/missions.md").read_text(encoding="utf-8")


def test_six_chapters_hold_every_file_once():
    listed = [one.slug for chapter in CHAPTERS for one in chapter.missions]
    assert sorted([*listed, "chapters"]) == sorted(path.stem for path in texts.PATH.parent.glob("*.json"))
    assert (len(CHAPTERS), [one.number for one in MISSIONS.values()]) == (6, list(range(1, 37)))


@pytest.mark.parametrize("slug", MISSIONS)
def test_the_solution_passes_the_starter_does_not_and_three_stars_can_be_had(slug):
    mission, solution = MISSIONS[slug].mission, MISSIONS[slug].solution
    verdict = judge(mission, solution)
    assert verdict.passed
    assert verdict.exact
    assert not (mission.starter and judge(mission, mission.starter).passed)
    assert not (mission.opener and mission.opener.program == solution)  # Everyone is sent the opener.
    if verdict.stars < MAX_STARS:
        assert judge(mission, Program.from_text(read_data(slug)["three_stars"])).stars == MAX_STARS
    assert Mission.from_json(mission.to_json()) == mission


def test_the_quick_proofs_hold():
    quick = [one for one in MISSIONS.values() if one.par_proven and one.slug not in SLOW_PROOFS]
    assert len(quick) >= 20
    for one in quick:
        assert smallest_bot(one.mission, up_to=one.par - 1).ruled_out == one.par - 1, one.slug


def test_the_climb_is_even():
    """It starts with one card. A mission takes at most two more than any before it, and one new idea."""
    most, met = -1, set()
    for one in MISSIONS.values():
        ideas = {node.card for node in one.solution.walk() if not node.card.is_action and node.card is not Card.IF}
        assert one.par <= most + 2, one.slug
        assert len(ideas - met) <= 1, one.slug
        assert all(f'"{card}' in one.mission.story for card in ideas - met), one.slug
        most, met = max(most, one.par), met | ideas


def test_the_first_three_chapters_need_one_of_each_question_card_and_three_kinds_of_number_card():
    solutions = [list(one.solution.walk()) for chapter in CHAPTERS[:3] for one in chapter.missions]
    assert {node.numbers for nodes in solutions for node in nodes} == {(), (1,), (2,), (1, 2, 3)}
    for nodes in solutions:
        questions = [node.card for node in nodes if node.children]
        assert len(questions) == len(set(questions))


@pytest.mark.parametrize("slug", MISSIONS)
def test_the_words_are_short_and_the_hints_name_only_cards_on_offer(slug):
    mission = MISSIONS[slug].mission
    assert len(mission.hints) == 2
    assert all(text.wording and len(text) <= 150 for text in (mission.title, mission.story, *mission.hints))
    named = {label.split()[0] for hint in mission.hints for label in re.findall('"(.+?)"', hint)}
    assert named & set(Card) <= set(mission.cards)


def test_translators_get_every_text():
    assert texts.PATH.read_text(encoding="utf-8") == texts.source(), "Run python -m tests.robots.missions.texts."


def test_the_example_in_the_docs_holds_and_its_map_names_every_file():
    [example] = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    exec(example, {})
    mapped = re.findall(r"`(\w+\.py)`", MANUAL.partition("## A map")[2].partition("\n## ")[0])
    assert set(mapped) == {file.name for file in (ROOT / "robots/missions").glob("[a-z]*.py")}
