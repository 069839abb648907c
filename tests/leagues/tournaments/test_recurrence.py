from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from leagues.tournaments.rules.recurrence import Recurrence

BERLIN = ZoneInfo("Europe/Berlin")


def test_a_skipped_time_comes_an_hour_later_and_a_repeated_one_counts_the_first_time():
    nightly = Recurrence(BERLIN, time(2, 30))
    assert nightly.moment(date(2027, 3, 28)).astimezone(BERLIN).isoformat() == "2027-03-28T03:30:00+02:00"
    assert nightly.moment(date(2027, 10, 31)).astimezone(BERLIN).isoformat() == "2027-10-31T02:30:00+02:00"


@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/Santiago", "America/Nuuk", "Australia/Lord_Howe"])
@pytest.mark.parametrize("at", [time(0, 0), time(2, 15), time(23, 30)])
def test_a_daily_event_comes_once_on_every_date_of_a_year(zone, at):
    daily, day = Recurrence(ZoneInfo(zone), at), date(2027, 1, 1)
    while day.year == 2027:
        moment = daily.moment(day)
        assert daily.first_after(moment - timedelta(seconds=1)) == daily.latest_by(moment) == day
        day += timedelta(days=1)
        assert daily.first_after(moment) == daily.first_after(moment + timedelta(hours=1)) == day


def test_a_weekly_event_goes_by_the_local_weekday():
    mondays = Recurrence(ZoneInfo("Pacific/Auckland"), time(9), weekday=0)
    now = datetime(2027, 1, 6, tzinfo=UTC)
    assert (mondays.latest_by(now), mondays.first_after(now)) == (date(2027, 1, 4), date(2027, 1, 11))
    assert mondays.moment(date(2027, 1, 11)) == datetime(2027, 1, 10, 20, tzinfo=UTC)
