"""Fills a party group with made-up games. It runs beside the site, through `Site.shell`."""

import random
import time
import tracemalloc
import uuid
from datetime import date, timedelta

from robots.party import Mode, Setup, deal
from tablebots.party.imports.archive import Archive, FiledGame, FiledRound
from tablebots.party.models import Group
from tablebots.party.records import records_of
from tablebots.party.services.imports import import_archive
from tests.tablebots.party.plain_records import plain_records


def made_up_game(luck, names, day):
    """Half are versus, and half are timed and without the box. The first two players never meet."""
    mode, without_box, seed = luck.choice(list(Mode)), luck.random() < 0.5, luck.getrandbits(32)
    players = luck.sample([luck.choice(names[:2]), *names[2:]], luck.randint(3, 6))
    setup, rounds = Setup(mode, tuple(players)), []
    for number in range(1, setup.rounds + 1):
        seats = [None] if mode is Mode.TEAM else setup.guessers(number)
        offs = [luck.randint(0, 3) for _ in seats]
        guesses = [
            (seat, off, luck.choice(["short", "past"]) if off else None) for seat, off in zip(seats, offs, strict=True)
        ]
        dealt = deal(seed, number)
        timed = ((dealt.held.index, dealt.shown.index), round(luck.uniform(1, 12), 2)) if without_box else ()
        rounds.append(FiledRound(number, dealt.task.speed, guesses, *timed))
    options = (False, False, without_box, False)
    return FiledGame(str(uuid.uuid4()), [day.isoformat()], mode, players, *options, "", "", "", [], rounds)


def fill(group, games, players):
    luck, names = random.Random(1), [f"Player {number}" for number in range(players)]
    made = [made_up_game(luck, names, date(2015, 1, 1) + timedelta(days=number // 2)) for number in range(games)]
    group = Group.objects.get(pk=group)
    import_archive(group=group, archive=Archive([], made, []), by=group.memberships.get().user)


def compare(group):
    group, found = Group.objects.get(pk=group), []
    for name, records in (("from the tallies", records_of), ("baseline, round by round", plain_records)):
        started = time.process_time()
        found.append(records(group))
        seconds = time.process_time() - started
        tracemalloc.start()
        records(group)
        print(f"  {name}: {1000 * seconds:.0f} ms of processor, {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")
        tracemalloc.stop()
    assert found[0] == found[1]


def delete_at_once(group):
    started = time.perf_counter()
    Group.objects.filter(pk=group).delete()
    print(f"{time.perf_counter() - started:.2f}")
