import io
import zipfile

import pytest
from botocore.retries.standard import ExponentialBackoff
from django.core.cache import cache
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command

from tablebots.bots import photos
from tablebots.bots.services import create_bot_from_photo
from tablebots.jobs import worker
from tablebots.jobs.models import Job, Queue
from tablebots.site.environment import s3_store
from tests.deploy.bucket import refusing_bucket, running_bucket
from tests.faults.trouble import picture
from tests.fixtures.cast import api, pages, run_jobs

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def use_bucket(settings, monkeypatch):
    monkeypatch.setattr(ExponentialBackoff, "delay_amount", lambda *_: 0)

    def use(url):
        cache.clear()  # Readiness remembers that it could write.
        settings.STORAGES = {**settings.STORAGES, "default": s3_store(url)}

    return use


def photo_store_finding():
    return pages().get("/readyz").json()["parts"]["photo-store"]


def upload(version):
    client = api(version.bot.owner)
    client.raise_request_exception = False
    photo = {"photo": ContentFile(picture(), "bot.jpg")}
    return client.post(f"/api/v1/bots/{version.bot_id}/versions/", photo, format="multipart")


def test_a_backup_moves_photos_into_a_bucket_where_they_are_read_and_tidied(
    owner, photo_store, use_bucket, settings, tmp_path, monkeypatch
):
    settings.DATA_DIR = tmp_path
    version = create_bot_from_photo(owner=owner, name="Bolt", photo=ContentFile(picture()))
    call_command("backup", tmp_path / "site.zip")
    with running_bucket() as (url, keys):
        use_bucket(url)
        call_command("restore", tmp_path / "site.zip", "--replace")
        run_jobs()
        version.refresh_from_db()
        assert version.status == "ok"

        assert photo_store_finding() == "ok"
        photos.store(photos.COPIES, ContentFile(b"left by a crash"))
        monkeypatch.setattr(photos, "STRAY_AGE", photos.STRAY_AGE * 0)
        photos.delete_strays()
        assert sorted(keys()) == sorted(f"site/{name}" for name in version.file_names)

        default_storage.delete(version.photo.name)
        with pytest.raises(FileNotFoundError):
            default_storage.get_modified_time(version.photo.name)
        assert api(owner).get(f"/api/v1/versions/{version.pk}/photo/").status_code == 404
        call_command("backup", tmp_path / "again.zip", stderr=io.StringIO())
        assert f"photos/{version.marked_photo.name}" in zipfile.ZipFile(tmp_path / "again.zip").namelist()


def test_while_the_bucket_is_out_of_reach_uploads_are_refused_and_waiting_photos_keep_their_tries(owner, use_bucket):
    with running_bucket() as (url, _keys):
        use_bucket(url)
        version = create_bot_from_photo(owner=owner, name="Bolt", photo=ContentFile(picture()))
    use_bucket(url)  # Forgets the open connection.
    worker.work(Queue.PHOTOS)
    assert list(Job.objects.values_list("state", "tries")) == [("queued", 0)]
    assert upload(version).status_code == 503
    assert photo_store_finding() == "out of reach"


@pytest.mark.parametrize(
    ("status", "code", "allowing"),
    [
        (503, "SlowDown", []),
        (429, "TooManyRequests", []),
        (500, "InternalError", ["HEAD"]),
        (403, "InvalidAccessKeyId", []),
        (404, "NoSuchBucket", []),
    ],
)
def test_a_refusal_is_an_outage_too_and_no_backup_goes_without_the_photos(
    owner, use_bucket, settings, tmp_path, caplog, status, code, allowing
):
    settings.DATA_DIR = tmp_path
    version = create_bot_from_photo(owner=owner, name="Bolt", photo=ContentFile(picture()))
    with refusing_bucket(status, code, allowing=allowing) as url:
        use_bucket(url)
        worker.work(Queue.PHOTOS)
        assert list(Job.objects.values_list("state", "tries")) == [("queued", 0)]
        assert upload(version).status_code == 503
        assert photo_store_finding() == "out of reach"
        assert code in caplog.text
        with pytest.raises(CommandError, match="The photo store failed"):
            call_command("backup", tmp_path / "site.zip")


@pytest.mark.parametrize(
    ("status", "code", "answer", "finding"),
    [(403, "AccessDenied", 503, "out of reach"), (507, "XMinioStorageFull", 507, "the disk is full")],
)
def test_a_bucket_that_can_only_be_read_is_not_ready(owner, use_bucket, status, code, answer, finding):
    version = create_bot_from_photo(owner=owner, name="Bolt", photo=ContentFile(picture()))
    with refusing_bucket(status, code, allowing=["HEAD", "GET"]) as url:
        use_bucket(url)
        assert (upload(version).status_code, photo_store_finding()) == (answer, finding)
