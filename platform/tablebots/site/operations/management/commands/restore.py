import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from tablebots.site import environment
from tablebots.site.operations.backups import BackupError
from tablebots.site.operations.backups.restoring import restore


class Command(BaseCommand):
    help = "Fill this site from a backup, whichever database and photo store made it. Stop the site first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="The backup, or - for standard input.")
        parser.add_argument("--replace", action="store_true", help="Throw away the accounts that this site has.")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            with tempfile.TemporaryFile(dir=settings.DATA_DIR) if str(file) == "-" else file.open("rb") as backup:
                if str(file) == "-":
                    shutil.copyfileobj(sys.stdin.buffer, backup)  # A zip file is read from its end.
                photos = restore(backup, replace=replace)
        except BackupError as error:
            raise CommandError(str(error)) from None
        except OSError as error:
            raise CommandError(f"Can't restore {file}: {error.strerror or error}.") from None
        self.stdout.write(f"Restored the site, with {photos} photos.")
        if environment.text("TABLEBOTS_SECRET_KEY"):
            self.stdout.write("TABLEBOTS_SECRET_KEY overrides the backup's key. If they differ, logins and slips end.")
