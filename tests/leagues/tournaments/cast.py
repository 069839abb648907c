"""Short ways to fill a league and to take a tournament through its course."""

from itertools import cycle, islice

from django.db import transaction

from leagues.tournaments import running, services
from leagues.tournaments.models import Tournament
from robots.engine import HOUSE_BOTS
from tablebots.accounts.models import User
from tests.fixtures.cast import run_jobs
from tests.leagues.cast import enter

PROGRAMS = [*HOUSE_BOTS, "forward", "attack", "coin\n  yes: turn-left\n  no: attack"]


def fill(league, count):
    """Ranked entries, each of a player of its own."""
    entries = [
        enter(league, User.objects.create(username=f"{league.pk}-player-{number}"), program, name=f"Bot-{number}-")
        for number, program in enumerate(islice(cycle(PROGRAMS), count))
    ]
    run_jobs()
    return entries


def set_up(league, format="knockout", **plan):
    plan = {"name": "Spring Cup", "games": 2, "seed": 1, **plan}
    return services.create_tournament(league=league, organiser=league.founder, format=format, **plan)


def started(league, format="knockout", **plan):
    """With its first round drawn, and nothing played."""
    tournament = set_up(league, format, **plan)
    with transaction.atomic():
        running.start_if_ready(tournament)
    return tournament


def deliver(tournament, outcomes):
    with transaction.atomic():
        running.record(running.locked(tournament.pk), outcomes)
    tournament.refresh_from_db()


def play_round(tournament):
    number = tournament.round
    while tournament.round == number and not tournament.is_over:
        deliver(tournament, running.play_some(tournament))


def finish(tournament):
    while not tournament.is_over:
        play_round(tournament)
    return tournament


def held(league, format="knockout", **plan):
    """Played to the end by the jobs."""
    tournament = set_up(league, format, **plan)
    run_jobs()
    return Tournament.objects.get(pk=tournament.pk)


def record_of(tournament):
    """Everything that was drawn, played and decided."""
    columns = ["round", "slot", "lineup", "seeds", "decider", "wins", "places", "winners", "outlasted", "odds"]
    matches = list(tournament.matches.order_by("round", "slot").values(*columns))
    return matches, list(tournament.entrants.order_by("seeding").values_list("rank", flat=True))
