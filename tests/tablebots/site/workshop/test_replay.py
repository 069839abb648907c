import json
import re

from django.template import Context, Template

from robots.engine import HOUSE_BOTS, Program, play
from tablebots.kit.story import Seat, outcome, story, told_apart

SECRET = Program.from_text("set 2 3 4\n then: life 1 2\n  yes: rest\n  no: attack")


def render(seats, **context):
    return Template("{% load replays %}{% replay seats game seed=seed %}").render(
        Context({"seats": seats, "game": None, "seed": 5, **context})
    )


def frames_of(html):
    return json.loads(re.search(r'<script type="application/json">(.*?)</script>', html)[1])["frames"]


def duel(a, b, start):
    seats = [Seat("Ann", Program.from_text(a), True), Seat("Bo", Program.from_text(b))]
    game = play([seat.program for seat in seats], start=start, seed=1)
    return story(seats, game)["frames"], outcome(seats, game)


def test_the_player_shows_the_game_that_the_seed_gives():
    programs = [HOUSE_BOTS["dodger"], HOUSE_BOTS["veteran"], SECRET]
    frames = frames_of(render([{"name": "A", "program": program} for program in programs]))
    keys = ("action", "x", "y", "heading", "life")
    shown = [[{key: move[key] for key in keys} for move in frame] for frame in frames[1:]]
    assert shown == play(programs, seed=5).to_json()["turns"]


def test_two_secret_programs_that_behave_alike_give_the_same_page():
    twin = Program.from_text("life 3 4 5\n yes: attack\n no: rest")
    mine = Seat("Mine", HOUSE_BOTS["dodger"], shown=True)
    assert render([mine, Seat("Rival", SECRET)]) == render([mine, Seat("Rival", twin)])
    assert render([mine, Seat("Rival", SECRET, True)]) != render([mine, Seat("Rival", twin, True)])


def test_namesakes_are_told_apart_even_from_a_name_with_a_number():
    assert told_apart(["A", "B", "A"]) == ["A (1)", "B", "A (2)"]
    assert len(set(told_apart(["A", "A", "A (2)"]))) == 3
    assert "Bolt (2)" in render([Seat("Bolt", SECRET), Seat("Bolt", SECRET)])


def test_a_name_stays_text():
    html = render([Seat("</script><b>", SECRET, True), Seat("<i>", HOUSE_BOTS["duelist"])])
    assert "</script><b>" not in html
    assert "<i>" not in html


def test_a_shot_is_told_from_both_sides_with_the_reason_for_it():
    frames, ending = duel("enemy 2\n yes: attack\n no: rest", "rest", [(0, 0, "E"), (2, 0, "N")])
    ann, bo = frames[1]
    assert (ann["says"], ann["aim"], ann["why"]) == ("Hits Bo!", (2, 0), [("yes", "Enemy 2? Yes")])
    assert (bo["says"], bo["hurt"]) == ("Rests. Is shot: −2 life.", 2)
    assert ending == "Ann wins in 4 turns!"


def test_a_crash_points_at_the_wall_and_a_miss_stops_there():
    frames, _ = duel("step-left", "attack", [(0, 0, "N"), (3, 4, "E")])
    assert [move["aim"] for move in frames[1]] == [(-1, 0), (5, 4)]
    assert frames[5][0]["says"] == "Crashes into the wall: −1 life. Out!"


def test_the_two_kinds_of_draw_are_told_apart():
    assert duel("rest", "rest", [(0, 0, "E"), (1, 0, "W")])[1] == "A draw: time is up."
    assert duel("attack", "attack", [(0, 0, "E"), (1, 0, "W")])[1] == "A draw: nobody is left."
