import io
import json
import os
import time
import zipfile
from pathlib import Path

import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tablebots import system
from tablebots.accounts.models import User
from tablebots.bots.models import BotVersion
from tablebots.bots.services import create_bot_from_photo
from tablebots.site import folder_lock
from tablebots.site.operations import jobs
from tablebots.site.operations.backups import automatic, writing
from tablebots.site.operations.models import Report
from tests.faults.trouble import picture
from tests.fixtures.cast import make_user, run_jobs
from tests.leagues.cast import enter, make_league
from tests.tablebots.jobs.threads import in_threads

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def waiting(seeded, owner, photo_store, settings, tmp_path):
    """A small site, and a photo on it that is still to be read."""
    settings.DATA_DIR = tmp_path
    league = make_league(owner, name='Zoë\'s "club" 🤖\\')
    league.blocked.add(make_user("otto"))
    enter(league, owner, "dodger")
    run_jobs()
    return create_bot_from_photo(owner=owner, name="Bolt", photo=ContentFile(picture()))


def everything():
    models = apps.get_models(include_auto_created=True)
    return {model: list(model._base_manager.order_by("pk").values_list()) for model in models}


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def rewritten(path, change):
    """A copy of the backup whose members `change` has been at."""
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    with zipfile.ZipFile(copy := path.with_name("changed.zip"), "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return copy


def test_a_restored_site_has_every_row_and_photo_and_finishes_its_work(waiting, photo_store, settings, tmp_path):
    call_command("prepare", verbosity=0)
    rows, photos = everything(), files_in(photo_store)
    call_command("backup", tmp_path / "site.zip")
    assert (tmp_path / "site.zip").stat().st_mode & 0o077 == 0
    make_user("latecomer")
    settings.MEDIA_ROOT = tmp_path / "new"

    call_command("restore", tmp_path / "site.zip", "--replace")
    assert everything() == rows
    assert files_in(tmp_path / "new") == photos
    assert (tmp_path / "secret-key").read_text() == settings.SECRET_KEY
    run_jobs()
    assert BotVersion.objects.get(pk=waiting.pk).status == "ok"
    assert make_user("newcomer").pk > waiting.bot.owner_id


def test_a_photo_that_is_read_during_the_backup_is_in_it(waiting, tmp_path, monkeypatch):
    copy = writing._copy

    def copy_after_the_worker(name, folder):
        in_threads(run_jobs)  # It deletes the upload, and would be stuck if the backup held the write lock.
        return copy(name, folder)

    monkeypatch.setattr(writing, "_copy", copy_after_the_worker)
    assert writing.back_up(tmp_path / "site.zip") == (2, [])
    waiting.refresh_from_db()
    with zipfile.ZipFile(tmp_path / "site.zip") as archive:
        photos = {name for name in archive.namelist() if name.startswith("photos/")}
        assert photos == {f"photos/{name}" for name in waiting.file_names}
        assert waiting.photo.name.encode() in archive.read("tables/bots_botversion.jsonl")


def test_the_rows_are_those_of_one_instant(waiting, tmp_path, monkeypatch):
    copy = writing._copy
    monkeypatch.setattr(writing, "_copy", lambda *given: in_threads(lambda: make_user("latecomer")) and copy(*given))
    writing.back_up(tmp_path / "site.zip")
    assert User.objects.filter(username="latecomer").exists()
    assert b"latecomer" not in zipfile.ZipFile(tmp_path / "site.zip").read("tables/accounts_user.jsonl")


def test_a_photo_that_the_store_has_lost_is_named_and_stops_nothing(waiting, photo_store, tmp_path):
    (photo_store / waiting.upload.name).unlink()
    call_command("backup", tmp_path, stderr=(complaints := io.StringIO()))
    assert waiting.upload.name in complaints.getvalue()
    assert len(list(tmp_path.glob("tablebots-*.zip"))) == 1


def test_a_backup_from_before_a_migration_is_brought_up_to_date(waiting, tmp_path):
    MigrationExecutor(connection).migrate([("operations", None)])
    try:
        call_command("backup", tmp_path / "old.zip")
    finally:
        call_command("migrate", verbosity=0)
    Report.objects.create(kind="other", name="Rude")
    call_command("restore", tmp_path / "old.zip", "--replace")
    assert (Report.objects.count(), User.objects.count()) == (0, 2)
    assert not (tmp_path / "backups").exists()


def test_a_site_backs_itself_up_before_it_migrates_or_does_not_migrate(waiting, tmp_path):
    call_command("prepare", verbosity=0)
    folder = tmp_path / "backups"
    assert not folder.exists()
    MigrationExecutor(connection).migrate([("sending", None)])
    try:
        folder.write_text("A file is in the folder's way.")
        with pytest.raises(CommandError, match=r"The backup failed .* nothing was changed.*--no-backup"):
            call_command("prepare", verbosity=0)
        assert automatic.due()
        folder.unlink()
        call_command("prepare", verbosity=0, stdout=(said := io.StringIO()))
        assert not automatic.due()
    finally:
        call_command("migrate", verbosity=0)
    [backup] = folder.iterdir()
    assert str(backup) in said.getvalue()
    with zipfile.ZipFile(backup) as archive:
        assert "sending" not in dict(json.loads(archive.read("manifest.json"))["migrations"])
        assert b"olive" in archive.read("tables/accounts_user.jsonl")
        assert (f"photos/{waiting.upload.name}" in archive.namelist()) == (connection.vendor == "sqlite")


def test_a_backup_waits_for_a_virus_scanner_to_let_go_of_it(waiting, tmp_path, monkeypatch):
    def once_free(change):  # As on Windows.
        try:
            change()
        except PermissionError:
            change()

    def scanned(draft, target):
        monkeypatch.setattr(Path, "replace", replace)
        raise PermissionError

    replace = Path.replace
    monkeypatch.setattr(Path, "replace", scanned)
    monkeypatch.setattr(system, "once_free", once_free)
    writing.back_up(tmp_path / "site.zip")
    assert zipfile.is_zipfile(tmp_path / "site.zip")


def test_only_the_sites_own_old_backups_are_deleted(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (tmp_path / ".backup-killed").mkdir()
    (tmp_path / "backups").mkdir()
    old = [".backup-killed/photo", "backups/before-upgrade-old.zip", "backups/mine.zip", "secret-key"]
    for name in (*old, "backups/before-upgrade-new.zip"):
        (tmp_path / name).touch()
    long_ago = time.time() - automatic.LIFE.total_seconds() - 60
    for name in (*old, ".backup-killed"):
        os.utime(tmp_path / name, (long_ago, long_ago))
    jobs.forget_backups.request()
    run_jobs()
    assert {path.name for path in files_in(tmp_path)} == {"before-upgrade-new.zip", "mine.zip", "secret-key"}


def test_a_restore_that_cannot_be_done_says_why_and_changes_nothing(waiting, tmp_path):
    call_command("backup", good := tmp_path / "site.zip")
    (tmp_path / "cut.zip").write_bytes(good.read_bytes()[:-1000])
    make_user("latecomer")
    rows = everything()

    def from_the_future(members):
        manifest = json.loads(members["manifest.json"])
        members["manifest.json"] = json.dumps({**manifest, "migrations": [["bots", "9999_lasers"]]})

    def refused(reason, *arguments):
        with pytest.raises(CommandError, match=reason):
            call_command("restore", *arguments)
        assert everything() == rows

    refused("add --replace", good)
    for shared in (False, True):
        with folder_lock.held(tmp_path, shared=shared):
            refused("in use. Stop the site", good, "--replace")
    refused("No such file", tmp_path / "missing.zip")
    refused("damaged", tmp_path / "cut.zip", "--replace")
    refused("newer Tablebots", rewritten(good, from_the_future), "--replace")
    refused("no item named", rewritten(good, lambda members: members.pop("tables/bots_bot.jsonl")), "--replace")
    refused("foreign key", rewritten(good, lambda members: members.update({"tables/bots_bot.jsonl": ""})), "--replace")
