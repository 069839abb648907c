"""Wrong guesses at a league's code, a party's invitation and a slip."""

import pytest

from tablebots.party.models import Group
from tablebots.party.services.groups import create_group
from tests.fixtures.cast import api, make_user, pages
from tests.leagues.cast import later, make_league
from tests.leagues.classes.cast import make_class

WAYS = {
    "league page": lambda player, code: "too many wrong" in pages(player).get(f"/join/{code}/").text.lower(),
    "league API": lambda player, code: api(player).post("/api/v1/memberships/", {"join_code": code}).status_code == 429,
    "party page": lambda player, code: pages(player).get(f"/party/join/{code}/").status_code == 429,
    "party API": lambda player, code: (
        api(player).post("/api/v1/party/memberships/", {"invite_code": code}).status_code == 429
    ),
}


@pytest.fixture(params=WAYS)
def way(request, owner):
    """Whether a player's guess is held up, and the right code."""
    make_league(owner), create_group(keeper=owner, name="Ours")
    right = owner.memberships.get().league.join_code if "league" in request.param else Group.objects.get().invite_code
    return WAYS[request.param], right


def test_a_guesser_waits_even_with_the_right_code_and_their_class_does_not(way, outsider, teammate):
    is_held_up, right = way
    assert [is_held_up(outsider, "BBBB") for _guess in range(11)] == [False] * 10 + [True]
    assert is_held_up(outsider, right)
    assert not is_held_up(teammate, right)
    with later(minutes=11):
        assert not is_held_up(outsider, right)


def test_more_accounts_buy_few_more_guesses_and_a_classmate_may_still_mistype(way, settings, outsider, teammate):
    settings.QUOTAS = {"code-guesses": 4}
    (is_held_up, right), second = way, make_user("gus")
    assert [is_held_up(outsider, "B") for _guess in range(5)] == [False] * 4 + [True]
    assert [is_held_up(second, "B") for _guess in range(3)] == [False, False, True]
    assert [is_held_up(teammate, typed) for typed in ("B", right)] == [False, False]


def test_through_the_api_one_devices_guesses_at_slips_hold_up_no_other(owner):
    _league, [ada, _ben] = make_class(owner)

    def status(code, device):
        return api().post("/api/v1/tokens/slip/", {"code": code, "device": device}).status_code

    assert [status("BBBBBBBBB", "red") for _guess in range(11)] == [404] * 10 + [429]
    assert [status(ada.code, device) for device in ("red", "blue")] == [429, 201]
