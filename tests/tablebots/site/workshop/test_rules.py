from robots.engine import HOUSE_BOTS, Card, Program, play
from tablebots.site.workshop.lessons import LESSONS, QUESTION_LESSONS
from tablebots.site.workshop.views.rules import MEMORY_EXAMPLE
from tests.fixtures.cast import pages


def test_the_page_teaches_every_card_and_every_house_bot(db):
    page = pages().get("/rules/").text
    assert sorted(lesson.card for lesson in LESSONS) == sorted(Card)
    for heading in [*(lesson.caption for lesson in LESSONS), *HOUSE_BOTS]:
        assert f"<h3>{heading}</h3>" in page


def test_each_pictured_question_has_one_yes_and_one_no():
    answers = [[picture["answer"] for picture in lesson.pictures] for lesson in QUESTION_LESSONS if lesson.scenes]
    assert answers == [["yes", "no"]] * 4


def test_the_memory_example_does_what_its_caption_says():
    game = play([MEMORY_EXAMPLE, Program(Card.REST)], start=[(0, 0, "N"), (4, 4, "N")], seed=0)
    assert [turn[0].action for turn in game.turns[:4]] == [Card.TURN_RIGHT, Card.ATTACK] * 2
