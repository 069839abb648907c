"""Prepares the site, serves it, and stops everything on a signal."""

import gc
import logging
import signal
import sys
from contextlib import ExitStack, suppress

import django
from django.conf import settings
from django.core.checks import run_checks
from django.core.management import call_command
from django.db import connections
from django.urls import get_resolver

from tablebots import system
from tablebots.host.reach import declare
from tablebots.site import data_folder
from tablebots.site.serving import addresses, arrival
from tablebots.site.serving.entrances import Entrances
from tablebots.site.serving.errors import CannotRunError
from tablebots.site.serving.start_up import explained_failures
from tablebots.site.serving.web import Web

logger = logging.getLogger(__name__)

WATCH_SECONDS = 0.25
LOADING_GC_THRESHOLD = 50_000  # At the usual 700, a tenth of the start goes on searching what is loaded for cycles.


def run_site(*, host: str | None, port: int | None, workers: bool, open_browser: bool = False) -> None:
    stops = system.stop_signals()

    def stop(*_signal: object) -> None:
        for number in stops:
            signal.signal(number, signal.SIG_IGN)  # A second Ctrl-C must not cut the tidying short.
        raise KeyboardInterrupt

    for number in stops:
        signal.signal(number, stop)
    with suppress(KeyboardInterrupt), ExitStack() as running:
        if not arrival.take_folder(running, or_open=open_browser):
            return
        listener = addresses.listen(host, port, or_next=open_browser)
        reach = declare(listener, is_fixed=host is not None)
        _prepare()
        from tablebots.site.serving.supervisor import Supervisor  # It needs the models.

        supervisor = Supervisor()
        running.callback(supervisor.stop)
        if workers:
            data_folder.clear_messages(settings.DATA_DIR)
            supervisor.start_workers()
        supervisor.start_more_web(listener)
        web = Web(listener)
        running.callback(web.stop)
        if reach.has_switch:
            reach.listen_through(Entrances(web.server, reach.port).listen_on)
        announcer = addresses.Announcer(reach)
        arrival.lead_to(announcer.first_page, running, open_browser=open_browser)
        announcer.announce()
        while web.thread.is_alive():
            web.thread.join(WATCH_SECONDS)
            announcer.follow()
            supervisor.tend()
        raise CannotRunError("the web server has stopped. The lines above say why.")


def _prepare() -> None:
    usual = gc.get_threshold()
    gc.set_threshold(LOADING_GC_THRESHOLD)
    with explained_failures():
        if settings.DATABASES["default"]["ENGINE"].endswith("sqlite3"):
            # The REST framework imports this if it can, and with it 9 MB of psycopg.
            sys.modules.setdefault("django.contrib.postgres", None)  # type: ignore[arg-type]
        django.setup()
        call_command("prepare", verbosity=0)
    for warning in run_checks(tags=["quotas"]):
        logger.warning("%s %s", warning.msg, warning.hint)
    connections.close_all()
    get_resolver().url_patterns  # noqa: B018 - loads the views before the workers compete for the cores
    gc.set_threshold(*usual)
    gc.collect()  # The migrations' models, which the web server would otherwise freeze with all else.
    system.return_memory()
