import random

import pytest
from django.utils import timezone

from leagues import jobs, services
from leagues.ladder import standings
from leagues.ladder.standings import pending
from leagues.models import Entry, HistoryPoint, Pairing, Standing
from leagues.seed import seed
from tablebots.bots.services import delete_bot
from tablebots.jobs import worker
from tablebots.jobs.claims import Claim
from tablebots.jobs.models import Job
from tests.fixtures.cast import api, delete_user, make_user, run_jobs
from tests.leagues.cast import enter, later, make_league, open_league, table, table_from_scratch
from tests.robots.engine.programs import random_programs


def run_one(job):
    worker.run(Claim.take(job))


def is_settled(league):
    return pending(league) == 0 and table(league) == table_from_scratch(league)


@pytest.mark.parametrize("seed", range(4))
def test_any_order_of_changes_and_repeated_jobs_gives_the_table_of_a_serial_run(seeded, monkeypatch, seed):
    rng, programs = random.Random(seed), random_programs(9, seed, cards=7)
    monkeypatch.setattr(standings, "PAIRINGS_PER_UPDATE", rng.choice([5, 1000]))
    monkeypatch.setattr("leagues.ladder.pairings.CHUNK_SECONDS", rng.choice([0, 1]))
    players = [make_user(f"player-{number}") for number in range(8)]
    leagues = [open_league(), make_league(players[0], entries_per_player=3)]
    for _ in range(50):
        league, player = rng.choice(leagues), rng.choice(players)
        held = list(league.entries.owned_by(player).order_by("created_at"))
        move = rng.choice(["enter"] * 4 + ["replace", "replace", "withdraw", "delete"]) if held else "enter"
        if move == "enter" and len(held) < 3:
            enter(league, player, rng.choice(programs))
        elif move == "replace":
            enter(league, player, rng.choice(programs), bot=held[0].bot)
        elif move == "withdraw":
            services.withdraw_entry(entry=held[0])
        elif move == "delete":
            delete_bot(bot=held[0].bot)
        for _ in range(rng.randrange(4)):
            if queued := list(Job.objects.due(timezone.now()).order_by("pk")):
                job = rng.choice(queued)
                run_one(job)
                if rng.random() < 0.5:
                    worker.KINDS[job.kind].request(job.key)
        assert pending(league) or is_settled(league)
    run_jobs()
    assert all(is_settled(league) for league in leagues)


DEPARTURES = {
    "withdrawn": lambda entry: services.withdraw_entry(entry=entry),
    "bot deleted": lambda entry: delete_bot(bot=entry.bot),
    "account deleted": lambda entry: delete_user(entry.player),
    "suspended": lambda entry: services.withdraw_all(player=entry.player),
    "left": lambda entry: services.leave(membership=entry.membership),
}


@pytest.mark.parametrize("way", DEPARTURES)
def test_however_an_entry_goes_the_table_is_pending_and_then_follows(seeded, owner, way):
    league = open_league()
    before = table_from_scratch(league)
    entry = enter(league, owner)
    run_jobs()
    DEPARTURES[way](entry)
    page = api().get("/api/v1/leagues/open/standings/").json()
    assert (page["pending"], len(page["results"])) == (1, 4)
    run_jobs()
    assert (pending(league), table(league)) == (0, before)
    assert not HistoryPoint.objects.filter(entry=entry.pk).exists()


def test_an_entry_deleted_while_its_row_is_written_is_taken_out_again(seeded, owner, monkeypatch):
    run_jobs()
    entry, save = enter(open_league(), owner), standings._Table.save

    def save_after_a_deletion(self):
        if entry.pk in self.rows and Entry.objects.filter(pk=entry.pk).exists():
            delete_bot(bot=entry.bot)
            run_one(jobs.follow_deletions.find())
        save(self)

    monkeypatch.setattr(standings._Table, "save", save_after_a_deletion)
    run_jobs()
    assert open_league().entries.count() == 4
    assert is_settled(open_league())


def test_failed_work_is_never_a_loss_and_is_tried_again(seeded, owner, monkeypatch):
    run_jobs()
    league = open_league()
    before, entry = table(league), enter(league, owner)
    with monkeypatch.context() as broken:
        broken.setattr("leagues.ladder.pairings.odds", lambda a, b: 1 / 0)
        broken.setattr(worker, "MOST_TRIES", 1)
        worker.work("matches")
    assert (table(league), pending(league), jobs.is_stuck(entry)) == (before, 1, True)
    assert "That is not a loss" in api().get(entry.get_absolute_url()).text
    jobs.tidy_ladders.request()
    run_jobs()
    assert is_settled(league)


def test_a_lost_pairing_is_worked_out_again(seeded, owner):
    league = open_league()
    entry = enter(league, owner)
    run_jobs()
    Pairing.objects.all().delete()
    services.withdraw_entry(entry=entry)
    run_jobs()
    assert is_settled(league)


def test_a_rebuild_mends_wrong_sums(seeded):
    run_jobs()
    Standing.objects.update(wins=1)
    services.rebuild_standings(league=open_league())
    assert pending(open_league()) == 4
    run_jobs()
    assert is_settled(open_league())


def test_new_rules_have_every_pairing_worked_out_anew(seeded, monkeypatch):
    run_jobs()
    Pairing.objects.update(first_wins=0)
    for module in "seed", "services.entries", "ladder.pairings":
        monkeypatch.setattr(f"leagues.{module}.RULES_VERSION", 2)
    seed()
    run_jobs()
    assert is_settled(open_league())
    assert Pairing.objects.filter(first__rules_version=2).count() == 6


def test_nothing_has_moved_on_a_new_site(seeded):
    run_jobs()
    assert [row.movement for row in open_league().standings.shown()] == [0, 0, 0, 0]


def test_movement_counts_from_the_start_of_the_day_and_history_keeps_each_version(owner, teammate, outsider):
    league = make_league(owner, entries_per_player=2)
    mine = enter(league, owner, "wall-walker")
    enter(league, teammate, "forward")

    def rank_and_movement():
        run_jobs()
        row = Standing.objects.get(entry=mine)
        return row.rank, row.movement

    assert rank_and_movement() == (1, 0)
    enter(league, outsider, "duelist")
    assert rank_and_movement() == (2, -1)
    with later(days=1):
        enter(league, outsider, "veteran")
        assert rank_and_movement() == (3, -1)
        enter(league, owner, "dodger", bot=mine.bot)
        assert rank_and_movement() == (2, 1)
    history = api(owner).get(f"/api/v1/entries/{mine.pk}/history/").json()["results"]
    assert [(point["version_number"], point["rank"], point["entries"]) for point in history] == [
        (1, 2, 3),
        (1, 3, 4),
        (2, 2, 4),
    ]
