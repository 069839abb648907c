"""Short ways to make leagues and entries, and the standings that they should have."""

from contextlib import contextmanager
from datetime import timedelta
from itertools import combinations
from unittest import mock

import pytest
from django.utils import timezone

from leagues import services
from leagues.ladder.tables import table_of
from leagues.models import League
from robots.engine import Tally, Weight, odds, standings, tally_summit
from tablebots.kit.refusals import Refusal
from tests.fixtures.cast import make_user, make_version


def open_league():
    return League.objects.get(slug="open")


def make_league(founder, *, name="Robot Club", visibility="private", **options):
    return services.found_league(founder=founder, name=name, visibility=visibility, **options)


def make_pupil(league, nickname):
    pupil = make_user(f"pupil-{league.pk}-{league.memberships.count()}", nickname=nickname, is_pupil=True)
    services.join(league=league, player=pupil)
    return pupil


def enter(league, player, program="attack", *, name="Bolt", bot=None):
    """Join, and enter a new version."""
    services.join(league=league, player=player)
    version = make_version(player, program, name=name, bot=bot)
    return services.enter_league(league=league, version=version, player=player)


def table(league):
    return {row.pk: (row.rank, row.tally) for row in league.standings.shown()}


def table_from_scratch(league):
    programs = {entry.pk: entry.version.program for entry in league.entries.all()}
    tallies = dict.fromkeys(programs, Tally())
    for a, b in combinations(programs, 2):
        result = odds(programs[a], programs[b])
        tallies[a] += result.tally(0)
        tallies[b] += result.tally(1)
    return {row.key: (row.rank, row.tally) for row in standings(tallies)}


def refusal(code):
    return pytest.raises(Refusal, check=lambda refused: refused.code == code)


@contextmanager
def later(**delay):
    """Move the site's clock on."""
    now = timezone.now
    with mock.patch("django.utils.timezone.now", side_effect=lambda: now() + timedelta(**delay)):
        yield


def the_summit():
    return League.objects.get(slug="summit")


def summit_table(league, weight=Weight.HEAVY):
    return {row.pk: (row.rank, row.tally, row.trial, row.seat) for row in table_of(league, weight)}


def summit_from_scratch(league, weight=Weight.HEAVY):
    entries = list(league.entries.select_related("version", "bot").order_by("entered_at"))
    programs = [entry.version.program for entry in entries]
    summit = tally_summit(programs, players=[entry.bot.owner_id for entry in entries])
    tallies = {index: tally for index, tally in enumerate(summit.tallies) if programs[index].size <= weight.most_cards}
    return {
        entries[row.key].pk: (row.rank, row.tally, summit.trials[row.key].score, summit.seats.get(row.key))
        for row in standings(tallies)
    }
