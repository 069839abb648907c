"""Making, reading, saving and clearing away programs that are still being worked on."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.core.files import File
from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone

from robots.engine import Program
from tablebots.accounts.models import Maker, User
from tablebots.bots import photos, readings, services
from tablebots.bots.models import Bot, BotVersion
from tablebots.jobs.claims import Claim
from tablebots.jobs.kinds import Priority, job
from tablebots.jobs.models import Queue
from tablebots.site.workshop import quotas
from tablebots.site.workshop.models import DRAFT_LIFE, Draft
from vision.pictures import PictureError

Status, Source = BotVersion.Status, BotVersion.Source

FOLDER = "drafts"
PHOTO_LIFE = timedelta(days=1)


def keep_program(*, maker: Maker, program: Program, who: User | str, bot: Bot | None = None) -> Draft:
    """The maker's draft of this program, with its days counted afresh."""
    same = Draft.objects.visible_to(maker).filter(digest=program.digest, source=Source.EDITOR, bot=bot)
    if same.update(made_at=timezone.now()):
        return same[0]
    quotas.DRAFTS.spend(who)
    return _create(maker, Source.EDITOR, Status.OK, program_json=program.to_json(), digest=program.digest, bot=bot)


def keep_photo(*, maker: Maker, photo: "File[Any]", who: User | str) -> Draft:
    photos.check_upload(photo)
    quotas.WAITING_PHOTOS.check(Draft.objects.filter(status=Status.READING).count() + 1)
    quotas.SIMULATOR_PHOTOS.spend(who)
    name = photos.store(FOLDER, photo)
    with transaction.atomic():
        draft = _create(maker, Source.PHOTO, Status.READING, upload=name)
        read_draft.request(draft.pk)
    return draft


def save_version(*, bot: Bot, program: Program) -> BotVersion:
    """A new version, unless the bot's current one has these very cards, as when Save is sent twice."""
    current = bot.current_version
    if current and current.digest == program.digest:
        return services.return_to(version=current)
    return services.add_program(bot=bot, program=program, source=Source.EDITOR)


def _create(maker: Maker, source: str, status: str, **fields: Any) -> Draft:
    return Draft.objects.create(**maker.columns, source=source, status=status, **fields)


def _give_up(id: str) -> None:
    readings.settle(Draft.objects.filter(pk=id), **readings.given_up())


# Idle, so that the photos of players' own bots go first.
@job("read-draft", queue=Queue.PHOTOS, seconds=60, priority=Priority.IDLE, on_give_up=_give_up)
def read_draft(claim: Claim) -> None:
    from vision.reader import annotate, read_photo  # Only photo workers pay for loading OpenCV.

    draft = Draft.objects.filter(pk=claim.key, status=Status.READING).first()
    if draft is None:
        return
    with draft.upload.open("rb") as upload:
        data = upload.read()
    with photos.turn_to_read(data):
        reading, marked = read_photo(data), ""
        if reading.problems:
            with suppress(PictureError):  # The reading says why it is no picture.
                marked = photos.store(FOLDER, ContentFile(annotate(data, reading)), ".jpg")
    with claim.finish():
        readings.settle(Draft.objects.filter(pk=claim.key), marked_photo=marked, **readings.columns_of(reading))


@job("tidy-drafts", seconds=600, priority=Priority.IDLE, every=timedelta(hours=1))
def tidy_drafts(claim: Claim) -> None:
    now = timezone.now()
    Draft.objects.filter(made_at__lte=now - DRAFT_LIFE).delete()
    old = Draft.objects.filter(made_at__lte=now - PHOTO_LIFE)
    old.filter(status=Status.READING).delete()
    old.exclude(marked_photo="").update(marked_photo="")
    with_files = Draft.objects.exclude(upload="", marked_photo="")
    photos.delete_unnamed([FOLDER], with_files.values_list("upload", "marked_photo"))
