"""Prepares the site, serves it, and stops everything on a signal."""

import signal
import socket
import threading
import time

import django
import waitress
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import OperationalError, connections

from tablebots.site.cli.errors import BadInputError
from tablebots.site.serving import addresses, supervisor

WEB_THREADS = 8
# Above the site's own limits, so that it is the site that explains a refusal.
LARGEST_REQUEST_BYTES = 128 * 2**20


def run_site(*, host: str, port: int, workers: bool) -> None:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    children: list[supervisor.Child] = []
    try:
        listener = addresses.listen(host, port)
        _prepare()
        if workers:
            children = supervisor.start_children()
        _start_web(listener)
        addresses.announce(listener, settings.SITE_URL)
        while True:
            time.sleep(0.5)
            for child in children:
                child.revive()
    except KeyboardInterrupt:
        pass
    finally:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.SIG_IGN)
        supervisor.stop_children(children)


def _prepare() -> None:
    try:
        django.setup()
        call_command("prepare", verbosity=0)
    except OSError as error:
        raise BadInputError(f"can't use the data folder: {error}") from None
    except OperationalError as error:
        raise BadInputError(f"can't use the database: {str(error).splitlines()[0]}") from None
    connections.close_all()


def _start_web(listener: socket.socket) -> None:
    server = waitress.create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=WEB_THREADS,
        connection_limit=900,
        asyncore_use_poll=True,
        max_request_body_size=LARGEST_REQUEST_BYTES,
        ident="Tablebots",
    )
    threading.Thread(target=server.run, daemon=True).start()
