"""Making one request as one role, saying what came of it, and undoing it."""

import html
import io
import json
import re
import zipfile
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction

from tests.fixtures.cast import api, pages
from tests.fixtures.photos import bare_table, jpeg
from tests.safety.world import SEATED_COOKIE

# Reading a page, or being refused, may be counted or remembered in these.
BOOKKEEPING = {
    "accounts.Usage",
    "axes.AccessAttempt",
    "sessions.Session",
    "sending.Receipt",
    "sending.KeptForm",
    "sending.KeptFile",
    "tournaments.Visit",
}
WRITE = re.compile(r'(INSERT|UPDATE|DELETE)[A-Z ]* "(\w+)"')


@dataclass(frozen=True)
class Visit:
    status: int
    headers: dict
    body: str
    changed: bool
    writes: frozenset  # Such as ("DELETE", "leagues_entry"), whether or not a row was hit.

    @property
    def is_page(self):
        return self.headers.get("Content-Type", "").startswith("text/html")

    @property
    def answer(self):
        if self.status == 401 or self.headers.get("Location", "").startswith("/account/login/?next="):
            return "login"
        if self.status >= 400:
            return str(self.status)
        return "form" if self.is_page and any(sign in self.body for sign in FAULT_SIGNS) else "yes"

    @property
    def everything(self):
        """All that the visitor got, however it was escaped or spaced."""
        return squeezed(html.unescape(f"{self.headers} {self.body}"))


FAULT_SIGNS = (
    '<p class="notice error" role="alert">',
    '<p class="fault">',
    "data-refusal",
    "This game can&#x27;t be shown",
)


def squeezed(text):
    return "".join(text.replace("\\n", "").split())


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Visitors:
    """A client for each role: with a token for the API, and with a session for the pages."""

    def __init__(self, world):
        self.apis = {role: api(user) for role, user in world.users.items()}
        self.apis["owner"].cookies.load(SEATED_COOKIE)
        self.browsers = {role: pages(user) for role, user in world.users.items()}
        for client in self.apis.values():
            client.get("/api/v1/account/")  # A token's first use is noted.
        self.before = contents()

    def visit(self, role, method, url, body):
        is_api = url.startswith("/api/")
        client = (self.apis if is_api else self.browsers)[role]
        body = with_photo(body)
        client.raise_request_exception = False
        cookies, statements = deepcopy(client.cookies), []

        def note(execute, sql, *rest):
            statements.append(sql)
            return execute(sql, *rest)

        with undone():
            with connection.execute_wrapper(note):
                response = getattr(client, method.lower())(url, *[body] * (method != "GET"))
                content = b"".join(response.streaming_content) if response.streaming else response.content
            writes = frozenset(found.groups() for sql in statements if (found := WRITE.match(sql)))
            changed = bool(writes) and contents() != self.before
        client.cookies = cookies
        if response.get("Content-Type") == "application/zip":
            archive = zipfile.ZipFile(io.BytesIO(content))
            content = b"".join(map(archive.read, archive.namelist()))
        return Visit(response.status_code, dict(response.headers), content.decode(errors="replace"), changed, writes)


def with_photo(body):
    if "file" in body:
        return {**body, "file": SimpleUploadedFile("file.json", json.dumps(body["file"]).encode())}
    return {**body, "photo": SimpleUploadedFile("photo.jpg", jpeg(bare_table()))} if "photo" in body else body


def contents():
    tables = [model._meta for model in apps.get_models(include_auto_created=True)]
    with connection.cursor() as cursor:
        found = {}
        for table in tables:
            if table.label not in BOOKKEEPING:
                cursor.execute(f'SELECT * FROM "{table.db_table}" ORDER BY 1, 2')
                found[table.label] = cursor.fetchall()
    return found
