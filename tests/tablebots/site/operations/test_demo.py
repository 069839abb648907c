import io

import pytest
from django.core.management import CommandError, call_command

from leagues.ladder.tables import table_of
from leagues.models import League
from robots.engine import Weight
from tablebots.accounts.models import User
from tests.fixtures.cast import api, make_user, pages
from tests.leagues.cast import summit_from_scratch, summit_table, table, table_from_scratch, the_summit

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def test_the_demo_has_a_league_tournaments_and_a_party_group_and_says_how_to_get_in(photo_store):
    call_command("demo", stdout=(said := io.StringIO()))
    club = League.objects.get(name="Demo Robot Club")
    assert len(table(club)) == 16
    assert table(club) == table_from_scratch(club)
    assert list(club.tournaments.values_list("status", flat=True)) == ["finished"] * 3
    assert club.trophies.exists()
    summit = the_summit()
    assert len(summit_table(summit)) >= 15
    assert summit_table(summit) == summit_from_scratch(summit)
    assert {row.weight for row in table_of(summit) if row.leader} == set(Weight)
    assert [cup.size >= 4 for cup in summit.tournaments.filter(status="finished")] == [True] * 3
    assert "The Loose Screws" in pages().get("/party/best-teams/").text

    login = {"username": "demo", "password": said.getvalue().split()[-1]}
    assert api().post("/api/v1/tokens/", login).status_code in (200, 201)
    assert [user.username for user in User.objects.all() if user.has_usable_password() or user.is_staff] == ["demo"]
    with pytest.raises(CommandError, match="already has"):
        call_command("demo")


def test_the_demo_keeps_out_of_a_real_site():
    make_user("olive")
    with pytest.raises(CommandError, match="--anyway"):
        call_command("demo")
    assert User.objects.count() == 1
