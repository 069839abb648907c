import threading
from contextlib import ExitStack, nullcontext

import pytest

from tablebots.accounts import metering
from tablebots.accounts.quotas import SIMULATOR_SECONDS
from tablebots.kit import desks
from tablebots.kit.refusals import Refusal
from tests.fixtures.cast import api, pages
from tests.fixtures.servers import wait_for

DUEL = {"bots": [{"house": "dodger"}, {"house": "veteran"}]}


def test_a_visitor_who_has_used_their_seconds_must_wait_but_a_player_need_not(owner):
    SIMULATOR_SECONDS.record("127.0.0.1", SIMULATOR_SECONDS.limit - metering.LEAST_CHARGE / 2)
    assert api().post("/api/v1/games/", DUEL).status_code == 200
    for route, body in (("games", DUEL), ("odds", DUEL), ("practice", {"program": "rest"})):
        assert api().post(f"/api/v1/{route}/", body).json()["code"] == "too-many-simulator-seconds"
    assert pages().get("/simulator/", follow=True).status_code == 429
    assert "Try again in 10 minutes" in pages().get("/simulator/odds/").text
    assert api(owner).post("/api/v1/odds/", DUEL).status_code == 200


def test_known_odds_cost_nothing(db):
    first = api().post("/api/v1/odds/", DUEL).json()
    SIMULATOR_SECONDS.record("127.0.0.1", SIMULATOR_SECONDS.limit)
    assert api().post("/api/v1/odds/", DUEL).json() == first


def test_odds_never_take_more_than_their_share_of_threads(db, monkeypatch):
    monkeypatch.setattr(metering, "_working", nullcontext())  # One thread stands in for four, so it can't wait.
    monkeypatch.setattr(desks, "DESKS", metering.MOST_THREADS)
    with ExitStack() as working:
        for visitor in range(metering.MOST_THREADS):
            working.enter_context(metering.metered(f"visitor {visitor}"))
        assert api().post("/api/v1/odds/", DUEL).json()["code"] == metering.BUSY
        assert 'hx-trigger="load delay' in pages().get("/simulator/odds/").text
        assert pages().get("/simulator/", follow=True).status_code == 200
    assert api().post("/api/v1/odds/", DUEL).status_code == 200


def test_one_spenders_requests_take_turns_and_a_third_is_turned_away(monkeypatch):
    monkeypatch.setattr(metering, "charged", lambda who, rate: nullcontext())
    order = []

    def second():
        with metering.metered("ann"):
            order.append("second")

    waiting = threading.Thread(target=second)
    with metering.metered("ann"):
        waiting.start()
        wait_for(lambda: metering._lines["ann"].length == 2, what="the second request")
        with pytest.raises(Refusal, match="busy"), metering.metered("ann"):
            order.append("third")
        with metering.metered("bo"):
            order.append("another spender")
    waiting.join()
    assert order == ["another spender", "second"]
    assert not metering._lines
