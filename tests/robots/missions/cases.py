"""Missions for tests and benchmarks: those with known answers, and random ones."""

from robots.engine import HOUSE_BOTS, Program
from robots.missions import Mission
from robots.missions.mission import EVERY_SQUARE
from tests.robots.engine.programs import random_program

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


def mission_of(base, **changes):
    return Mission.from_json(base | changes)


def random_mission(rng, *, coins=False, turns=12, **changes):
    """With few starts, close together, so that robots meet and goals are often reached."""
    x, y = rng.randrange(3), rng.randrange(3)
    near = [list(square) for square in EVERY_SQUARE if square[0] - x in range(3) and square[1] - y in range(3)]
    rivals = rng.choice([0, 1, 1, 2])

    def start(squares, headings):
        letters = "".join(rng.sample("NESW", headings))
        return {"squares": rng.sample(near, squares), "headings": letters, "life": rng.randint(1, 5)}

    goals = {"visit": rng.sample(near, rng.randint(1, 2)), "life": rng.randint(1, 5), "survive": True, "unharmed": True}
    goals |= {"defeat": True} if rivals else {}
    data = {
        "title": "Random",
        "turns": rng.randint(1, turns),
        "start": start(3, 2),
        "rivals": [{"program": random_program(rng, 7, coins=coins).to_text(), **start(2, 1)} for _ in range(rivals)],
        "goal": dict(rng.sample(sorted(goals.items()), rng.randint(1, 2))),
    }
    return mission_of(data, **changes)
