import pytest

from robots.engine import HOUSE_BOTS, Program
from robots.missions import MISSIONS, Mission, judge

LINE_OF_FIRE = {
    "title": "Out of the line of fire",
    "turns": 10,
    "start": {"squares": [[2, 1], [2, 2], [2, 3]], "life": 2},
    "rivals": [{"program": "attack", "squares": [[2, 0]], "headings": "S"}],
    "goal": {"survive": True, "life": 5},
}
CORNERS = {"title": "a", "turns": 30, "goal": {"visit": [[0, 0], [4, 0], [0, 4], [4, 4]], "unharmed": True}}
MIDDLE = {"title": "a", "turns": 12, "goal": {"visit": [[2, 2]], "unharmed": True}}
SPINNER = {
    "title": "a",
    "turns": 20,
    "start": {"squares": [[2, 2]]},
    "rivals": [{"program": "turn-left"}],
    "goal": {"defeat": True},
}
DUEL = {"title": "a", "turns": 100, "rivals": [{"program": "wall-walker"}], "goal": {"defeat": True}}


def bot(text):
    return HOUSE_BOTS.get(text) or Program.from_text(text)


@pytest.mark.parametrize(
    ("mission", "text", "chance"),
    [
        (LINE_OF_FIRE, "threatened\n yes: step-left\n no: rest", 2 / 3),
        (CORNERS, "wall-walker", 1),
        (CORNERS, "edge 1\n yes: coin\n  yes: turn-left\n  no: turn-right\n no: forward", 0.608136292),
        (MIDDLE, "wall-walker", 0.12),
        (MIDDLE, "edge 3\n yes: turn-left\n no: edge 4 5\n  yes: forward\n  no: step-back", 1),
        (SPINNER, "enemy 1-3\n yes: attack\n no: turn-left", 1 / 3),
        (SPINNER, "dodger", 7 / 12),
        (DUEL, "dodger", 0.585172526),
    ],
)
def test_the_known_answers_hold(mission, text, chance):
    verdict = judge(Mission.from_json(mission), bot(text))
    assert verdict.chance == pytest.approx(chance, abs=1e-9)
    assert (verdict.exact, verdict.passed, verdict.failure is None) == (True, chance == 1, chance == 1)
    assert verdict.shown.succeeded == verdict.passed


@pytest.mark.parametrize("slug", MISSIONS)
def test_each_solution_passes(slug):
    assert judge(MISSIONS[slug].mission, MISSIONS[slug].solution).passed
