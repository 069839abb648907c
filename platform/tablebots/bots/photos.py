"""The photo store. Files are written before the rows that name them, and deleted after."""

import uuid
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.http import FileResponse, Http404
from django.utils import timezone

from tablebots.bots.models import BotVersion

UPLOADS = "uploads"
COPIES = "copies"
# Longer than any request or job that has written a file and not yet committed its row.
STRAY_AGE = timedelta(minutes=30)


def store(folder: str, content: "File[Any]", suffix: str = "") -> str:
    return default_storage.save(f"{folder}/{uuid.uuid4().hex}{suffix}", content)


def discard(names: list[str]) -> None:
    """Delete these files once the transaction commits. `delete_strays` gets any that this misses."""

    def delete() -> None:
        for name in names:
            default_storage.delete(name)

    transaction.on_commit(delete, robust=True)


def discard_files_of(instance: BotVersion, **_signal: Any) -> None:
    discard(instance.file_names)


def delete_strays() -> None:
    """Delete the files that no version names, which a crash can leave behind."""
    named = {name for row in BotVersion.objects.values_list("upload", "photo", "marked_photo") for name in row}
    for folder in (UPLOADS, COPIES):
        with suppress(FileNotFoundError):
            for name in {f"{folder}/{file}" for file in default_storage.listdir(folder)[1]} - named:
                if timezone.now() - default_storage.get_modified_time(name) > STRAY_AGE:
                    default_storage.delete(name)


def photo_response(version: BotVersion, *, marked: bool) -> FileResponse:
    """The caller has checked that the viewer may see this version's photo."""
    file = version.marked_photo if marked else version.photo
    try:
        return FileResponse(file.open("rb"), content_type="image/jpeg", filename="bot.jpg")
    except (ValueError, FileNotFoundError):
        raise Http404 from None
