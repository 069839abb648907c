import runpy
import subprocess
from contextlib import closing, suppress
from importlib.util import find_spec

import pytest
import redis
from kombu import Connection
from kombu.exceptions import OperationalError

from tablebots.site.environment import SettingError
from tablebots.site.operations import readiness
from tests.fixtures.certificates import make_certificate
from tests.fixtures.live import TABLEBOTS, Site
from tests.fixtures.servers import Redis

PUBLIC = {"TABLEBOTS_URL": "https://bots.example.org"}


@pytest.fixture
def load(monkeypatch, tmp_path):
    def load(**variables):
        for name, value in {"TABLEBOTS_DATA_DIR": str(tmp_path), **variables}.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(find_spec("tablebots.site.settings").origin)

    return load


def test_by_default_no_proxy_is_trusted_no_mail_is_sent_and_the_key_is_kept(load):
    first, second = load(), load(TABLEBOTS_SECRET_KEY="", TABLEBOTS_REGISTRATION_OPEN=" ", DATABASE_URL="")
    assert (first["TRUSTED_PROXY"], first["MAIL_ENABLED"], first["SECURE_SSL_REDIRECT"]) == ("", False, False)
    for name in ("SECRET_KEY", "REGISTRATION_OPEN", "DATABASES"):
        assert first[name] == second[name]


@pytest.mark.parametrize(
    ("typed", "origin", "host"),
    [
        ("https://Bots.Example.org/", "https://bots.example.org", "bots.example.org"),
        ("https://bots.example.org:443", "https://bots.example.org", "bots.example.org"),
        (" http://10.0.0.5:8000 ", "http://10.0.0.5:8000", "10.0.0.5"),
        ("http://[fd00::5]:8000", "http://[fd00::5]:8000", "[fd00::5]"),
    ],
)
def test_the_public_address_is_taken_as_people_type_it(load, typed, origin, host):
    settings = load(TABLEBOTS_URL=typed)
    assert (settings["CSRF_TRUSTED_ORIGINS"], settings["ALLOWED_HOSTS"][0]) == ([origin], host)


def test_other_values_are_taken_as_people_type_them(load):
    settings = load(
        TABLEBOTS_QUOTAS="bots = 5, Photo_Megabytes=20,",
        TABLEBOTS_REGISTRATION_OPEN="No",
        TABLEBOTS_TIME_ZONE="europe/london",
    )
    assert settings["QUOTAS"] == {"bots": 5, "photo-megabytes": 20}
    assert (settings["REGISTRATION_OPEN"], settings["TIME_ZONE"]) == (False, "Europe/London")


def test_one_variable_sets_up_mail(load):
    settings = load(**PUBLIC, TABLEBOTS_MAIL_URL="smtp+tls://club%40example.org:a%2Fb@mail.example.org")
    names = ["MAIL_ENABLED", "EMAIL_HOST", "EMAIL_PORT", "EMAIL_HOST_USER", "EMAIL_HOST_PASSWORD", "EMAIL_USE_TLS"]
    assert [settings[name] for name in names] == [True, "mail.example.org", 587, "club@example.org", "a/b", True]
    assert settings["DEFAULT_FROM_EMAIL"] == "Tablebots <tablebots@bots.example.org>"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TABLEBOTS_URL", "bots.example.org"),
        ("TABLEBOTS_URL", "https://example.org/bots"),
        ("TABLEBOTS_URL", "https://example.org:hush"),
        ("TABLEBOTS_PROXY", "proxy"),
        ("TABLEBOTS_QUOTAS", "bots=many"),
        ("TABLEBOTS_REGISTRATION_OPEN", "maybe"),
        ("TABLEBOTS_LOG_LEVEL", "loud"),
        ("TABLEBOTS_MAIL_URL", "mail.example.org"),
        ("TABLEBOTS_MAIL_URL", "smtp://user:hush@mail.example.org"),  # It needs TABLEBOTS_URL.
        ("TABLEBOTS_MAIL_FROM", "Robot Club"),
        ("TABLEBOTS_MAIL_FROM", "Robot Club <>"),
        ("TABLEBOTS_MAIL_FROM", "robots@"),
        ("TABLEBOTS_MAIL_FROM", "one@example.org, two@example.org"),
        ("TABLEBOTS_MAIL_FROM", "Club\nBcc: x <robots@example.org>"),
        ("TABLEBOTS_MAIL_FROM", "zoë@example.org"),
        ("TABLEBOTS_S3_URL", "https://s3.example.org/bucket"),
        ("TABLEBOTS_S3_URL", "https://key:hush/hush@s3.example.org/bucket"),
        ("DATABASE_URL", "mysql://user:hush@db.example.org/tablebots"),
        ("DATABASE_URL", "postgresql://user:hush@db.example.org"),
        ("REDIS_URL", "redis.example.org:6379"),
        ("REDIS_URL", "rediss://:hush@redis.example.org?ssl_cert_reqs=yes"),
        ("REDIS_URL", "rediss://:hush@redis.example.org?ssl_ca_certs=no-such.pem"),
    ],
)
def test_a_wrong_value_names_its_variable_and_quotes_no_password(load, name, value):
    with pytest.raises(SettingError, match=f"^{name} can't be used") as refusal:
        load(**{name: value})
    assert "hush" not in str(refusal.value)


@pytest.mark.slow
def test_the_deployment_check_is_clean_with_an_https_address(tmp_path):
    command = [TABLEBOTS, "manage", "check", "--deploy", "--fail-level=WARNING"]
    done = subprocess.run(command, env=Site(tmp_path, env=PUBLIC).env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.slow
def test_a_worker_that_takes_a_ring_just_as_redis_dies_can_still_take_the_next(load):
    with closing(Redis()) as server:
        options = load(REDIS_URL=server.url)["CELERY_BROKER_TRANSPORT_OPTIONS"]
        with Connection(server.url, transport_options=options) as broker:
            queue = broker.SimpleQueue("photos")
            queue.consumer.qos(prefetch_count=1)
            queue.put("ring")
            ring = queue.get_nowait()
            server.stop()
            with suppress(redis.ConnectionError):  # As Celery does.
                ring.ack()
            server.start()
            assert queue.channel.qos.can_consume()


@pytest.mark.slow
def test_rediss_checks_the_certificate_and_its_name_for_workers_and_for_readiness(load, settings, tmp_path):
    def accepted(url):
        settings.CELERY_BROKER_URL = load(REDIS_URL=url)["CELERY_BROKER_URL"]
        is_ready = readiness.findings(["broker"]) == {"broker": "ok"}
        try:
            with Connection(settings.CELERY_BROKER_URL, transport_options={"max_retries": 0}) as broker:
                broker.SimpleQueue("photos").put("ring")
        except OperationalError as error:
            return is_ready, "CERTIFICATE_VERIFY_FAILED" not in str(error)
        return is_ready, True

    certificate = make_certificate(tmp_path, "localhost")
    with closing(Redis(certificate=certificate)) as server:
        named, unnamed = (f"rediss://{host}:{server.tls_port}/0" for host in ("localhost", "127.0.0.1"))
        assert accepted(named) == (False, False)
        assert accepted(f"{named}?ssl_ca_certs={certificate}") == (True, True)
        assert accepted(f"{unnamed}?ssl_ca_certs={certificate}") == (False, False)
        assert accepted(f"{unnamed}?ssl_cert_reqs=CERT_NONE") == (True, True)
