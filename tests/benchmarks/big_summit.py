"""Fills The Summit with many entries and twelve leaders. It runs beside the site, through `Site.shell`."""

import json
import random

from django.db import connection, transaction

from leagues.models import Climb, League, Score, Seat, Summit
from leagues.summit.duels import guard_contenders
from robots.engine import UNIT, Weight, built_in_twin
from robots.engine.summit import SEAT_POINTS, behaviour_digest
from tests.benchmarks.big_ladder import add_entries
from tests.robots.engine.programs import random_program

BASELINE_PROGRAMS = 1000

# Made-up odds against each opponent, which give a mean result under one half.
SYNTHETIC_PAIRINGS = """
    INSERT INTO leagues_pairing (first_id, second_id, first_wins, second_wins, exact)
    SELECT DISTINCT least(contender_id, other), greatest(contender_id, other),
           (contender_id * other * 7919) %% 39989 * 10000000, 400000000000, true
    FROM leagues_entry, unnest(%s::bigint[]) AS other WHERE league_id = %s
"""


@transaction.atomic
def fill(size):
    """The leaders' made-up trials are just one half, so any real contender unseats one."""
    league, rng = League.objects.get(slug="summit"), random.Random(size)
    guards, leaders = guard_contenders(), {}
    while len(leaders) < 12:
        if not built_in_twin(program := random_program(rng, 7)):
            leaders[behaviour_digest(program)] = program
    entries = add_entries(league, size, first=sorted(leaders.values(), key=lambda one: (one.size, one.digest)))
    climbs = []
    for place, entry in enumerate(entries):
        program, draws = entry.version.program, rng.randrange(UNIT)
        points = SEAT_POINTS if place < len(leaders) else rng.randrange(UNIT, SEAT_POINTS)
        climb = Climb(
            league=league, entry=entry, contender=entry.contender, player_id=entry.bot.owner_id, stage="ranked"
        )
        climb.cards, climb.digest, climb.first_rank = program.size, program.digest, 1
        climb.behaviour = behaviour_digest(program) if place < len(leaders) else str(place)
        climb.trial_points, climb.trial_wins, climb.trial_draws = points, (points - draws) // 3, draws
        climbs.append(climb)
    Climb.objects.bulk_create(climbs, batch_size=2000)
    Summit.objects.filter(league=league).delete()
    summit = league.summits.create(state="current")
    Seat.objects.bulk_create(
        Seat(
            summit=summit,
            climb=climb,
            contender=climb.contender,
            program_json=climb.entry.version.program_json,
            weight=list(Weight)[place // 4],
        )
        for place, climb in enumerate(climbs[: len(leaders)])
    )
    Score.objects.bulk_create(
        (
            Score(
                summit=summit,
                climb=climb,
                points=2 * climb.trial.points,
                wins=2 * climb.trial_wins,
                draws=2 * climb.trial_draws,
                estimates=0,
                cards=climb.cards,
            )
            for climb in climbs
        ),
        batch_size=2000,
    )
    with connection.cursor() as cursor:
        opponents = [*guards.values(), *(climb.contender_id for climb in climbs[: len(leaders)])]
        cursor.execute(SYNTHETIC_PAIRINGS, [opponents, league.pk])
    print(json.dumps([entry.version.program_json for entry in rng.sample(entries, min(size, BASELINE_PROGRAMS))]))


def settle():
    """What autovacuum has long done on a ladder that grew over months. Prints the bytes of the ladder's own tables."""
    tables = [f"leagues_{name}" for name in ("entry", "contender", "pairing", "climb", "score")]
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("SELECT sum(pg_total_relation_size(name)) FROM unnest(%s::text[]) AS name", [tables])
        print(cursor.fetchone()[0])
