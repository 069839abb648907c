import pytest

from tests.fixtures.cast import api


def found_league(player, body):
    return api(player).post("/api/v1/leagues/", body, content_type="application/json")


@pytest.mark.parametrize("body", [r'{"name": "x", "visibility": "\ud800"}', r'{"\udfff": 1}', r'[["\ud800"]]'])
def test_half_a_character_is_refused_wherever_it_stands(owner, body):
    response = found_league(owner, body)
    assert (response.status_code, response.json()["code"]) == (400, "parse-error")


def test_both_halves_make_a_character(owner):
    assert found_league(owner, r'{"name": "\ud83e\udd16", "visibility": "private"}').json()["name"] == "🤖"
