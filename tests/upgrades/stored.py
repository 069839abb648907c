"""What recording a release and reopening it share. Both run in a process of their own, on a real data folder."""

import hashlib
import json
import os
import sys
import tomllib
from pathlib import Path

import django
from django.core.management import call_command

from tests.needs import ROOT

RELEASES = Path(__file__).with_name("releases")
# An editable install's metadata still names the last release, until it is installed again.
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
# They open nothing but the stored folders. Slips are derived from the key, so it must stay the same.
KEY = "not-a-secret-only-for-the-upgrade-test"
DATABASE = "tablebots.sqlite3"
TOKEN = "not-a-secret-token"
READERS = ("en-gb", "de")
MOVE = ("action", "x", "y", "heading", "life")
# These go with the date on which they are asked for.
FLEETING = {"movement", "pending"}


def environment(folder, database_url=""):
    own = ("TABLEBOTS_", "DATABASE_URL", "REDIS_URL")
    found = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    found |= {"TABLEBOTS_DATA_DIR": str(folder), "TABLEBOTS_SECRET_KEY": KEY}
    found["DJANGO_SETTINGS_MODULE"] = "tablebots.site.settings"
    return found | ({"DATABASE_URL": database_url} if database_url else {})


def set_up_django(folder, database_url=""):
    wanted = environment(folder, database_url)
    os.environ.clear()
    os.environ.update(wanted)
    django.setup()


def prepare():
    """What `serve` does at each start."""
    call_command("prepare", verbosity=0, stdout=sys.stderr)  # It tells of its backup.


class Reader:
    """Asks the API as the stored site's organiser."""

    def __init__(self):
        from django.test import Client

        self.client = Client(headers={"Authorization": f"Token {TOKEN}"})

    def answer(self, address):
        """The JSON, with a hash in place of a photo or of a replay's moves."""
        response = (self.client.post if address.endswith("/peek/") else self.client.get)(f"/api/v1/{address}")
        assert response.status_code == 200, f"{address}: {response.status_code}"
        if response.streaming:
            return hashlib.sha256(b"".join(response.streaming_content)).hexdigest()
        answer = json.loads(response.content, object_hook=lambda got: {k: got[k] for k in got if k not in FLEETING})
        if "turns" not in answer:
            return answer
        moves = [[[move[field] for field in MOVE] for move in turn if move] for turn in answer["turns"]]
        digest = hashlib.sha256(json.dumps(moves).encode()).hexdigest()
        return {"start": answer["start"], "winner": answer["winner"], "turns": len(moves), "moves": digest}


def write_json(path, sections):
    """One item of each section a line, so that it stays small and can still be compared."""
    parts = []
    for name, items in sections.items():
        lines = [f"{json.dumps(key)}:{json.dumps(item, separators=(',', ':'))}" for key, item in items.items()]
        parts.append(f'"{name}":{{\n' + ",\n".join(lines) + "\n}")
    path.write_text("{" + ",\n".join(parts) + "}\n")
