"""Deleted names leave the bytes of SQLite's files while the site runs."""

import random
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from uuid import UUID

import pytest
from django.db import connection

from leagues.services import delete_players
from tablebots.accounts.models import User
from tablebots.bots.services import delete_bot
from tablebots.party.models import Game
from tablebots.party.services.games import delete_game, start_game
from tablebots.site.privacy.jobs import empty_log, scrub_names
from tests.fixtures.cast import PASSWORD, make_user, make_version, run_jobs
from tests.fixtures.servers import wait_for
from tests.leagues.cast import later

pytestmark = [pytest.mark.slow, pytest.mark.skipif(connection.vendor != "sqlite", reason="It is about SQLite's files")]
# Narrow, since the database also holds random keys.
MARKED = rb"zq(?:bot|class|folks|gran|leaver|rude|pupil[0-9]+|[a-h][0-9]{6,})x"


def marked_names_in(database):
    files = Path(database).parent.glob(f"{Path(database).name}*")
    return {name.decode() for file in files for name in re.findall(MARKED, file.read_bytes().lower())}


def test_a_running_site_drops_deleted_and_replaced_names_from_its_files(site):
    teacher, leaver = site.register(), site.register("Zqleaverx")
    leaver.add_bot("Zqbotx", program="attack")
    path = f"leagues/{teacher.call('POST', 'leagues/', {'name': 'Zqclassx'})['slug']}/"
    teacher.call("POST", f"{path}pupils/", {"names": ["Zqrudex", *(f"Zqpupil{n}x" for n in range(30))]})
    group = teacher.call("POST", "party/groups/", {"name": "Zqfolksx"})["id"]
    teacher.call("POST", f"party/groups/{group}/players/", {"name": "Zqgranx"})
    [rude] = [member["id"] for member in teacher.call("GET", f"{path}members/")["results"] if "rude" in member["name"]]
    database = site.data_dir / "tablebots.sqlite3"
    assert len(marked_names_in(database)) == 36

    teacher.call("PATCH", f"{path}members/{rude}/", {"name": "Ada"})
    wait_for(lambda: "zqrudex" not in marked_names_in(database), what="the replaced name to go")
    teacher.call("DELETE", path)
    teacher.call("DELETE", f"party/groups/{group}/")
    leaver.call("POST", "account/delete/", {"password": PASSWORD})
    wait_for(lambda: not marked_names_in(database), what="the deleted names to go")


@pytest.mark.django_db(transaction=True)
def test_no_name_stays_behind_where_its_row_used_to_be():
    chance = random.Random(1)
    names = [f"zq{chance.choice('abcdefgh')}{chance.getrandbits(40)}x" for _ in range(3000)]
    User.objects.bulk_create(User(username=name, username_key=name) for name in names)
    User.objects.filter(username__in=names[::3]).update(password="p" * 100)
    kept = list(User.objects.exclude(username__in=names[::10]).order_by("pk").values())
    delete_players(players=User.objects.filter(username__in=names[::10]))
    run_jobs()
    assert marked_names_in(connection.settings_dict["NAME"]) & set(names[::10]) == set()
    assert list(User.objects.order_by("pk").values()) == kept


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("remark", ["place", "note"])
def test_a_deleted_party_games_remarks_leave_the_file(remark):
    chance, first = random.Random(1), start_game(by=make_user("ada"), mode="team", players=["Mum", "Dad"])
    texts = {UUID(int=chance.getrandbits(128)): f"zqa{chance.getrandbits(40)}x" for _ in range(1500)}
    alike = {"group": first.group, "team": first.team, "mode": "team"}
    Game.objects.bulk_create(Game(pk=id, **alike, **{remark: text}) for id, text in texts.items())
    Game.objects.filter(pk__in=list(texts)[::2]).update(changes={"1": "p" * 1000})  # Rows move as they grow.
    last, *others = gone = list(texts)[::3]
    Game.objects.filter(pk__in=others).delete()
    delete_game(game=Game.objects.get(pk=last))
    run_jobs()
    assert marked_names_in(connection.settings_dict["NAME"]) == {texts[id] for id in texts.keys() - gone}


@pytest.mark.django_db(transaction=True)
def test_a_long_backup_delays_the_scrubbing_and_no_write():
    database, leaver = connection.settings_dict["NAME"], make_user("zqleaverx")
    with closing(sqlite3.connect(database, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM accounts_user").fetchall()
        delete_players(players=User.objects.filter(pk=leaver.pk))
        run_jobs()
        make_user("newcomer")
        assert empty_log.find().tries == 0
        assert "zqleaverx" in marked_names_in(database)
    with later(seconds=5):
        run_jobs()
    assert "zqleaverx" not in marked_names_in(database)


@pytest.mark.django_db(transaction=True)
def test_deleting_a_bot_rewrites_no_table():
    delete_bot(bot=make_version(make_user("ada")).bot)
    assert scrub_names.find() is None
