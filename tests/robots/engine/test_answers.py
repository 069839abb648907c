"""The known answers are still those of the reference material."""

import pytest

from tests import needs
from tests.robots.engine.programs import ANSWERS
from tests.robots.engine.referee_odds import duels, referee, referees_odds


def test_the_copies_are_the_same_as_their_sources():
    house = [f"house/{path.name}" for path in needs.shared("engine/house").iterdir()]
    for name in ("games.jsonl", "field.jsonl", *house):
        assert (ANSWERS / name).read_text() == needs.shared(f"engine/{name}").read_text(), name


@pytest.mark.slow
def test_a_sample_of_the_stored_odds_is_what_the_referee_gives():
    exact = referee().exact
    for a, b in duels()[::40]:
        assert referees_odds(a, b) == pytest.approx(exact(a.to_json(), b.to_json()), abs=1e-13)
