import os
import time
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage
from django.http import Http404
from django.utils import timezone
from PIL import Image

from tablebots.bots import photos, services
from tablebots.bots.jobs import tidy_photos
from tablebots.bots.models import Bot, BotVersion
from tablebots.jobs import worker
from tablebots.jobs.models import Job
from tests.fixtures.cast import api, make_version, pages, run_jobs
from tests.fixtures.photos import SAMPLE, bare_table, has_metadata, jpeg, with_gps
from tests.vision.reader.tabletop import small_bot

# Files are deleted on commit, so these tests really commit.
pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("photo_store")]
GOOD = SAMPLE.path.read_bytes()


@pytest.fixture
def bot(owner):
    return make_version(owner, "rest").bot


def upload(bot, data):
    photo = ContentFile(data, name="photo.jpg")
    return api(bot.owner).post(f"/api/v1/bots/{bot.pk}/versions/", {"photo": photo}, format="multipart")


def read(bot, data):
    version = upload(bot, data).json()
    run_jobs()
    return BotVersion.objects.get(pk=version["id"])


def kept(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_spare_cards_are_left_out_and_named_on_the_versions_page(bot):
    version = read(bot, small_bot(width=290).lay("rest", 240, 100).file())
    assert (version.status, version.problems, version.program.size) == ("ok", [], 3)
    assert "We left out the spare cards beside your bot: rest." in pages(bot.owner).get(version.get_absolute_url()).text


def test_problems_past_the_third_are_folded_away(bot):
    version = read(bot, small_bot("edge", "life", None).file())
    shown, folded = pages(bot.owner).get(version.get_absolute_url()).text.split("More things to check")
    assert len(version.problems) == 5
    assert shown.split('class="problems"')[1].count("<li>") == 3
    assert folded.split("</details>")[0].count("<li>") == 2


def test_an_upload_returns_before_it_is_read(bot):
    response = upload(bot, GOOD)
    assert (response.status_code, response.json()["status"], response.json()["program"]) == (201, "reading", None)
    url = f"/api/v1/versions/{response.json()['id']}/"
    assert api(bot.owner).get(f"{url}photo/").status_code == 404
    run_jobs()
    assert api(bot.owner).get(url).json()["program"] == SAMPLE.program.to_json()


@pytest.mark.parametrize(("picture", "status"), [(Image.open(SAMPLE.path), "ok"), (bare_table(), "rejected")])
def test_no_photo_that_is_kept_or_served_has_metadata(bot, photo_store, picture, status):
    original = with_gps(picture)
    assert has_metadata(original)
    version = read(bot, original)
    assert version.status == status
    served = [pages(bot.owner).get(f"/versions/{version.pk}/{name}.jpg").getvalue() for name in ("photo", "marked")]
    assert sorted(served) == sorted(path.read_bytes() for path in kept(photo_store))
    assert not any(map(has_metadata, served))


def test_publishing_a_program_does_not_publish_its_photo(bot, outsider):
    version = read(bot, GOOD)
    api(bot.owner).patch(f"/api/v1/versions/{version.pk}/", {"published": True})
    assert b".jpg" not in pages(outsider).get(version.get_absolute_url()).content
    for url in (f"/versions/{version.pk}/photo.jpg", f"/versions/{version.pk}/marked.jpg"):
        assert pages(outsider).get(url).status_code == 404
    assert api(outsider).get(f"/api/v1/versions/{version.pk}/photo/").status_code == 404


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Dear robot", "picture"),
        (GOOD[: len(GOOD) // 2], "end of this picture is missing"),
        (jpeg(bare_table()), "card"),
    ],
    ids=["empty", "text", "cut-short", "no-cards"],
)
def test_a_bad_file_names_its_cause_and_displaces_nothing(bot, data, cause):
    good = bot.current_version
    response = upload(bot, data)
    run_jobs()
    if response.status_code == 400:
        message = response.json()["detail"]
    else:
        version = BotVersion.objects.get(pk=response.json()["id"])
        assert version.status == "rejected"
        message = version.problems[0]["message"]
    assert cause in message
    assert Bot.objects.get().current_version == good


def test_a_slow_photo_does_not_displace_a_later_version(bot):
    upload(bot, GOOD)
    later = make_version(bot.owner, bot=bot)
    run_jobs()
    assert Bot.objects.get().current_version == later


def test_a_photo_that_keeps_killing_workers_is_rejected_and_deleted(bot, photo_store):
    version = upload(bot, GOOD).json()
    Job.objects.filter(kind="read-photo").update(tries=worker.MOST_TRIES)
    worker.work("photos")
    version = BotVersion.objects.get(pk=version["id"])
    assert (version.status, version.problems[0]["code"], kept(photo_store)) == ("rejected", "reader-failed", [])


def test_deleting_a_photo_keeps_the_program(bot, photo_store):
    version = read(bot, GOOD)
    assert api(bot.owner).delete(f"/api/v1/versions/{version.pk}/photo/").status_code == 204
    assert kept(photo_store) == []
    assert Bot.objects.get().current_version.program == SAMPLE.program


def test_deleting_an_account_deletes_its_photos_read_or_not(bot, photo_store):
    read(bot, GOOD)
    upload(bot, GOOD)
    assert len(kept(photo_store)) == 3
    bot.owner.delete()
    run_jobs()
    assert kept(photo_store) == []


def test_an_upload_past_the_quota_leaves_no_file(bot, photo_store, settings):
    settings.QUOTAS = {"photo-megabytes": 0}
    assert upload(bot, GOOD).json()["code"] == "too-many-photo-megabytes"
    assert (kept(photo_store), bot.versions.count()) == ([], 1)


def test_an_upload_for_a_bot_that_has_just_been_deleted_leaves_no_file(bot, photo_store):
    Bot.objects.filter(pk=bot.pk).delete()
    with pytest.raises(Http404):
        services.add_photo(bot=bot, photo=ContentFile(GOOD))
    assert kept(photo_store) == []


def test_confirming_a_version_that_has_just_been_deleted_is_a_404(bot):
    version = bot.current_version
    Bot.objects.filter(pk=bot.pk).delete()
    with pytest.raises(Http404):
        services.confirm_version(version=version)


def test_files_that_vanish_during_tidying_do_not_stop_it(photo_store, monkeypatch):
    photos.store(photos.UPLOADS, ContentFile(GOOD))
    listed = [path.name for path in kept(photo_store)] + [f"gone-{number}" for number in range(200)]
    monkeypatch.setattr(FileSystemStorage, "listdir", lambda self, folder: ([], listed))
    monkeypatch.setattr(photos, "STRAY_AGE", timedelta(seconds=-1))
    photos.delete_strays()
    assert kept(photo_store) == []


def test_tidying_deletes_old_rejected_photos_and_old_strays_only(bot, photo_store):
    good, old_rejected = read(bot, GOOD), read(bot, jpeg(bare_table()))
    BotVersion.objects.update(created_at=timezone.now() - timedelta(hours=25))
    new_rejected = read(bot, jpeg(bare_table()))
    photos.store(photos.UPLOADS, ContentFile(GOOD))
    for path in kept(photo_store):
        os.utime(path, (time.time() - 3600,) * 2)
    being_uploaded = photos.store(photos.UPLOADS, ContentFile(GOOD))
    tidy_photos.request()
    run_jobs()
    left = {str(path.relative_to(photo_store)) for path in kept(photo_store)}
    assert left == {*good.file_names, *new_rejected.file_names, being_uploaded}
    old_rejected.refresh_from_db()
    assert old_rejected.problems
    assert not old_rejected.photo
