"""The files in deploy/, checked by their own tools. None of this needs a Docker engine."""

import json
import re
import subprocess
import tomllib
from ipaddress import ip_network

import pytest
import yaml

from tests import needs

DEPLOY = needs.ROOT / "deploy"
SETTINGS = set(
    re.findall(r'env\.(?:text|read)\(\s*"(\w+)"', (needs.ROOT / "platform/tablebots/site/settings.py").read_text())
)


def test_the_image_runs_as_a_plain_user():
    dockerfile = pytest.importorskip("dockerfile", reason="needs Docker's parser, which has no wheel for this machine")
    steps = dockerfile.parse_file(str(DEPLOY / "Dockerfile"))
    assert {step.cmd.lower() for step in steps} <= {name.lower() for name in dockerfile.all_cmds()}
    last_stage = steps[max(place for place, step in enumerate(steps) if step.cmd == "FROM") :]
    assert [step.value for step in last_stage if step.cmd == "USER"] == [("10001:10001",)]


def test_the_build_sees_all_that_the_wheel_needs_and_nothing_else():
    project = tomllib.loads((needs.ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    needed = {"pyproject.toml", "hatch_build.py", "constraints.txt", "LICENSE", project["project"]["readme"]}
    rules = (needs.ROOT / ".dockerignore").read_text().splitlines()
    assert "*" in rules
    assert {rule[1:] for rule in rules if rule.startswith("!")} == needed | {path.split("/")[0] for path in packages}
    assert "s3" in project["project"]["optional-dependencies"]


@pytest.mark.slow
def test_every_service_is_watched_and_only_the_proxy_is_exposed(compose):
    services = yaml.safe_load(compose(POSTGRES_PASSWORD="hush").stdout)["services"]
    assert set(services) == {"web", "photos", "matches", "beat", "postgres", "redis", "proxy"}
    assert all(service["healthcheck"]["test"] and service["restart"] for service in services.values())
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    assert set(services["web"]["environment"]) == SETTINGS - {"TABLEBOTS_DATA_DIR"} | {"PGPASSWORD"}


@pytest.mark.slow
def test_the_proxy_is_on_a_network_with_private_ipv6_so_that_docker_keeps_visitors_addresses(compose):
    config = yaml.safe_load(compose(POSTGRES_PASSWORD="hush").stdout)
    (network,) = (config["networks"][name] for name in config["services"]["proxy"].get("networks", ["default"]))
    assert network["enable_ipv6"]
    assert ip_network(network["ipam"]["config"][0]["subnet"]).subnet_of(ip_network("fd00::/8"))


@pytest.mark.slow
def test_compose_refuses_to_start_without_a_database_password(compose):
    done = compose()
    assert done.returncode != 0
    assert "set POSTGRES_PASSWORD in .env" in done.stderr


@pytest.mark.slow
def test_the_proxy_serves_the_public_name_on_the_https_port(tmp_path):
    # `adapt` only translates the file: it opens no port and asks for no certificate.
    command = [needs.program("caddy"), "adapt", "--config", DEPLOY / "Caddyfile"]
    environment = {"HOME": str(tmp_path), "TABLEBOTS_URL": "https://bots.example.org"}
    config = json.loads(subprocess.run(command, env=environment, capture_output=True, check=True).stdout)
    (server,) = config["apps"]["http"]["servers"].values()
    assert (server["listen"], server["routes"][0]["match"]) == ([":443"], [{"host": ["bots.example.org"]}])


def test_the_manual_has_a_row_for_every_setting():
    manual = (needs.ROOT / "docs/guide/hosting.md").read_text()
    assert len(SETTINGS) > 10
    assert set(re.findall(r"^\| `([A-Z_0-9]+)` \|", manual, re.MULTILINE)) >= SETTINGS
