import random
from contextlib import suppress

import pytest
from django.utils import timezone

from leagues import jobs, services
from leagues.ladder import pairings, tables
from leagues.ladder.standings import pending
from leagues.ladder.tables import rows_named, table_of
from leagues.models import Entry, HistoryPoint, Pairing, Score, Summit
from leagues.summit import duels, history, standings, succession
from robots.engine import GUARDS, Tally, Weight, odds
from tablebots.bots.services import delete_bot
from tablebots.jobs import worker
from tablebots.jobs.claims import Claim
from tablebots.jobs.models import Job
from tests.fixtures.cast import api, delete_user, make_user, run_jobs
from tests.leagues.cast import enter, later, make_league, summit_from_scratch, summit_table
from tests.leagues.summit.field import FIELD, HEAVY_LEADER, LEADERS, MIDDLE_LEADER, padded
from tests.robots.engine.guard_recipes import ATTACK, CLIMBER, LOOKOUT, PATROL, RESTER


class Killed(BaseException):
    pass


@pytest.fixture
def league(owner):
    return make_league(owner, scoring="summit", visibility="public", entries_per_player=3)


def enter_all(league, programs):
    first = league.memberships.count()
    entries = [enter(league, make_user(f"player-{n}"), one, name=f"Bot {n}") for n, one in enumerate(programs, first)]
    run_jobs()
    return entries


def is_settled(league):
    return not pending(league) and all(summit_table(league, w) == summit_from_scratch(league, w) for w in Weight)


def check_one_set_of_leaders(league):
    """Whatever is going on, every row is scored against the very leaders that its table names."""
    if summit := league.summits.current():
        opponents = [*GUARDS.values(), *summit.leaders().values()]
        for row in summit.table():
            assert row.tally == sum((odds(row.entry.version.program, other).tally() for other in opponents), Tally())
        players = [row.player for row in summit.table() if row.leader]
        assert len(players) == len(set(players))


def run_one(job, monkeypatch=None):
    """With `monkeypatch`, its worker dies just before it would commit."""
    claim = Claim.take(job)
    if monkeypatch is None:
        return worker.run(claim)
    with monkeypatch.context() as dying, suppress(Killed):
        dying.setattr(Claim, "_next_run", lambda *_: (_ for _ in ()).throw(Killed))
        worker.run(claim)
    return Job.objects.filter(pk=job.pk).update(due_at=timezone.now(), tries=0)


