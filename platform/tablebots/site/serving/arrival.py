"""Starting a site that may be running already, and leading its host to it."""

import threading
import time
import webbrowser
from contextlib import ExitStack

from django.conf import settings
from django.db import connection

from tablebots import system
from tablebots.site import folder_lock
from tablebots.site.serving.errors import CannotRunError
from tablebots.site.serving.start_up import explained_failures

STARTING_SECONDS = 120  # How long a second double click waits for the first one's site.


def take_folder(running: ExitStack, *, or_open: bool) -> bool:
    """Hold the data folder until `running` ends. False if a site has it, and the browser was sent there instead."""
    give_up_at, has_said = time.monotonic() + STARTING_SECONDS, False
    while not _try_folder(running):
        page = folder_lock.address_of_holder(settings.DATA_DIR)
        if page and or_open:
            print(f"Tablebots is running already, at {page}", flush=True)
            if system.has_desktop():
                webbrowser.open(page)
            return False
        if page:
            raise CannotRunError(f"the site in {settings.DATA_DIR} is running already, at {page}")
        if not or_open or time.monotonic() > give_up_at:
            raise CannotRunError(
                f"{settings.DATA_DIR} is in use: a site there is starting, stopping or being restored."
            )
        if not has_said:
            print("Tablebots is starting or stopping in another window. Waiting for it.", flush=True)
            has_said = True
    return True


def lead_to(page: str, running: ExitStack, *, open_browser: bool) -> None:
    """Stopping takes seconds. A start during those waits for the folder, and isn't sent to a site that has gone."""
    running.callback(folder_lock.leave_address, settings.DATA_DIR, "")
    folder_lock.leave_address(settings.DATA_DIR, page)
    if open_browser and system.has_desktop():
        threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()  # Some wait until it is closed.


def _try_folder(running: ExitStack) -> bool:
    with explained_failures():
        try:
            # Several may serve one PostgreSQL database, and share the folder for its photos.
            running.enter_context(folder_lock.held(settings.DATA_DIR, shared=connection.vendor == "postgresql"))
        except folder_lock.InUseError:
            return False
        except OSError as error:
            raise CannotRunError(f"can't use the data folder: {error}") from None
    return True
