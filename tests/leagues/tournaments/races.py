"""Races between real database connections. tests/faults runs these beside a live site, on each back end."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, time, timedelta
from functools import partial
from threading import Barrier
from unittest.mock import patch

from django.db import connection

from leagues.models import League
from leagues.tournaments import running, services
from leagues.tournaments.jobs import hold_if_due
from leagues.tournaments.models import Tournament
from tests.leagues.tournaments.cast import deliver, finish, record_of, started

# The site's own workers leave alone what is due in this year.
YEAR = 2099


def at_once(*tasks):
    gate = Barrier(len(tasks))

    def run(task):
        gate.wait()
        try:
            task()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(tasks)) as threads:
        list(threads.map(run, tasks))


def clock_at(moment):
    return patch("django.utils.timezone.now", return_value=moment)


def two_schedulers(slug):
    """Print when a daily 02:30 event began, over the two nights on which the league's clocks change."""
    league, starts = League.objects.get(slug=slug), []
    for evening in (datetime(YEAR, 3, 28, 22, tzinfo=UTC), datetime(YEAR, 10, 24, 22, tzinfo=UTC)):
        with clock_at(evening):
            schedule = services.create_schedule(league=league, name="Night Cup", format="swiss", time=time(2, 30))
        for quarters in range(24):
            with clock_at(evening + quarters * timedelta(minutes=15)):
                at_once(*[partial(hold_if_due, schedule.pk)] * 2)
        starts += [each.starts_at.astimezone(league.zone).isoformat() for each in schedule.tournaments.all()]
    print(json.dumps(starts))


def results_at_once(slug):
    """Print the records of a serial run, and of one in which three workers deliver each round together."""
    league = League.objects.get(slug=slug)
    with clock_at(datetime(YEAR, 1, 1, tzinfo=UTC)):
        serial, raced = finish(started(league, "swiss")), started(league, "swiss")
        while not raced.is_over:
            outcomes = list(running.play_some(raced).items())
            shares = [outcomes, outcomes[::-1], outcomes[::2]]
            at_once(*(partial(deliver, Tournament.objects.get(pk=raced.pk), dict(share)) for share in shares))
            raced.refresh_from_db()
    print(json.dumps([record_of(serial), record_of(raced)]))
