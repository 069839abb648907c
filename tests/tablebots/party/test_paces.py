"""What a trip's time means at its robot player's usual pace."""

import pytest

from robots.party import boards
from tablebots.party.models import Game
from tests.fixtures.cast import pages

SECONDS_PER_UNIT = 0.01


def warm_up(table, game, seconds_per_unit=SECONDS_PER_UNIT, **changes):
    stop = boards()[3].track.stops[5]
    trip = {"speed": "normal", "board": 3, "target": stop.thing, "seconds": stop.distance * seconds_per_unit}
    return table.send("put", f"players/{game['seats'][0]['id']}/warm-up/", trip | changes)


def travel(table, game, to, seconds_per_unit=SECONDS_PER_UNIT):
    """Take the time that the object at place `to` needs, whatever the target. Gives that object, and the round."""
    number = table.fetch(game)["round"]
    deal = Game.objects.get(pk=game["id"]).deal(number)
    stop = deal.shown.track.stop(deal.task.target) if to is None else deal.shown.track.stops[to]
    table.ok("put", f"games/{game['id']}/rounds/{number}/beeps/", {"seconds": stop.distance * seconds_per_unit})
    return stop.thing, table.score(game, number, off=0)["rounds"][-1]


@pytest.fixture
def game(table):
    return table.start(without_box=True, normal_speed_only=True, fixed_robot=True)


def test_a_first_trip_has_no_usual_and_later_ones_are_measured_by_it_also_in_the_next_game(table, game):
    assert travel(table, game, None)[1]["usual"] is None
    thing, played = travel(table, table.ok("post", f"games/{game['id']}/rematch/"), 7)
    assert played["usual"] == thing


def test_a_warm_up_sets_the_usual_until_trips_outweigh_it(table, game):
    warm_up(table, game, 0.03)
    thing, played = travel(table, game, 2, 0.03)
    assert played["usual"] == thing
    for _round in range(4):
        travel(table, game, None)
    thing, played = travel(table, game, 9)
    assert played["usual"] == thing


def test_practice_offers_only_ones_own_players_and_no_round_that_is_still_being_guessed(table, game, owner, outsider):
    def robots(user):
        offered = pages(user).get("/party/practice/").context["data"]["players"]
        return {robot["name"]: robot["paces"] for robot in offered}

    table.ok("put", f"games/{game['id']}/rounds/1/beeps/", {"seconds": 3})
    assert robots(owner) == {}
    warm_up(table, game)
    assert (robots(owner), robots(outsider), robots(None)) == ({"Ann": {"normal": 13.5}}, {}, {})


@pytest.mark.parametrize(
    "wrong", [{"seconds": 0}, {"seconds": None}, {"seconds": "NaN"}, {"board": 12}, {"target": "x"}]
)
def test_an_impossible_warm_up_is_refused(table, game, wrong):
    assert warm_up(table, game, **wrong).status_code == 400
