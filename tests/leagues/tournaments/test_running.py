import random
from datetime import timedelta

import pytest
from django.utils import timezone

from leagues import services as league_services
from leagues.models import Trophy
from leagues.tournaments import running, services
from leagues.tournaments.models import Entrant, Match, Tournament
from leagues.tournaments.rules import matches
from leagues.tournaments.rules.formats import Format
from tablebots.bots.services import delete_bot
from tablebots.jobs import worker
from tablebots.jobs.models import Job, Queue
from tests.fixtures.cast import api, delete_user, run_jobs
from tests.leagues.cast import enter
from tests.leagues.tournaments.cast import deliver, fill, finish, held, play_round, record_of, set_up, started


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize("size", [0, 1, 2, 7])
def test_a_tournament_of_any_size_finishes_with_everyone_placed(league, owner, format, size):
    entries = fill(league, size)
    answer = api(owner).get(f"/api/v1/tournaments/{held(league, format).pk}/").json()
    assert answer["status"] == "finished"
    assert sorted(row["bot_name"] for row in answer["placings"]) == [entry.name for entry in entries]
    ranks = [row["rank"] for row in answer["placings"]]
    assert ranks == [1 + sum(other < rank for other in ranks) for rank in sorted(ranks)]
    if size < 2:
        assert not Match.objects.exists()
        assert not Trophy.objects.exists()


def test_the_ladder_seeds_the_field_and_cuts_it(league):
    fill(league, 6)
    entrants = held(league, top=4).entrants.order_by("seeding")
    assert [entrant.entry_id for entrant in entrants] == [row.pk for row in league.standings.shown()[:4]]


def test_a_start_waits_for_fresh_entries_to_be_ranked(league, owner, teammate):
    enter(league, owner, "forward", name="Crasher")
    enter(league, teammate, "rest", name="Sleeper")
    assert held(league).entrants.get(seeding=1).bot_name == "Sleeper"


def test_a_start_does_not_wait_long_for_a_stuck_ladder(league, owner, set_clock):
    enter(league, owner)
    Job.objects.all().delete()
    tournament = held(league)
    assert tournament.status == "scheduled"
    set_clock(tournament.starts_at + running.LADDER_WAIT)
    run_jobs()
    assert Tournament.objects.get().status == "finished"


def test_a_later_tournament_takes_the_ladder_as_it_is_then(league, set_clock):
    tournament = held(league, starts_at=timezone.now() + timedelta(days=1))
    fill(league, 2)
    assert Tournament.objects.get().status == "scheduled"
    set_clock(tournament.starts_at)
    run_jobs()
    assert Tournament.objects.values_list("status", "size").get() == ("finished", 2)


def test_a_new_version_or_a_deleted_bot_changes_nothing_after_the_start(league):
    first, second, *_others = fill(league, 4)
    expected, tournament = record_of(held(league, "round-robin")), started(league, "round-robin")
    enter(league, first.player, "forward", bot=first.bot)
    delete_bot(bot=second.bot)
    assert record_of(finish(tournament)) == expected
    assert tournament.entrants.get(entry=None).bot_name == "Bot-1-"


@pytest.mark.parametrize("format", Format)
def test_results_that_come_twice_or_out_of_order_give_the_tables_of_a_serial_run(league, format):
    fill(league, 7)
    expected, tournament = record_of(held(league, format)), started(league, format)
    luck, sent = random.Random(1), []
    while not tournament.is_over:
        fresh = list(running.play_some(tournament).items())
        sent += fresh
        for id, outcome in luck.sample(sent + fresh, len(sent + fresh)):
            deliver(tournament, {id: outcome})
    assert record_of(tournament) == expected
    trophies = [Trophy.objects.filter(link=each.get_absolute_url()).count() for each in Tournament.objects.all()]
    assert trophies[0] == trophies[1] >= 3


def test_a_result_is_never_overwritten(league):
    fill(league, 4)
    tournament = started(league)
    id, outcome = next(iter(running.play_some(tournament).items()))
    deliver(tournament, {id: outcome})
    deliver(tournament, {id: matches.Outcome((9, 9), (1, 1), matches.Decider.GAMES)})
    assert Match.objects.get(pk=id).wins == list(outcome.wins)


