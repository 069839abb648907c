import json
import random

import pytest

from robots.engine import HOUSE_BOTS
from robots.missions import Mission, MissionError, ask, budget, parse_mission
from tests.robots.missions.cases import DUEL, LINE_OF_FIRE, MIDDLE, mission_of

CORNER = {"squares": [[0, 0]]}
OPENER = {"program": "wall-walker", "start": [[2, 1, "N"]], "choices": ["forward", "turn-right"]}
GAMBLERS = [{"program": "gambler", "squares": [[x, 0]], "headings": "S"} for x in (0, 4)]


def test_what_is_left_out_has_its_default():
    mission = mission_of(DUEL)
    assert (mission.starts, mission.lives, len(mission.cards), mission.max_cards) == (9600, (5, 5), 16, 255)
    assert (mission.pass_chance, mission.rivals[0].program) == (1, HOUSE_BOTS["wall-walker"])


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"title": None}, '"title" is missing.'),
        ({"title": " "}, "At title: This must be text, of 1 to 100 characters."),
        ({"turn": 3}, 'There is no key "turn". Did you mean "turns"?'),
        ({"zzz": 3}, "The keys are: title, turns, start,"),
        *(({"turns": bad}, "At turns: This must be a whole number from 1 to 100.") for bad in (0, 101, 1.5, "x", True)),
        ({"start": []}, "At start: This must be a JSON object. Its keys can be: squares, headings, life."),
        ({"start": {"squares": []}}, "At start > squares: This list is empty."),
        ({"start": {"squares": [2, 2]}}, "At start > squares > 1: A square is [x, y]"),
        ({"start": {"squares": [[0, 0], [5, 0]]}}, "At start > squares > 2: A square is"),
        ({"start": {"squares": [[0, 0]] * 101}}, "it has 101 items, and the limit is 100"),
        *(({"start": {"headings": bad}}, "At start > headings: Headings are") for bad in ("", "up", 1, ["NE"])),
        ({"start": {"life": 6}}, "At start > life: This must be a whole number from 1 to 5."),
        ({"rivals": {}}, "At rivals: This must be a list"),
        ({"rivals": [{}]}, 'At rivals > 1: "program" is missing.'),
        ({"rivals": [{"program": "atack"}]}, 'At rivals > 1 > program: Line 1: There is no card "atack". Did you'),
        ({"rivals": [{"program": "rest"}] * 6}, "it has 6 items, and the limit is 5"),
        ({"goal": {"defeat": False}}, "At goal: A mission needs at least one goal."),
        ({"goal": {"survive": "yes"}}, "At goal > survive: This must be true or false."),
        ({"cards": ["foward"]}, 'At cards > 1: There is no card "foward". Did you mean "forward"?'),
        *(({"pass": bad}, "At pass: This must be a chance from 0 to 1") for bad in (80, -1, float("nan"))),
        ({"stars": [{}]}, 'At stars > 1: A star needs either "cards" or "chance".'),
        ({"starter": "rest", "cards": ["forward"]}, 'At starter: This mission has no "rest" card.'),
        ({"opener": OPENER | {"start": []}}, "At opener > start: Give each robot a square"),
        ({"opener": OPENER | {"choices": ["rest"]}}, "At opener: This question needs one sure answer"),
        ({"opener": OPENER | {"program": "coin\n yes: forward\n no: turn-right"}}, "one sure answer"),
        ({"start": CORNER, "rivals": [{"program": "rest", **CORNER}]}, "no legal start"),
        ({"rivals": [{"program": "rest", "squares": [[0, 0], [1, 1]]}] * 3}, "no legal start"),
        ({"rivals": [{"program": "rest"}] * 5}, "its starts (522,289,152,000) times its turns (12) may be at most"),
    ],
)
def test_a_bad_mission_is_refused_with_the_cause(changes, words):
    with pytest.raises(MissionError) as caught:
        mission_of(MIDDLE, **changes)
    assert words in caught.value.message
    assert caught.value.message.wording


def test_rivals_whose_coins_are_too_much_are_refused_but_never_two_with_400_starts_for_20_turns(monkeypatch):
    monkeypatch.setattr(budget, "RIVALS_STATES", 2000)
    with pytest.raises(MissionError, match="rivals' coins alone"):
        mission_of(MIDDLE, turns=21, rivals=GAMBLERS)
    assert mission_of(MIDDLE, turns=20, rivals=GAMBLERS).starts == 92


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"[]", "A mission is a JSON object"),
        (b'{"title": "a",\n "turns": }', "Line 2: This JSON is broken at column 11"),
        (b'{"turns": 1, "turns": 2}', '"turns" is there twice'),
        (b"[" * 100_000, "too many brackets"),
        (b'{"turns": ' + b"1" * 5000 + b"}", "far too long"),
        (b" " * 900_000, "at most 200,000 characters"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not plain text"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_with_the_cause(data, words):
    with pytest.raises(MissionError, match=words):
        parse_mission(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_people_save_it(encoding):
    data = LINE_OF_FIRE | {"title": "Zoë’s café"}
    text = json.dumps(data, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert parse_mission(text.encode(encoding)) == mission_of(data)


def test_other_ways_to_write_the_same_mission_are_the_same():
    clean = mission_of(MIDDLE, start={"squares": [[1, 1]], "headings": "NE"}, cards=["turn-left"])
    for headings in ("e, n", ["N", "E", "E"]):
        start = {"squares": [[1, 1], [1.0, 1]], "headings": headings, "life": None}
        assert mission_of(MIDDLE, turns="12", start=start, cards=["Turn left", "turn_left"], rivals=[]) == clean


def test_a_title_holds_nothing_that_would_steer_a_terminal():
    assert mission_of(MIDDLE, title="a\x1b[2J\n\ud800b").title == "a [2J b"


def test_an_openers_answer_is_what_the_robot_does_in_that_turn():
    answers = [ask(mission_of(MIDDLE, opener=OPENER | {"turn": turn})).answer for turn in (1, 2, 3)]
    assert answers == ["forward", "turn-right", "forward"]


def test_any_value_anywhere_is_read_or_refused():
    rng = random.Random(1)
    whole = mission_of(MIDDLE, opener=OPENER, stars=[{"cards": 3}], hints=["a"], starter="rest").to_json()
    odd = [None, True, -1, 10**400, 0.5, float("inf"), "", "N", "\0", [], [[]], [[[], {}]], [{}], {}, {"card": []}]
    refused = 0
    for _ in range(600):
        holder = data = json.loads(json.dumps(rng.choice([whole, LINE_OF_FIRE])))
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (holder[key] and isinstance(holder[key], dict | list) and rng.random() < 0.7):
                break
            holder = holder[key]
        holder[key] = rng.choice(odd)
        try:
            mission = Mission.from_json(data)
        except MissionError:
            refused += 1
        else:
            assert Mission.from_json(mission.to_json()) == mission
    assert 400 < refused < 600
