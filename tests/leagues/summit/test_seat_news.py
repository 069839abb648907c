import pytest

from leagues.tournaments.news import note_visit, read_news
from tablebots.jobs import worker
from tablebots.jobs.models import Queue
from tests.fixtures.cast import api, markup, pages, run_jobs
from tests.leagues.cast import enter, later, make_league
from tests.leagues.summit.field import padded
from tests.robots.engine.guard_recipes import ATTACK, CLIMBER, RESTER


@pytest.fixture
def league(owner):
    return make_league(owner, scoring="summit", entries_per_player=2)


@pytest.fixture
def leader(league, owner):
    """It holds its seat only until the same bot comes with fewer cards."""
    entry = enter(league, owner, padded(CLIMBER), name="Goat")
    run_jobs()
    return entry


def told(player):
    news = read_news(player=player)
    note_visit(player=player)
    return [(change.entry.name, change.won) for change in news.seats]


def test_home_tells_of_a_seat_won_and_of_one_lost_for_one_visit_each(league, leader, owner, teammate):
    assert "won a seat in" in markup(pages(owner).get("/"))
    assert told(owner) == told(owner) == [("Goat", True)]
    with later(hours=1):
        assert told(owner) == []
        enter(league, teammate, CLIMBER)
        run_jobs()
    with later(hours=2):
        assert "lost its seat in" in markup(pages(owner).get("/"))
        [seat] = api(owner).get("/api/v1/news/").json()["seats"]
        assert seat == {"league": league.slug, "entry": str(leader.pk), "bot_name": "Goat", "won": False}
        assert told(owner) == [("Goat", False)]
    with later(hours=3):
        assert told(owner) == []


def test_a_seat_won_and_lost_in_one_visit_ends_as_lost(league, leader, owner, teammate):
    assert told(owner) == [("Goat", True)]
    enter(league, teammate, CLIMBER)
    run_jobs()
    assert told(owner) == told(owner) == [("Goat", False)]


def test_a_seat_that_passes_to_another_of_ones_own_bots_is_no_loss(league, leader, owner):
    told(owner)
    enter(league, owner, CLIMBER, name="Kid")
    run_jobs()
    assert told(owner) == [("Kid", True)]


def test_a_leader_loses_nothing_while_its_new_version_waits_for_its_seat(league, leader, owner, teammate):
    enter(league, teammate, ATTACK)
    run_jobs()
    told(owner)
    with later(hours=1):
        enter(league, owner, RESTER, bot=leader.bot)
        assert told(owner) == []
        while not league.entries.get(pk=leader.pk).place:
            worker.run(worker.claim_next(Queue.MATCHES))
        assert not league.entries.get(pk=leader.pk).place.leader
        assert told(owner) == []
        run_jobs()
        assert told(owner) == []
        enter(league, owner, ATTACK, bot=leader.bot)
        run_jobs()
        assert told(owner) == [("Goat", False)]
