"""The Compose file's own commands and health checks, as local processes behind a real Caddy.

Only addresses and folders differ. Each service has a data folder of its own, as if on a machine of its own, so the
photos can travel only through S3.
"""

import os
import re
import shlex
import socket
import ssl
import subprocess
import sys
import zipfile
from contextlib import ExitStack, closing
from pathlib import Path
from types import SimpleNamespace

import httpx
import psycopg
import pytest
import yaml

from tests import needs
from tests.deploy.bucket import running_bucket
from tests.faults.trouble import picture
from tests.fixtures.cast import PASSWORD
from tests.fixtures.live import Player
from tests.fixtures.servers import Postgres, Redis, wait_for

pytestmark = pytest.mark.slow

# Caddy signs its own certificate, trusts it nowhere, and listens on one loopback port.
LOCAL_CADDY = "admin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1"


class Stack(ExitStack):
    def __init__(self, compose, folder):
        super().__init__()
        self.compose, self.folder, self.processes = compose, folder, {}

    def start(self):
        self.postgres = self.enter_context(closing(Postgres()))
        self.redis = self.enter_context(closing(Redis()))
        s3_url, self.photo_keys = self.enter_context(running_bucket())
        # The ports are held until their servers start, which on a busy machine is long after they are chosen.
        self.held = {name: self.enter_context(socket.create_server(("127.0.0.1", 0))) for name in ("web", "proxy")}
        web, proxy = (holder.getsockname()[1] for holder in self.held.values())
        self.url, self.database = f"https://localhost:{proxy}", self.postgres.new_database()
        config = self.compose(TABLEBOTS_URL=self.url, POSTGRES_PASSWORD="hush", TABLEBOTS_S3_URL=s3_url)
        self.services = yaml.safe_load(config.stdout)["services"]
        self.local = {
            "postgresql://tablebots@postgres:5432/tablebots": self.database,
            "redis://redis:6379/0": self.redis.url,
            "web:8000": f"127.0.0.1:{web}",
            "0.0.0.0": "127.0.0.1",
            "8000": str(web),
            "5432": str(self.postgres.port),
            "6379": str(self.redis.port),
            "admin off": LOCAL_CADDY,
        }
        self.launch("web", self.services["web"]["command"])
        self.wait_until_healthy("postgres", "redis", "web")
        for name in ("photos", "matches", "beat"):
            self.launch(name, self.services[name]["command"])
        (self.folder / "Caddyfile").write_text(self.localised((needs.ROOT / "deploy/Caddyfile").read_text()))
        self.launch("proxy", [str(needs.program("caddy")), "run", "--config", "../Caddyfile", "--adapter", "caddyfile"])
        authority = self.folder / "proxy/.local/share/caddy/pki/authorities/local/root.crt"
        self.trust = wait_for(lambda: ssl.create_default_context(cafile=authority), ignoring=OSError)
        wait_for(self.is_ready, what="readiness", ignoring=httpx.TransportError)

    def is_ready(self):
        for name, process in self.processes.items():
            assert process.poll() is None, self.log(name)
        with self.browser() as client:
            return client.get("/readyz").is_success

    def localised(self, text):
        whole_words = "|".join(rf"\b{re.escape(name)}\b" for name in self.local)
        return re.sub(whole_words, lambda found: self.local[found[0]], text)

    def inside(self, name, command):
        """The arguments of `subprocess` that stand in for running this in the service's container."""
        home = self.folder / name
        home.mkdir(exist_ok=True)
        given = self.services[name].get("environment", {})
        path = os.pathsep.join([str(Path(sys.executable).parent), str(self.postgres.bin), os.environ["PATH"]])
        words = shlex.split(command) if isinstance(command, str) else command
        return {
            "args": [word if word.startswith("/") else self.localised(word) for word in words],
            "cwd": home,
            "env": {key: self.local.get(value, value) for key, value in given.items()}
            | {"PATH": path, "HOME": str(home), "TABLEBOTS_DATA_DIR": str(home)},
        }

    def launch(self, name, command):
        if name in self.held:
            self.held[name].close()
        with (self.folder / f"{name}.log").open("w") as log:
            self.processes[name] = process = subprocess.Popen(**self.inside(name, command), stdout=log, stderr=log)
        self.callback(process.wait)
        self.callback(process.terminate)

    def run(self, name, command, **options):
        return subprocess.run(**self.inside(name, command), capture_output=True, **options)

    def wait_until_healthy(self, *names):
        for name in names:
            check = self.services[name]["healthcheck"]["test"][1:]
            wait_for(lambda name=name, check=check: self.run(name, check).returncode == 0, what=f"{name}'s health")

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def browser(self, address="127.0.0.1"):
        transport = httpx.HTTPTransport(verify=self.trust, local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, trust_env=False, timeout=60)


def register_in_a_browser(stack, name, address):
    with stack.browser(address) as client:
        page = client.get("/account/register/")
        assert "max-age" in page.headers["Strict-Transport-Security"]
        form = {"username": name, "password": PASSWORD, "csrfmiddlewaretoken": client.cookies["csrftoken"]}
        headers = {"Origin": stack.url, "X-Forwarded-For": "203.0.113.9"}  # A visitor can't choose their address.
        answer = client.post("/account/register/", data=form, headers=headers)
        assert answer.status_code == 302
        assert all(cookie.secure for cookie in client.cookies.jar)
        assert client.get("/static/site/site.css").status_code == 200


def test_the_compose_commands_do_the_main_job_over_tls_with_photos_in_s3(compose, tmp_path):
    with Stack(compose, tmp_path) as stack:
        stack.start()
        stack.wait_until_healthy("photos", "matches", "beat")
        assert stack.run("web", "tablebots manage check --deploy --fail-level=WARNING").returncode == 0

        # On Linux all of 127/8 is loopback, so the visitor can have an address that is not the proxy's.
        address = "127.0.0.7" if sys.platform == "linux" else "127.0.0.1"
        register_in_a_browser(stack, "ada", address)
        with psycopg.connect(stack.database) as database:
            counted = database.execute("SELECT subject FROM accounts_usage WHERE quota = 'registrations'").fetchall()
        assert counted == [(address,)]

        player = Player(SimpleNamespace(url=stack.url))
        token = player.call("POST", "tokens/", {"username": "ada", "password": PASSWORD})["token"]
        player.headers["Authorization"] = f"Token {token}"
        version = player.wait_until_read(player.add_bot("Bolt", photo=picture()))
        player.enter(version)
        assert "Bolt" in [row["bot_name"] for row in player.settled_standings()]
        assert player.get(f"versions/{version['id']}/photo/").content.startswith(b"\xff\xd8")
        wait_for(lambda: [key.split("/")[:2] for key in stack.photo_keys()] == [["site", "copies"]] * 2)

        (tmp_path / "site.zip").write_bytes(stack.run("web", "tablebots manage backup -", check=True).stdout)
        assert sum(name.startswith("photos/") for name in zipfile.ZipFile(tmp_path / "site.zip").namelist()) == 2

        assert "POST /api/v1/tokens/ 20" in stack.log("web")
        assert f"read-photo {version['id']} took" in stack.log("photos")
        for name in ("beat", "photos", "matches", "web"):
            stack.processes[name].terminate()
            assert stack.processes[name].wait(60) == 0
            assert "Traceback" not in stack.log(name), stack.log(name)
