import logging
import sqlite3
from pathlib import Path

import psycopg
import pytest
from django.core.files.storage import FileSystemStorage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection

from tablebots.accounts import quotas
from tablebots.accounts.models import User
from tablebots.bots.models import BotVersion
from tablebots.jobs.outages import Outage, OutagesInOneLine, outage_behind
from tests.faults.trouble import picture
from tests.fixtures.cast import PASSWORD, api, make_version, pages


def wrapped(cause):
    error = OperationalError(str(cause))
    error.__cause__ = cause
    return error


@pytest.mark.parametrize(
    ("cause", "outage"),
    [
        (psycopg.errors.DiskFull(), Outage.FULL_DISK),
        (psycopg.errors.AdminShutdown(), Outage.UNREACHABLE),
        (psycopg.errors.TooManyConnections(), Outage.UNREACHABLE),
        (psycopg.OperationalError("connection failed"), Outage.UNREACHABLE),
        (psycopg.errors.ProgramLimitExceeded(), None),
        (sqlite3.OperationalError("no such column"), None),
        (FileNotFoundError(2, "No such file"), None),
    ],
)
def test_an_outage_is_told_from_a_bug_through_the_errors_that_wrap_it(cause, outage):
    assert outage_behind(wrapped(cause)) is outage


def test_the_log_has_one_line_for_an_outage_and_a_traceback_for_a_bug():
    def logged(error):
        record = logging.LogRecord("x", logging.ERROR, "", 0, "%s failed", ("chore",), (type(error), error, None))
        OutagesInOneLine().filter(record)
        return logging.Formatter().format(record)

    assert logged(psycopg.errors.DiskFull("no\nroom")) == "The disk is full: no room (chore failed)"
    assert logged(ValueError("bug")) == "chore failed\nValueError: bug"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_an_upload_to_a_full_disk_says_so_and_adds_no_version(owner, monkeypatch):
    bot = make_version(owner).bot
    monkeypatch.setattr(FileSystemStorage, "_save", lambda *arguments: Path("/dev/full").write_bytes(b"photo"))
    client = api(owner)
    client.raise_request_exception = False
    photo = SimpleUploadedFile("bot.jpg", picture())
    response = client.post(f"/api/v1/bots/{bot.pk}/versions/", {"photo": photo}, format="multipart")
    assert (response.status_code, response.json()["code"]) == (507, "disk-full")
    assert BotVersion.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_database_that_cannot_grow_gives_a_clear_page_and_works_again_once_it_can():
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite's size can be capped from here")
    client = pages()
    client.raise_request_exception = False

    def register(number):
        client.cookies.clear()
        return client.post("/account/register/", {"username": f"{number:060}", "password": PASSWORD})

    connection.cursor().execute("VACUUM")
    connection.cursor().execute("PRAGMA max_page_count = 1")  # It can't go below the present size.
    try:
        refused = next(response for response in map(register, range(200)) if response.status_code != 302)
    finally:
        connection.cursor().execute("PRAGMA max_page_count = 1000000000")
    assert refused.status_code == 507
    assert "disk is full" in refused.text
    assert register(999).status_code == 302


def test_a_database_out_of_reach_is_a_503_and_a_bug_is_still_a_500(db, monkeypatch):
    client = api()
    client.raise_request_exception = False

    def answer(error):
        def save(*arguments, **options):
            raise error

        monkeypatch.setattr(User, "save", save)
        response = client.post("/api/v1/accounts/", {"username": "ada", "password": PASSWORD})
        return response.status_code, response.json()["code"]

    assert answer(wrapped(psycopg.errors.AdminShutdown())) == (503, "unavailable")
    assert answer(ZeroDivisionError()) == (500, "server-error")


@pytest.mark.django_db(transaction=True)
def test_a_write_that_loses_a_race_with_a_deletion_is_a_409(owner, monkeypatch, caplog):
    client = api(owner)
    client.raise_request_exception = False
    monkeypatch.setattr(quotas, "lock_account", lambda user: User.objects.filter(pk=user.pk).delete())
    response = client.post("/api/v1/bots/", {"name": "Bolt"})
    assert (response.status_code, response.json()["code"]) == (409, "changed-meanwhile")
    assert "collided" in caplog.text
