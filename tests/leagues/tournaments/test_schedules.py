from datetime import UTC, date, datetime, time, timedelta

import pytest

from leagues.services import change_league
from leagues.tournaments import services
from leagues.tournaments.jobs import hold_if_due
from leagues.tournaments.models import OPEN_CUP_ID, Schedule, Tournament
from tablebots.jobs import worker
from tablebots.jobs.models import Queue
from tablebots.kit.refusals import Refusal
from tablebots.site.seeding import seed_site
from tests.fixtures.cast import api, make_user, run_jobs


def nightly(league, **settings):
    return services.create_schedule(league=league, name="Night Cup", format="swiss", time=time(2, 30), **settings)


def held_on():
    return [str(day) for day in Tournament.objects.order_by("occurs_on").values_list("occurs_on", flat=True)]


@pytest.fixture
def run_at(set_clock):
    def run_at(moment):
        set_clock(moment)
        run_jobs()
        return held_on()

    return run_at


@pytest.mark.parametrize(
    ("first_day", "expected"),
    [
        (datetime(2027, 3, 27, tzinfo=UTC), ["27 01:30", "28 01:30", "29 00:30"]),
        (datetime(2027, 10, 30, tzinfo=UTC), ["30 00:30", "31 00:30", "01 01:30"]),
    ],
)
def test_with_two_schedulers_a_daily_0230_event_happens_once_on_the_days_the_clocks_change(
    league, set_clock, first_day, expected
):
    set_clock(first_day)
    schedule = nightly(league)
    for half_hours in range(3 * 48):
        set_clock(first_day + half_hours * timedelta(minutes=30))
        worker.work(Queue.MATCHES)
        hold_if_due(schedule.pk)  # A second scheduler, which looks whether or not it was asked.
    tournaments = Tournament.objects.order_by("starts_at")
    assert [f"{tournament.starts_at:%d %H:%M}" for tournament in tournaments] == expected
    assert {tournament.status for tournament in tournaments} == {"finished"}


def test_after_downtime_a_missed_event_runs_once(league, set_clock, run_at):
    set_clock("2027-01-01T12:00Z")
    nightly(league)
    assert run_at("2027-01-09T12:00Z") == ["2027-01-09"]
    assert run_at("2027-01-10T01:30Z") == ["2027-01-09", "2027-01-10"]


def test_a_weekly_event_keeps_to_its_weekday(league, set_clock, run_at):
    set_clock("2027-01-01T12:00Z")
    nightly(league, weekday=0)
    assert run_at("2027-01-04T01:29Z") == []
    assert run_at("2027-01-04T01:30Z") == run_at("2027-01-11T01:29Z") == ["2027-01-04"]
    assert run_at("2027-01-28T00:00Z") == ["2027-01-04", "2027-01-25"]


def test_a_pause_skips_its_dates_and_nothing_is_made_up_afterwards(league, set_clock, run_at):
    set_clock("2027-01-01T12:00Z")
    schedule = services.change_schedule(schedule=nightly(league), paused=True)
    assert run_at("2027-01-09T12:00Z") == []
    services.change_schedule(schedule=schedule, paused=False)
    assert run_at("2027-01-09T12:01Z") == []
    assert run_at("2027-01-10T01:30Z") == ["2027-01-10"]


def test_a_pause_can_end_by_itself(league, set_clock, run_at):
    set_clock("2027-01-01T12:00Z")
    schedule = services.change_schedule(schedule=nightly(league), paused=True, resumes_on=date(2027, 1, 7))
    assert run_at("2027-01-06T12:00Z") == []
    assert run_at("2027-01-07T01:30Z") == ["2027-01-07"]
    assert not Schedule.objects.get().paused
    with pytest.raises(Refusal, match="That day is over"):
        services.change_schedule(schedule=schedule, paused=True, resumes_on=date(2027, 1, 6))


def test_a_later_time_does_not_give_one_date_a_second_tournament(league, set_clock, run_at):
    set_clock("2027-01-01T00:00Z")
    schedule = nightly(league)
    run_at("2027-01-01T01:30Z")
    services.change_schedule(schedule=schedule, time=time(15))
    assert run_at("2027-01-01T20:00Z") == ["2027-01-01"]
    assert run_at("2027-01-02T14:00Z") == ["2027-01-01", "2027-01-02"]


def test_a_schedule_follows_its_league_to_another_time_zone(league, set_clock, run_at):
    set_clock("2027-01-01T12:00Z")
    nightly(league)
    change_league(league=league, time_zone="Asia/Tokyo")
    assert run_at("2027-01-01T17:29Z") == []
    assert run_at("2027-01-01T17:30Z") == ["2027-01-02"]


def test_a_new_site_holds_a_daily_knockout_of_the_top_32(seeded, set_clock):
    seed_site()
    cup = Schedule.objects.get(league__slug="open")
    assert (cup.name, cup.league.slug, cup.format, cup.top, cup.weekday) == ("Open Cup", "open", "knockout", 32, None)
    run_jobs()
    set_clock(cup.next_at)
    run_jobs()
    assert cup.tournaments.values_list("status", "size").get() == ("finished", cup.league.entries.count())


def test_only_staff_manage_the_open_cup_and_a_restart_keeps_their_pause(seeded, owner):
    path, staff = f"/api/v1/schedules/{OPEN_CUP_ID}/", api(make_user("sam", is_staff=True))
    assert api(owner).patch(path, {"paused": True}).status_code == 403
    assert staff.patch(path, {"paused": True}).json()["next_at"] is None
    assert staff.delete(path).json()["code"] == "open-cup"
    seed_site()
    assert Schedule.objects.get(pk=OPEN_CUP_ID).paused
