import pytest

from leagues import jobs, services
from leagues.ladder import pairings
from leagues.models import Contender, Pairing
from tablebots.jobs import worker
from tests.fixtures.cast import run_jobs
from tests.leagues.cast import enter, later, make_league, open_league, table, table_from_scratch


@pytest.fixture
def duels(monkeypatch):
    """The programs that the ladder works out duels for, in order."""
    asked, odds = [], pairings.odds
    monkeypatch.setattr(pairings, "odds", lambda a, b: asked.append(a.to_text().strip()) or odds(a, b))
    return asked


def prune():
    jobs.prune_pairings.request()
    run_jobs()


def test_a_pairing_is_worked_out_once_and_serves_every_league(seeded, owner, teammate, duels):
    enter(open_league(), owner, "attack")
    run_jobs()
    assert len(duels) == 6 + 4
    enter(make_league(teammate, house_bots=True), teammate, "attack")
    run_jobs()
    assert len(duels) == 10
    enter(open_league(), teammate, "attack")
    run_jobs()
    assert len(duels) == Pairing.objects.count() == 11


def test_owners_take_turns(seeded, owner, teammate, duels, monkeypatch):
    run_jobs()
    duels.clear()
    monkeypatch.setattr(pairings, "CHUNK_SECONDS", 0)
    enter(open_league(), owner, "attack")
    enter(open_league(), teammate, "rest")
    run_jobs()
    assert sorted(duels[:4]) == sorted(duels[4:8]) == ["attack", "attack", "rest", "rest"]


def test_a_bot_that_is_slow_to_score_holds_up_nobody(seeded, owner, teammate):
    run_jobs()
    slow = enter(open_league(), owner, "attack")
    worker.run(worker.claim_next("matches"))
    assert worker.claim_next("matches").key in jobs.pairing_keys(owner.pk)  # A worker is busy with it from here on.
    quick = enter(open_league(), teammate, "rest")
    run_jobs()
    assert (quick.pk in table(open_league()), slow.pk in table(open_league())) == (True, False)


def test_pairings_are_pruned_an_hour_after_their_last_use(seeded, owner):
    entry = enter(open_league(), owner)
    run_jobs()
    with later(hours=2):
        prune()
        services.withdraw_entry(entry=entry)
        prune()
        assert Pairing.objects.count() == 10
    with later(hours=4):
        prune()
    assert (Pairing.objects.count(), Contender.objects.count()) == (6, 4)


def test_pairings_go_when_two_programs_no_longer_share_a_ladder(seeded, owner, teammate):
    club = make_league(owner)
    entry = enter(open_league(), owner, "attack")
    enter(club, owner, "attack")
    enter(club, teammate, "rest")
    run_jobs()
    services.withdraw_entry(entry=entry)
    run_jobs()
    with later(hours=2):
        prune()
        assert Pairing.objects.count() == 6 + 1
        assert table(club) == table_from_scratch(club)
        services.delete_league(league=club)
    with later(hours=4):
        prune()
    assert (Pairing.objects.count(), Contender.objects.count()) == (6, 4)
