"""The photo store. Files are written before the rows that name them, and deleted after."""

import uuid
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from datetime import timedelta
from typing import Any, BinaryIO, cast

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models.fields.files import FieldFile
from django.http import FileResponse, Http404
from django.utils import timezone

from tablebots import system
from tablebots.bots.models import BotVersion
from tablebots.kit.desks import desks
from tablebots.kit.refusals import Refusal
from vision.pictures import PictureError, check_header
from vision.pictures.header import most_pixels

UPLOADS = "uploads"
COPIES = "copies"
# Longer than any request or job that has written a file and not yet committed its row.
STRAY_AGE = timedelta(minutes=30)
LARGE_PIXELS = 26_000_000  # Phones take up to 24 megapixels unless they are asked for more.


def check_upload(photo: "File[Any]") -> None:
    """Refuse what its header alone shows to be no picture, or too big."""
    try:
        check_header(cast(BinaryIO, photo))
    except PictureError as error:
        raise Refusal(error.message, code=error.code, field="photo") from None


def turn_to_read(data: bytes) -> AbstractContextManager[None]:
    """A large picture can take 800 MB, so it waits for room."""
    return desks(2) if most_pixels(data) > LARGE_PIXELS else nullcontext()


def store(folder: str, content: "File[Any]", suffix: str = "") -> str:
    return default_storage.save(f"{folder}/{uuid.uuid4().hex}{suffix}", content)


def discard(names: list[str]) -> None:
    """Delete these files once the transaction commits. `delete_strays` gets any that this misses."""

    def delete() -> None:
        for name in names:
            _delete(name)

    transaction.on_commit(delete, robust=True)


def _delete(name: str) -> None:
    system.once_free(lambda: default_storage.delete(name))


def discard_files_of(instance: BotVersion, **_signal: Any) -> None:
    discard(instance.file_names)


def delete_strays() -> None:
    """Delete the files that no version names, which a crash can leave behind."""
    delete_unnamed([UPLOADS, COPIES], BotVersion.objects.values_list("upload", "photo", "marked_photo"))


def delete_unnamed(folders: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    named = {name for row in rows for name in row}
    for folder in folders:
        for name in _names_in(folder) - named:
            with suppress(FileNotFoundError):  # Its row was deleted just now, and took the file with it.
                if timezone.now() - default_storage.get_modified_time(name) > STRAY_AGE:
                    _delete(name)


def _names_in(folder: str) -> set[str]:
    try:
        return {f"{folder}/{file}" for file in default_storage.listdir(folder)[1]}
    except FileNotFoundError:
        return set()


def photo_response(version: BotVersion, *, marked: bool) -> FileResponse:
    """The caller has checked that the viewer may see this version's photo."""
    return jpeg_response(version.marked_photo if marked else version.photo)


def jpeg_response(file: FieldFile) -> FileResponse:
    try:
        return FileResponse(file.open("rb"), content_type="image/jpeg", filename="bot.jpg")
    except (ValueError, FileNotFoundError):
        raise Http404 from None
