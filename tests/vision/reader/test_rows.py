import numpy as np
import pytest

from tests.vision.scenes import random_program
from vision.reader.phantoms import best_apart
from vision.reader.rows import rows_by_eye, rows_by_grammar


def laid_out(seed, size, slope):
    """Places in modules, each card's count of children, and the true rows."""
    rng = np.random.default_rng(seed)
    places, children, rows = [], [], []
    row = [random_program(rng, size)]
    while row:
        rows.append(tuple(range(len(places), len(places) + len(row))))
        for index, node in enumerate(row):
            x = 35 * (index - len(row) / 2) + rng.uniform(-2, 2)
            places.append((x, 19 * len(rows) + slope * x + 4 * np.sin(x / 90) + rng.uniform(-2, 2)))
            children.append(len(node.children))
        row = [child for node in row for child in node.children]
    return np.array(places), children, tuple(rows)


@pytest.mark.parametrize("slope", [0, -0.08, 0.15])
@pytest.mark.parametrize("size", [1, 2, 9, 31, 63])
def test_sloping_and_wandering_rows_are_found_with_the_grammar_and_without(size, slope):
    places, children, rows = laid_out(size, size, slope)
    assert rows_by_grammar(places, children)[0].rows == rows
    assert rows_by_eye(places).rows == rows


def test_no_rows_fit_when_an_action_is_missing():
    places, children, _ = laid_out(0, 9, 0)
    assert rows_by_grammar(places[:-1], children[:-1]) == []


def test_two_true_strips_outweigh_a_cleaner_phantom_between_them():
    chain = np.abs(np.arange(5) - np.arange(5)[:, None]) <= 1
    assert sorted(best_apart([0.1, 0, 0.1, 0, 0.1], chain)) == [0, 2, 4]


def test_of_two_readings_of_one_strip_the_cleaner_is_kept():
    assert best_apart([0.4, 0.1], np.ones((2, 2), bool)) == [1]
