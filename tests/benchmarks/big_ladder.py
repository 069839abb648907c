"""Fills a site's database with a big ladder. It runs beside the site, through `Site.shell`."""

import json
import random

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from leagues import services
from leagues.models import Contender, Entry, League, Membership
from robots.engine import RULES_VERSION
from tablebots.accounts.models import User
from tablebots.bots.models import Bot, BotVersion
from tests.robots.engine.programs import random_program

# Made-up odds for every two entries, which add up to less than one.
SYNTHETIC_PAIRINGS = """
    INSERT INTO leagues_pairing (first_id, second_id, first_wins, second_wins, exact)
    SELECT a.contender_id, b.contender_id,
           (a.contender_id * 7919 + b.contender_id) %% 500 * 1000000000,
           (b.contender_id * 7919 + a.contender_id) %% 500 * 1000000000, true
    FROM leagues_entry a JOIN leagues_entry b ON a.contender_id < b.contender_id
    WHERE a.league_id = %s AND b.league_id = %s ON CONFLICT DO NOTHING
"""


def add_entries(league, size, *, first=()):
    """Bring the league up to `size` different programs, each with an owner of its own. Nothing ranks them."""
    rng, programs = random.Random(size), {program.digest: program for program in first}
    taken, wanted = set(Contender.objects.values_list("digest", flat=True)), size - league.entries.count()
    while len(programs) < wanted:
        if (program := random_program(rng)).digest not in taken:
            programs[program.digest] = program
    names = [f"{league.slug}-{number}" for number in range(wanted)]
    users = User.objects.bulk_create(User(username=name, username_key=name) for name in names)
    members = Membership.objects.bulk_create(Membership(league=league, user=user) for user in users)
    bots = Bot.objects.bulk_create(Bot(owner=user, name=f"Bot {user.pk}") for user in users)
    versions = BotVersion.objects.bulk_create(
        BotVersion(bot=bot, number=1, status="ok", source="text", digest=digest, program_json=program.to_json())
        for bot, (digest, program) in zip(bots, programs.items(), strict=True)
    )
    contenders = Contender.objects.bulk_create(Contender(rules_version=RULES_VERSION, digest=key) for key in programs)
    return Entry.objects.bulk_create(
        Entry(league=league, membership=member, bot=version.bot, version=version, contender=contender)
        for member, version, contender in zip(members, versions, contenders, strict=True)
    )


@transaction.atomic
def fill(slug, size):
    """The workers sum the table."""
    league = League.objects.get(slug=slug)
    entries = add_entries(league, size)
    with connection.cursor() as cursor:
        cursor.execute(SYNTHETIC_PAIRINGS, [league.pk, league.pk])
        cursor.execute("ANALYZE")
    services.rebuild_standings(league=league)
    print(json.dumps([entry.version.program_json for entry in entries]))


def count_queries(*paths):
    for path in paths:
        with CaptureQueriesContext(connection) as queries:
            assert Client().get(path).status_code == 200
        print(len(queries))
