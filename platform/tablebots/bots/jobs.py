"""Reading photos, and tidying the photo store."""

from datetime import timedelta
from typing import Any

from django.core.files.base import ContentFile
from django.utils import timezone
from django.utils.translation import gettext as _

from tablebots.bots import photos
from tablebots.bots.models import BotVersion
from tablebots.jobs.claims import Claim
from tablebots.jobs.kinds import Priority, job
from tablebots.jobs.models import Queue
from vision.pictures import PictureError

REJECTED_PHOTO_LIFE = timedelta(days=1)


def _give_up_reading(version_id: str) -> None:
    problem = {"code": "reader-failed", "message": _("We couldn't read this photo. Take a new one and try again.")}
    _settle(version_id, status=BotVersion.Status.REJECTED, problems=[problem], photo_bytes=0)


@job("read-photo", queue=Queue.PHOTOS, seconds=60, on_give_up=_give_up_reading)
def read_version(claim: Claim) -> None:
    # Only photo workers pay for loading OpenCV.
    from vision.reader import annotate, clean_copy, read_photo

    version = BotVersion.objects.filter(pk=claim.key, status=BotVersion.Status.READING).first()
    if version is None:
        return
    with version.upload.open("rb") as upload:
        data = upload.read()
    reading = read_photo(data)
    try:
        copies = {"photo": clean_copy(data, reading), "marked_photo": annotate(data, reading)}
    except PictureError:
        copies = {}  # The reading says why it is no picture.
    names = {field: photos.store(photos.COPIES, ContentFile(jpeg), ".jpg") for field, jpeg in copies.items()}
    result = reading.to_json()
    with claim.finish():
        settled = _settle(
            claim.key,
            status=result["status"],
            problems=result["problems"],
            found_cards=[{"label": card.label, "parent": card.parent, "branch": card.branch} for card in reading.cards],
            program_json=result["program"],
            digest=reading.program.digest if reading.program else "",
            photo_bytes=sum(map(len, copies.values())),
            **names,
        )
        if not settled:
            photos.discard(list(names.values()))


def _settle(version_id: str, **fields: Any) -> bool:
    """Write the outcome and drop the raw upload, unless the version has gone meanwhile."""
    waiting = BotVersion.objects.select_for_update().filter(pk=version_id, status=BotVersion.Status.READING)
    photos.discard(list(waiting.values_list("upload", flat=True)))
    return bool(waiting.update(upload="", read_at=timezone.now(), **fields))


@job("tidy-photos", seconds=600, priority=Priority.IDLE, every=timedelta(hours=1))
def tidy_photos(claim: Claim) -> None:
    photos.delete_strays()
    rejected = BotVersion.objects.filter(status=BotVersion.Status.REJECTED, photo_bytes__gt=0)
    expired = rejected.filter(created_at__lt=timezone.now() - REJECTED_PHOTO_LIFE)
    with claim.finish():
        photos.discard([name for version in expired for name in version.file_names])
        expired.update(photo="", marked_photo="", photo_bytes=0)