def break_matches(monkeypatch, times):
    real, faults = matches.play_match, iter(range(times))

    def play_match(*arguments):
        if next(faults, None) is not None:
            raise MemoryError
        return real(*arguments)

    monkeypatch.setattr(matches, "play_match", play_match)
    monkeypatch.setattr(worker, "RETRY_DELAY", timedelta(0))


def test_work_that_fails_is_done_again_with_the_same_results(league, monkeypatch):
    fill(league, 4)
    expected = record_of(held(league))
    break_matches(monkeypatch, times=worker.MOST_TRIES - 1)
    assert record_of(held(league)) == expected


def test_work_that_is_given_up_calls_the_event_off_and_is_nobodys_loss(league, monkeypatch):
    fill(league, 4)
    break_matches(monkeypatch, times=99)
    set_up(league)
    worker.work(Queue.MATCHES)
    tournament = Tournament.objects.get()
    assert (tournament.status, tournament.failed) == ("cancelled", True)
    assert record_of(tournament) == ([], [None] * 4)
    assert not Trophy.objects.exists()


def test_a_result_that_comes_after_a_cancellation_is_nobodys_loss(league):
    fill(league, 4)
    tournament = started(league)
    play_round(tournament)
    final = running.play_some(tournament)
    services.cancel_tournament(tournament=tournament)
    deliver(tournament, final)
    played, ranks = record_of(tournament)
    assert (tournament.status, [match["round"] for match in played], ranks) == ("cancelled", [1, 1], [None] * 4)
    assert not Trophy.objects.exists()


@pytest.mark.parametrize("format", Format)
def test_a_player_deleted_midway_is_not_paired_again_and_their_results_stay_without_names(league, owner, format):
    fill(league, 8)
    tournament = started(league, format)
    undisturbed = record_of(held(league, format, name="Rehearsal"))[0]
    first_round = [match for match in undisturbed if match["round"] == 1]
    winner = tournament.entrants.get(seeding=first_round[0]["lineup"][first_round[0]["places"].index(1)])
    delete_user(winner.player)
    played, ranks = record_of(finish(tournament))
    assert (tournament.status, None in ranks) == ("finished", False)
    assert [match for match in played if match["round"] == 1] == first_round
    assert [match["round"] for match in played if winner.seeding in match["lineup"]] == [1]
    assert set(Entrant.objects.gone().values_list("kept_bot_name", "kept_player_name")) == {("", "")}
    replay = api(owner).get(f"/api/v1/tournaments/{tournament.pk}/matches/1/1/games/1/").json()
    assert "A retired bot" in replay["names"]
    assert not Trophy.objects.filter(bot_name=winner.kept_bot_name).exists()


def test_an_event_finishes_even_if_every_player_is_deleted(league):
    entries, tournament = fill(league, 4), started(league)
    for entry in entries:
        delete_user(entry.player)
    assert finish(tournament).status == "finished"


def test_deleting_a_league_in_mid_tournament_leaves_no_work_behind(league):
    fill(league, 4)
    started(league)
    league_services.delete_league(league=league)
    run_jobs()
    assert not Job.objects.filter(kind__contains="tournament").exists()


def test_an_organisers_renaming_reaches_past_results_and_outlasts_the_entry(league):
    entry = fill(league, 2)[0]
    tournament = held(league)
    league_services.rename_entry(entry=entry, name="Polite Bot")
    league_services.rename_member(membership=entry.membership, name="Polite Player")
    for departure in (
        lambda: None,
        lambda: delete_bot(bot=entry.bot),
        lambda: league_services.leave(membership=entry.membership),
    ):
        departure()
        entrant = tournament.entrants.get(player=entry.player)
        assert (entrant.bot_name, entrant.player_name) == ("Polite Bot", "Polite Player")


def test_trophies_go_to_the_top_three_and_go_with_the_tournament(league):
    fill(league, 6)
    tournament = held(league)
    assert sorted(Trophy.objects.values_list("place", flat=True)) == [1, 2, 3, 3]
    assert Trophy.objects.get(place=1).player == tournament.entrants.get(rank=1).player
    services.delete_tournament(tournament=tournament)
    assert not Trophy.objects.exists()
