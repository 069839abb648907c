"""Games that are started with no account."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from tablebots.accounts.models import User, Visitor
from tablebots.party.models import Game, Group, Player
from tablebots.site.jobs import forget_expired
from tests.fixtures.cast import PASSWORD, pages, run_jobs
from tests.fixtures.tabs import Tab, log_in, new_tablet


def start(tablet, players=("Ann", "Ben")):
    return Tab(tablet, "/party/").send({"mode": "team", "players": players})


def score(tablet, page, number=1):
    return tablet.put(f"/api/v1{page}rounds/{number}/", {"off": 0}, "application/json")


def test_a_visitors_game_is_theirs_alone(outsider):
    tablet, stranger = new_tablet(), new_tablet()
    page = start(tablet).url
    start(stranger)
    assert score(tablet, page).json()["chips"] == 3
    assert "Carry on" in tablet.get("/party/").text
    assert [score(other, page, 2).status_code for other in (stranger, pages(outsider), pages())] == [404, 404, 401]
    group = f"/api/v1/party/groups/{Game.objects.first().group_id}/"
    assert {client.get(group).status_code for client in (tablet, stranger)} == {401}


def test_joining_keeps_the_game_at_its_address(db):
    tablet = new_tablet()
    page = start(tablet).url
    Tab(tablet, "/account/register/").send({"username": "newcomer", "password": PASSWORD})
    assert Game.objects.visible_to(User.objects.get()).count() == 1
    assert (tablet.get(page).status_code, Visitor.objects.count()) == (200, 0)


def test_whoever_logs_in_gets_it_only_by_saying_so_and_then_among_their_own_players(table, owner):
    home, tablet = table.play_team([1] * 11, players=["Ann", "Ben"]), new_tablet()
    page = start(tablet, ["BEN", "ann"]).url
    for number in range(1, 12):
        score(tablet, page, number)
    start(tablet, ["Ann", "Cléo"])
    log_in(tablet, owner)
    assert tablet.get(page).status_code == 404
    Tab(tablet, "/rules/").send(to=reverse("accounts:that-was-me"))
    assert tablet.get(page).status_code == 200
    assert [[each["chips"] for each in team["scores"]] for team in table.records(home)["teams"]] == [[22, 33]]
    assert (Group.objects.count(), sorted(Player.objects.values_list("name", flat=True))) == (1, ["Ann", "Ben", "Cléo"])


def test_a_visitor_has_a_quota_and_unclaimed_games_expire(db, settings):
    settings.QUOTAS, tablet = {"party-visitors-games": 1}, new_tablet()
    page = start(tablet).url
    assert "Join to keep it, and play on" in start(tablet).text

    # Playing counts as being there.
    Visitor.objects.update(seen_at=timezone.now() - Visitor.LIFE + timedelta(minutes=1))
    score(tablet, page)
    assert Visitor.objects.get().seen_at > timezone.now() - timedelta(hours=1)

    Visitor.objects.update(seen_at=timezone.now() - Visitor.LIFE)
    forget_expired.request()
    run_jobs()
    assert [model.objects.count() for model in (Group, Player, Game)] == [0, 0, 0]
