import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from tablebots.site.operations.backups import BackupError
from tablebots.site.operations.backups.writing import SCRATCH, back_up, dated_name


class Command(BaseCommand):
    help = "Write the database, the photos and the secret key to one zip file. The site may keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="A file, a folder for a dated file, or - for standard output.")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if str(file) == "-":
            with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=SCRATCH) as scratch:
                self._back_up(draft := Path(scratch, "backup.zip"))
                with draft.open("rb") as written:
                    shutil.copyfileobj(written, sys.stdout.buffer)
            return
        if file.is_dir():
            file /= dated_name()
        photos = self._back_up(file)
        self.stdout.write(f"Wrote {file}, with {photos} photos. It holds private data: keep it safe.")

    def _back_up(self, file: Path) -> int:
        try:
            photos, lost = back_up(file)
        except BackupError as error:
            raise CommandError(str(error)) from None
        except OSError as error:
            raise CommandError(f"Can't write {file}: {error.strerror or error}.") from None
        for name in lost:
            self.stderr.write(f"The photo store has lost {name}, so the backup lacks it too.")
        return photos
