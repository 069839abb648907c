"""Worksheets' answers come from single games. Here they are held against the judge, which works on arrays."""

import json
import re
from dataclasses import replace
from html import unescape

import pytest

from leagues.teaching.lessons import LESSONS, danger, duels, moving, seeing
from leagues.teaching.lessons.exercises import trace
from robots.engine import Program
from robots.missions import CHAPTERS, MISSIONS, Goal, Rival, Start, judge
from robots.missions.mission import EVERY_SQUARE
from tests.fixtures.cast import api, pages
from tests.fixtures.languages import READER, speaking
from tests.leagues.cast import make_league
from tests.leagues.classes.cast import make_class, tablet_with
from vision.deck import program_svg
from vision.deck.starter import CARDS

# One card alone is no secret: every mission's page lays its cards out.
SOLUTIONS = {each.solution for each in MISSIONS.values() if each.par > 1}


def exercise(lesson, number):
    return LESSONS[lesson].exercises()[number - 1]


def circled(exercise):
    return [choice.text for figure in exercise.figures for choice in figure.choices if choice.right]


def column(exercise, number):
    return " ".join(row[number] for row in exercise.rows)


def started_as(mission, robots, **changes):
    starts = [Start((at[:2],), at.heading, life) for at, life in zip(robots, mission.lives, strict=True)]
    rivals = tuple(replace(rival, start=start) for rival, start in zip(mission.rivals, starts[1:], strict=True))
    return replace(mission, start=starts[0], rivals=rivals, **changes)


def programs_in(data):
    if isinstance(data, dict):
        if data.get("program"):
            yield Program.from_json(data["program"])
        data = list(data.values())
    for inner in data if isinstance(data, list) else ():
        yield from programs_in(inner)


def test_each_chapter_has_a_lesson_of_an_hour_at_most_that_names_its_own_missions():
    assert list(LESSONS) == [chapter.slug for chapter in CHAPTERS]
    for chapter in CHAPTERS:
        plan = LESSONS[chapter.slug].plan()
        assert plan["minutes"] in (55, 60)
        assert f"“{chapter.missions[0].mission.title}”" in " ".join(step["do"] for step in plan["steps"])


@pytest.mark.parametrize(
    ("lesson", "slug"),
    [
        ("moving", "four-corners"),
        ("seeing", "shooting-gallery"),
        ("danger", "after-you"),
        ("coins", "too-much-luck"),
        ("memory", "sure-stairs"),
    ],
)
def test_a_bot_to_mend_fails_from_the_start_that_is_drawn_and_its_answer_passes(lesson, slug):
    last, mission = LESSONS[lesson].exercises()[-1], MISSIONS[slug].mission
    broken, board, answer = last.figures
    assert mission.title in last.task
    assert board.board.flags == mission.goal.visit
    assert not judge(started_as(mission, board.board.robots), broken.program).passed
    assert judge(mission, answer.program).passed


@pytest.mark.parametrize(("lesson", "slug"), [("moving", "behind-you"), ("seeing", "lookout")])
def test_the_starts_that_are_circled_are_those_that_the_judge_passes(lesson, slug):
    (bot, *boards), mission = exercise(lesson, 3).figures, MISSIONS[slug].mission
    passes = [judge(started_as(mission, each.board.robots), bot.program).passed for each in boards]
    assert circled(exercise(lesson, 3)) == ["YES" if passed else "NO" for passed in passes]
    assert len(passes) == mission.starts
    assert set(passes) == {True, False}


@pytest.mark.parametrize(
    ("lesson", "number", "slug"),
    [("seeing", 2, "on-patrol"), ("danger", 3, "ready-steady-go"), ("memory", 2, "knights-move")],
)
def test_a_traced_route_is_all_that_the_judge_sees_visited(lesson, number, slug):
    traced = exercise(lesson, number)
    program, board = traced.figures[0].program, traced.figures[1].board
    mission = started_as(MISSIONS[slug].mission, board.robots, turns=len(traced.rows))
    mission = replace(mission, cards=tuple(node.card for node in program.walk()))
    visited = {at for at in EVERY_SQUARE if judge(replace(mission, goal=Goal(visit=(at,))), program).passed}
    assert visited == set(board.route)


def test_chances_on_a_worksheet_are_the_judges():
    bot, board, ways = exercise("coins", 1).figures
    chance = judge(started_as(MISSIONS["lucky-stairs"].mission, board.board.robots), bot.program).chance
    assert len(circled(exercise("coins", 1))) / len(ways.choices) == pytest.approx(chance) == 3 / 8
    assert {way.count("YES") for way in circled(exercise("coins", 1))} == {2}

    boxer, guesses = MISSIONS["the-boxer"].mission, exercise("duels", 2)
    chances = [judge(boxer, figure.program).chance for figure in guesses.figures]
    assert [int(row[2]) for row in guesses.rows] == [int(100 * chance) for chance in chances]
    assert not any(map(boxer.passes, chances))
    assert judge(boxer, exercise("duels", 3).figures[0].program).passed


def test_answers_worked_out_from_the_rulebook():
    assert circled(exercise("moving", 1)) == ["YES", "NO", "NO", "YES"]
    assert circled(exercise("seeing", 1)) == ["YES", "NO", "NO", "YES"]
    assert circled(exercise("danger", 1)) == ["YES", "NO", "YES", "NO"]
    openers = [("moving", 2), ("danger", 2), ("memory", 1)]
    assert [circled(exercise(*each)) for each in openers] == [["step-back"], ["attack"], ["turn-right"]]
    assert column(exercise("seeing", 2), 2) == "5 5 3 1 0"
    assert column(exercise("danger", 3), 2) == "2 3 3 3 3"
    assert exercise("coins", 2).rows == [("turn-left", "10"), ("forward", "5"), ("rest", "5")]
    assert column(exercise("memory", 2), 2) == "1 2 – 1 2 –"


