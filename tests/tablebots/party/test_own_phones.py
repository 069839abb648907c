"""Versus on the players' own phones. Ann is the first robot player."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tablebots.party.models import Game
from tests.fixtures.cast import pages


class Phone:
    def __init__(self, game, name):
        self.client, self.name, self.code = pages(), name, game["phone_code"]
        self.id = next(seat["id"] for seat in game["seats"] if seat["name"] == name)
        self.seating = self.client.post(f"/party/phone/{self.code}/", {"player": self.id})

    def send(self, method, path="", body=None):
        url = f"/api/v1/party/phones/{self.code}/{path}"
        return self.client.get(url) if method == "get" else getattr(self.client, method)(url, body, "application/json")

    def guess(self, thing, *, name=None, query=""):
        return self.send("put", f"rounds/1/guesses/{query}", {"picks": {name or self.name: thing}})


@pytest.fixture
def game(table):
    return table.start("versus", ["Ann", "Ben", "Cléo", "Dov"], without_box=True)


@pytest.fixture
def things(game):
    """The target, then the others."""
    deal = Game.objects.get().deal(1)
    return sorted(deal.shown.track.things, key=lambda thing: deal.judge(thing).off)


def step(table, game, method, name, body=None):
    return table.send(method, f"games/{game['id']}/rounds/1/{name}", body)


def code_of(response):
    return response.json()["code"]


def test_the_last_secret_guess_scores_the_round_and_one_phone_plays_for_the_rest(table, game, things):
    ann, ben = Phone(game, "Ann"), Phone(game, "Ben")
    assert code_of(ben.guess(things[0])) == "not-arrived"
    ann.send("put", "rounds/1/beeps/", {"seconds": 2})
    assert ben.guess(things[0]).json()["pick"] == things[0]
    assert ann.send("get").json()["turn"]["guessed"] == [ben.id]
    assert code_of(ben.guess(things[1])) == "already-guessed"
    assert code_of(step(table, game, "put", "guesses/", {"picks": {"Ben": things[1]}})) == "other-phone"
    assert code_of(ben.guess(things[1], name="Dov")) == "other-phone"
    assert {ann.guess(things[0]).status_code, ben.guess("teapot").status_code} == {400}
    done = step(table, game, "put", "guesses/", {"picks": {"Cléo": things[1], "Dov": things[-1]}}).json()
    assert done["scores"] == {"Ann": 1, "Ben": 2, "Cléo": 1, "Dov": 0}


def test_only_the_robot_players_phone_may_look_beep_or_replay(table, game, things):
    ben = Phone(game, "Ben")
    assert step(table, game, "post", "peek/").json() == {"target": things[0]}
    assert Phone(game, "Ann").send("post", "rounds/1/peek/", {}).json() == {"target": things[0]}
    refused = [ben.send("post", f"rounds/1/{name}/", {}) for name in ("peek", "replay")]
    refused += [ben.send("put", "rounds/1/beeps/", {"seconds": 2}), step(table, game, "post", "peek/")]
    assert set(map(code_of, refused)) == {"other-phone"}


def test_no_answer_to_anyone_else_depends_on_a_secret_guess(table, game, things, owner):
    ben, cleo = Phone(game, "Ben"), Phone(game, "Cléo")
    step(table, game, "put", "beeps/", {"seconds": 2})
    ben.guess(things[0])

    def everything_shown():
        screen = pages().get(f"/api/v1/party/screens/{game['screen_code']}/")
        export = table.send("get", f"groups/{game['group']}/export/group.json")
        return [cleo.send("get").content, screen.content, export.content, table.fetch(game)]

    before = everything_shown()
    Game.objects.update(secret_picks={"1": {"1": things[5]}})
    assert (everything_shown(), ben.send("get").json()["pick"]) == (before, things[5])


def test_a_taken_seat_is_refused_until_it_is_freed_and_its_guess_goes_with_it(table, game, things):
    ben = Phone(game, "Ben")
    step(table, game, "put", "beeps/", {"seconds": 2})
    ben.guess(things[0])
    rival = Phone(game, "Ben")
    assert ("already on another phone" in rival.seating.text, rival.send("get").status_code) == (True, 404)
    table.ok("delete", f"games/{game['id']}/phones/{ben.id}/")
    assert (ben.send("get").status_code, Phone(game, "Ben").send("get").json()["pick"]) == (404, None)


def test_taking_a_seat_from_the_tables_phone_does_not_give_its_guess_away(table, game, things):
    step(table, game, "put", "beeps/", {"seconds": 2})
    assert step(table, game, "put", "guesses/", {"picks": {"Cléo": things[0]}}).json()["turn"]["guessed"]
    cleo = Phone(game, "Cléo")
    assert cleo.send("get").json()["pick"] is None
    cleo.guess(things[1])
    cleo.client.post(f"/party/phone/{cleo.code}/", {"player": cleo.id})
    assert cleo.send("get").json()["pick"] == things[1]


def test_a_replay_drops_the_secret_guesses_and_a_stale_phone_overwrites_none(table, game, things):
    ben = Phone(game, "Ben")
    seen = f"?seen={step(table, game, 'put', 'beeps/', {'seconds': 2}).json()['revision']}"
    ben.guess(things[0], query=seen)
    assert Phone(game, "Cléo").guess(things[0], query=seen).status_code == 200
    picks = {"picks": dict.fromkeys(["Ben", "Cléo", "Dov"], things[3])}
    assert code_of(step(table, game, "put", seen, picks)) == "round-changed"
    assert step(table, game, "post", "replay/").json()["turn"]["guessed"] == []
    step(table, game, "put", "beeps/", {"seconds": 2})
    assert code_of(ben.guess(things[0], query=seen)) == "round-changed"


@pytest.mark.parametrize(("hours", "seated"), [(0, 1), (3, 0)])
def test_phones_keep_their_seats_in_a_rematch_of_the_same_sitting(table, game, hours, seated):
    ben = Phone(game, "Ben")
    Game.objects.update(changed_at=timezone.now() - timedelta(hours=hours))
    rematch = table.ok("post", f"games/{game['id']}/rematch/")
    assert (ben.send("get").json()["rematch"], len(rematch["phones"])) == (rematch["phone_code"], seated)


def test_the_link_expires_and_wrong_codes_are_counted(game):
    ben = Phone(game, "Ben")
    Game.objects.update(changed_at=timezone.now() - timedelta(hours=13))
    assert ben.send("get").status_code == 404
    assert [ben.client.get(f"/party/phone/{ben.code}/").status_code for _try in range(11)] == [404] * 10 + [429]