@pytest.mark.slow
@pytest.mark.postgres_too
@pytest.mark.parametrize("seed", range(3))
def test_any_order_of_changes_repeats_and_deaths_gives_the_engines_table(league, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(succession, "SCORES_PER_CHUNK", [1, 2, 400][seed])
    monkeypatch.setattr(standings, "CLIMBS_PER_UPDATE", [2, 200, 200][seed])
    monkeypatch.setattr(pairings, "CHUNK_SECONDS", [1, 0, 1][seed])
    players = [make_user(f"player-{number}") for number in range(6)]
    for _ in range(40):
        player = rng.choice(players)
        held = list(league.entries.owned_by(player).order_by("created_at"))
        move = rng.choice(["enter"] * 3 + ["replace", "replace", "withdraw", "delete"]) if held else "enter"
        if move == "enter" and len(held) < 3:
            enter(league, player, rng.choice(FIELD))
        elif move == "replace":
            enter(league, player, rng.choice(FIELD), bot=held[0].bot)
        elif move == "withdraw":
            services.withdraw_entry(entry=held[0])
        elif move == "delete":
            delete_bot(bot=held[0].bot)
        for _ in range(rng.randrange(9)):
            if queued := list(Job.objects.due(timezone.now()).order_by("pk")):
                job = rng.choice(queued)
                run_one(job, monkeypatch if rng.random() < 0.15 else None)
                if rng.random() < 0.3:
                    worker.KINDS[job.kind].request(job.key)
        check_one_set_of_leaders(league)
        assert pending(league) or is_settled(league)
    run_jobs()
    assert is_settled(league)
    assert any(row.leader for row in table_of(league))


def test_the_field_has_a_leader_of_each_weight(league):
    enter_all(league, FIELD)
    assert [row.weight for row in table_of(league) if row.leader].count(Weight.LIGHT) == 2
    assert {row.entry.version.program for row in table_of(league) if row.leader} == set(LEADERS)
    assert is_settled(league)


def test_an_entry_without_a_seat_changes_no_score_and_costs_one_duel_for_each_opponent(league):
    enter_all(league, [CLIMBER, RESTER, LOOKOUT])
    before, stored = {pk: row[1:] for pk, row in summit_table(league).items()}, Pairing.objects.count()
    enter_all(league, [ATTACK] * 5)
    assert before.items() <= {pk: row[1:] for pk, row in summit_table(league).items()}.items()
    assert Pairing.objects.count() == stored + 12 + 2


def test_while_leaders_change_a_newcomer_is_ranked_against_the_old_ones_even_if_they_have_left(league, teammate):
    old, _ = enter_all(league, [CLIMBER, LOOKOUT])
    delete_user(old.player)
    newcomer = enter(league, teammate, PATROL)
    while job := Job.objects.due(timezone.now()).exclude(kind="change-leaders").first():
        run_one(job)
    answer = api().get(f"/api/v1/leagues/{league.slug}/standings/").json()
    expected = sum(odds(PATROL, other).score() for other in (*GUARDS.values(), CLIMBER)) / 13
    assert (answer["pending"], len(answer["results"])) == (1, 2)
    assert (answer["results"][0]["entry"], answer["results"][0]["score"]) == (str(newcomer.pk), pytest.approx(expected))
    run_jobs()
    assert is_settled(league)


def test_a_table_that_is_being_read_stays_whole_and_is_deleted_later(league):
    enter_all(league, [CLIMBER, LOOKOUT])
    table = table_of(league)
    enter_all(league, [HEAVY_LEADER])
    assert {row.opponents for row in table[:9]} == {13}
    assert {row.opponents for row in table_of(league)[:9]} == {14}
    with later(minutes=2):
        run_jobs()
    assert (Summit.objects.filter(league=league).count(), Score.objects.count()) == (1, 3)


def test_a_copy_takes_the_seat_only_once_the_original_has_left_and_needs_no_new_table(league):
    first, copy = enter_all(league, [CLIMBER, CLIMBER])
    summit = league.summits.current()
    assert [row.leader for row in table_of(league)] == [True, False]
    services.withdraw_entry(entry=first)
    run_jobs()
    assert ([(row.pk, row.leader) for row in table_of(league)], league.summits.current()) == ([(copy.pk, True)], summit)


@pytest.mark.parametrize("weight", Weight)
def test_every_slice_search_and_lookup_gives_the_ranks_of_the_whole_table(league, weight):
    entries = enter_all(league, [ATTACK, PATROL, ATTACK, MIDDLE_LEADER, padded(PATROL), ATTACK, PATROL, HEAVY_LEADER])
    table = table_of(league, weight)

    def places(rows):
        return [(row.pk, row.rank, row.position) for row in rows]

    whole = places(table)
    assert len(whole) == len(table) == {"light": 5, "middle": 7, "heavy": 8}[weight]
    for start in range(len(whole)):
        assert places(table[start : start + 2]) == whole[start : start + 2]
        assert places(table.rows_of(pk for pk, *_ in whole[start::2])) == whole[start::2]
        assert places(table.best_rows_of({pk for pk, *_ in whole[start::2]}, most=3)) == whole[start::2][:3]
    assert places(rows_named(league, table, "BOT 3")) == [place for place in whole if place[0] == entries[2].pk]


def test_a_search_that_finds_many_lists_the_best_in_a_few_queries(league, monkeypatch, django_assert_max_num_queries):
    monkeypatch.setattr(tables, "MOST_FOUND_ON_A_SUMMIT", 11)
    enter_all(league, [*[ATTACK] * 11, PATROL])
    table = table_of(league)
    with django_assert_max_num_queries(5):
        found = rows_named(league, table, "bot")
    assert [(row.pk, row.rank) for row in found] == [(row.pk, row.rank) for row in table[:11]]


def test_entries_know_their_places_and_sort_by_them(league):
    enter_all(league, [ATTACK, RESTER, LOOKOUT, ATTACK])
    assert [(entry.place.rank, entry.place.out_of) for entry in league.entries.best_first()] == [
        (1, 4),
        (2, 4),
        (3, 4),
        (3, 4),
    ]


def test_pruning_keeps_a_duel_for_each_entry_and_opponent_and_no_more(league):
    gone, *_ = enter_all(league, [CLIMBER, LOOKOUT, ATTACK])
    enter(league, gone.player, RESTER)  # It takes its player's one seat.
    run_jobs()
    for hours in 1, 3:
        with later(hours=hours):
            jobs.prune_pairings.request()
            run_jobs()
    assert Pairing.objects.count() == 4 * 13
    assert (
        len(duels.stored(league.entries.values_list("contender", flat=True), [*duels.guard_contenders().values()])) == 4
    )


def test_failed_duels_are_never_a_loss_and_are_tried_again(league, owner, monkeypatch):
    entry = enter(league, owner, CLIMBER)
    with monkeypatch.context() as broken:
        broken.setattr(duels, "odds", lambda a, b: 1 / 0)
        broken.setattr(worker, "MOST_TRIES", 1)
        worker.work("matches")
    assert (len(table_of(league)), pending(league), jobs.is_stuck(entry)) == (0, 1, True)
    jobs.tidy_ladders.request()
    run_jobs()
    assert is_settled(league)


def test_a_rebuild_mends_wrong_sums(league):
    enter_all(league, [CLIMBER, ATTACK])
    Score.objects.update(wins=1)
    services.rebuild_standings(league=league)
    assert pending(league) == 2
    run_jobs()
    assert is_settled(league)


def test_movement_counts_from_the_start_of_the_day_and_history_keeps_each_version(league):
    mine, _ = enter_all(league, [LOOKOUT, ATTACK])

    def rank_and_movement():
        run_jobs()
        row = Entry.objects.get(pk=mine.pk).place
        return row.rank, row.movement

    assert rank_and_movement() == (1, 0)
    enter_all(league, [PATROL])
    assert rank_and_movement() == (2, -1)
    with later(days=1):
        enter_all(league, [PATROL])
        assert rank_and_movement() == (3, -1)
        enter(league, mine.player, HEAVY_LEADER, bot=mine.bot)
        assert rank_and_movement() == (1, 2)
    points = api().get(f"/api/v1/entries/{mine.pk}/history/").json()["results"]
    assert [(point["version_number"], point["rank"], point["entries"]) for point in points] == [
        (1, 2, 3),
        (1, 3, 4),
        (2, 1, 4),
    ]


def test_a_big_table_notes_its_history_when_the_day_has_ended(league, monkeypatch):
    monkeypatch.setattr(history, "ROWS_AT_ONCE", 2)
    for program in ATTACK, LOOKOUT, PATROL:
        enter_all(league, [program])
    assert sorted(HistoryPoint.objects.filter(league=league).values_list("rank", flat=True)) == [1, 1, 2]
    with later(days=1):
        run_jobs()
    assert sorted(HistoryPoint.objects.filter(league=league).values_list("rank", flat=True)) == [1, 2, 3]