def test_the_paper_activities_turn_out_as_their_plans_say():
    swapped = Program.from_text(moving.LEFT_WALKER)
    swapped = replace(swapped, children=swapped.children[::-1]).to_text()
    assert set(column(trace("first-steps", swapped, "2 2 N", turns=6), 1).split()) == {"turn-left"}

    lookout, spinner = MISSIONS["lookout"].mission, Program.from_text(seeing.SPINNER)
    hiding = [at for at in EVERY_SQUARE if at != (2, 2)]
    rivals = {at: (Rival(Program.from_text("turn-left"), Start((at,), "N")),) for at in hiding}
    found = {at for at in hiding if judge(replace(lookout, rivals=rivals[at]), spinner).passed}
    assert found == {at for at in hiding if 2 in at}

    assert column(LESSONS["danger"].example(), 2) == "2 2 2 1 0"
    assert trace("line-of-fire", danger.RUNAWAY.replace("forward", "rest"), "2 2 N, 2 0 S", turns=5).rows[-1][2] == "5"

    lives = [each.rows[-1][-2:] for each in (LESSONS["duels"].example(), exercise("duels", 1))]
    assert lives == [("0", "1"), ("1", "0")]
    assert exercise("duels", 1).figures[1].program == Program.from_text(duels.SPINNER)

    for slug in "moving", "seeing":
        assert {(card.card, card.numbers) for card in LESSONS[slug].example().figures[0].program.walk()} <= set(CARDS)


def test_anyone_reads_the_lessons_and_gets_no_answer_and_no_solution(db):
    visitor = pages()
    assert [each["slug"] for each in api().get("/api/v1/lessons/").json()["results"]] == list(LESSONS)
    for slug in LESSONS:
        assert f"/lessons/{slug}/worksheet/" in visitor.get("/lessons/").text
        plan, worksheet = (visitor.get(f"/lessons/{slug}/{end}").text for end in ("", "worksheet/"))
        assert not any(program_svg(solution) in plan + worksheet for solution in SOLUTIONS)
        assert not re.search(r'is circled|class="(route|remark)"|<td>\s*[^<\s]', worksheet)
        data = api().get(f"/api/v1/lessons/{slug}/").json()
        assert set(programs_in(data))
        assert not set(programs_in(data)) & SOLUTIONS
        assert not re.search(r'"right": (true|false)|"route": \[\[|"remark": "\w', json.dumps(data["worksheet"]))
    assert visitor.get("/lessons/flying/").status_code == api().get("/api/v1/lessons/flying/").status_code == 404


def test_answers_are_for_the_organisers_of_a_class_and_not_of_any_league(owner):
    league, (slip, _other) = make_class(owner)
    address = "/leagues/{}/class/lessons/moving/answers/"
    page = pages(owner).get(address.format(league.slug)).text
    assert all(program_svg(each.solution) in page for each in CHAPTERS[0].missions)
    assert "is circled" in page
    data = api(owner).get(f"/api/v1/leagues/{league.slug}/lessons/moving/answers/").json()
    assert [each["solution"] for each in data["solutions"]] == [
        each.solution.to_json() for each in CHAPTERS[0].missions
    ]
    assert tablet_with(slip).get(address.format(league.slug)).status_code == 403

    empty = make_league(owner, name="Just me")
    refused = pages(owner).get(address.format(empty.slug))
    assert (refused.status_code, "Add your pupils" in refused.text) == (409, True)
    assert api(owner).get(f"/api/v1/leagues/{empty.slug}/lessons/moving/answers/").json()["code"] == "not-a-class"


def test_every_word_of_a_lesson_is_translated(owner):
    league, _slips = make_class(owner)
    teacher = pages(owner)
    for slug in LESSONS:
        for end in "", "answers/":
            with speaking(READER):
                page = teacher.get(f"/leagues/{league.slug}/class/lessons/{slug}/{end}").text
            text = unescape(
                re.sub(r"<title>.*?</title>|<[^>]+>", " ", "".join(re.findall("<article.*?</article>", page, re.S)))
            )
            assert text.count("⟦") > 20
            while (less := re.sub("xr⟦[^⟦⟧]*⟧", "", text, flags=re.I)) != text:
                text = less
            assert not re.findall("[A-Za-z]+", text), (slug, end)


def test_no_plan_shows_the_answer_to_an_exercise():
    for lesson in LESSONS.values():
        assert lesson.example() not in lesson.exercises(), lesson.slug


def test_setting_a_chapter_stays_on_its_lesson(owner):
    league, _slips = make_class(owner)
    teacher, path = pages(owner), f"/leagues/{league.slug}/class/lessons/moving/"
    action = re.search(r'action="([^"]*/work/[^"]*)"', teacher.get(path).text)[1]
    assert teacher.post(action, {"chapters": "moving"}).url == path
    assert "It is set" in teacher.get(path).text


def test_the_home_page_leads_a_teacher_to_their_classes_and_nobody_else(owner):
    league, [slip, _other] = make_class(owner)
    club = make_league(owner)
    home = pages(owner).get("/").text
    assert home.count(f"/leagues/{league.slug}/class/") == 1
    assert f"/leagues/{club.slug}/class/" not in home
    assert "/class/" not in tablet_with(slip).get("/").text + pages().get("/").text
