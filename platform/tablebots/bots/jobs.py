"""Reading photos, and tidying the photo store."""

from datetime import timedelta
from typing import Any

from django.core.files.base import ContentFile
from django.utils import timezone

from tablebots.accounts.models import User
from tablebots.bots import photos, readings
from tablebots.bots.models import BotVersion
from tablebots.bots.news import announce_work
from tablebots.jobs.claims import Claim
from tablebots.jobs.kinds import Priority, job
from tablebots.jobs.models import Queue
from vision.pictures import PictureError

REJECTED_PHOTO_LIFE = timedelta(days=1)


def _give_up_reading(version_id: str) -> None:
    _settle(version_id, photo_bytes=0, **readings.given_up())


@job("read-photo", queue=Queue.PHOTOS, seconds=60, on_give_up=_give_up_reading)
def read_version(claim: Claim) -> None:
    # Only photo workers pay for loading OpenCV.
    from vision.reader import clean_and_annotated, read_photo

    version = BotVersion.objects.filter(pk=claim.key, status=BotVersion.Status.READING).first()
    if version is None:
        return
    with version.upload.open("rb") as upload:
        data = upload.read()
    with photos.turn_to_read(data):
        reading = read_photo(data)
        try:
            copies = dict(zip(("photo", "marked_photo"), clean_and_annotated(data, reading), strict=True))
        except PictureError:
            copies = {}  # The reading says why it is no picture.
    names = {field: photos.store(photos.COPIES, ContentFile(jpeg), ".jpg") for field, jpeg in copies.items()}
    with claim.finish():
        _settle(claim.key, photo_bytes=sum(map(len, copies.values())), **names, **readings.columns_of(reading))
        announce_work(User.objects.filter(bots=version.bot_id).first())


def _settle(version_id: str, **columns: Any) -> None:
    readings.settle(BotVersion.objects.filter(pk=version_id), read_at=timezone.now(), **columns)


@job("tidy-photos", seconds=600, priority=Priority.IDLE, every=timedelta(hours=1))
def tidy_photos(claim: Claim) -> None:
    photos.delete_strays()
    rejected = BotVersion.objects.filter(status=BotVersion.Status.REJECTED, photo_bytes__gt=0)
    expired = rejected.filter(created_at__lt=timezone.now() - REJECTED_PHOTO_LIFE)
    with claim.finish():
        photos.discard([name for version in expired for name in version.file_names])
        expired.update(photo="", marked_photo="", photo_bytes=0)
