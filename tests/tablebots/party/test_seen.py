"""`?seen=`: a change is refused if its own round has changed since."""

import pytest


def send(table, game, method, number, body=None, *, step="", seen=None):
    seen = game["revision"] if seen is None else seen
    return table.send(method, f"games/{game['id']}/rounds/{number}/{step}?seen={seen}", body)


@pytest.mark.parametrize(("method", "body"), [("put", {"off": 2}), ("delete", None)])
@pytest.mark.parametrize("since", [[("put", {"off": 1})], [("delete", None)], [("delete", None), ("put", {"off": 0})]])
def test_a_round_that_has_changed_since_is_left_alone(table, since, method, body):
    old = table.play_team([0])
    for other in since:
        now = table.ok(other[0], f"games/{old['id']}/rounds/1/", other[1])
    response = send(table, old, method, 1, body)
    assert (response.status_code, response.json()["code"], table.fetch(old)) == (409, "round-changed", now)
    assert send(table, now, method, 1, body).status_code == 200


def test_other_rounds_and_the_same_score_again_are_no_change(table):
    old = table.play_team([0, 0])
    table.score(old, 1, off=0)
    table.score(old, 2, off=1)
    table.ok("patch", f"games/{old['id']}/", {"abandoned": True})
    assert send(table, old, "put", 1, {"off": 2}).json()["chips"] == 3


def test_a_game_says_which_guess_changed_when_and_by_whose_mark(table):
    game = table.score(table.start("versus"), 1, guesses={"Ben": 0, "Cléo": 0})
    game = send(table, game, "put", 1, {"guesses": {"Ben": 0, "Cléo": 1}}, seen="1&by=mine").json()
    ben, cleo = (seat["id"] for seat in game["seats"][1:])
    assert game["changes"] == {"1": {ben: {"revision": 1, "by": ""}, cleo: {"revision": 2, "by": "mine"}}}


@pytest.mark.parametrize(
    ("method", "step", "body"),
    [("put", "", {"off": 0}), ("put", "beeps/", {"seconds": 2}), ("post", "peek/", None), ("post", "replay/", None)],
)
def test_nothing_meant_for_one_target_reaches_the_next(table, method, step, body):
    old = table.start(without_box=True)
    now = send(table, old, "post", 1, step="replay/").json()
    assert (send(table, old, method, 1, body, step=step).status_code, table.fetch(old)) == (409, now)


@pytest.mark.parametrize("seen", ["-1", "soon", "1.5", "0&by=a b"])
def test_a_revision_that_is_no_number_is_refused(table, seen):
    game = table.start()
    assert (send(table, game, "put", 1, {"off": 0}, seen=seen).status_code, table.fetch(game)) == (400, game)
