"""A request that was already done gets the first answer again.

The first try claims a row, and leaves its answer there. A try that finds the claim waits for that answer. The view
runs outside any transaction of ours, because it may store a photo or count a wrong guess. So if its process
dies between the two commits, a later try is done again.

The answer is encrypted under a key made from the fingerprint, so a token in it can't be read from a backup. Under
`/api/`, only a request with an `Idempotency-Key` gets a receipt.
"""

import hashlib
import json
import logging
import time
import zlib
from collections.abc import Callable
from datetime import timedelta

from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.db import DatabaseError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from nacl.secret import SecretBox

from tablebots.accounts.models import User
from tablebots.kit.answers import Done
from tablebots.site.errors import explain
from tablebots.site.sending import seals
from tablebots.site.sending.models import Receipt

LIFE = timedelta(days=7)
MOST_KEPT = 500  # For each player, and for all visitors together.
PATIENCE_SECONDS = 20  # A second try holds one of the server's few threads while it waits.
PAUSE_SECONDS = 0.1
ABANDONED_AFTER = timedelta(minutes=2)  # No request takes so long, so its process has died.
NOT_CONTENT = {"csrfmiddlewaretoken", seals.FIELD, seals.LABEL_FIELD}

logger = logging.getLogger(__name__)


def fingerprint(request: HttpRequest, *, person: str, serial: str) -> str:
    """The same for every try at one request. It is never stored, as it opens the answer."""
    content: object
    if request.method == "POST" and request.content_type in seals.FORM_TYPES:
        # Not the bytes: a browser parts the fields with a new boundary each time.
        fields = sorted(field for field in request.POST.lists() if field[0] not in NOT_CONTENT)
        files = []
        for name, uploads in sorted(request.FILES.lists()):
            for upload in uploads:
                digest = hashlib.sha256()
                for chunk in upload.chunks():
                    digest.update(chunk)
                upload.seek(0)
                files.append((name, digest.hexdigest()))
        content = fields, files
    else:
        content = hashlib.sha256(request.body).hexdigest()
    return json.dumps([person, serial, request.method, request.get_full_path(), content])


def receipt_id(fingerprint: str) -> str:
    return salted_hmac("receipt-id", fingerprint, algorithm="sha256").hexdigest()


def once(request: HttpRequest, do: Callable[[], HttpResponse], *, fingerprint: str, user: User | None) -> HttpResponse:
    """Call `do`, unless a request with this fingerprint has been done. One that was refused is tried afresh."""
    box = SecretBox(salted_hmac("receipt-key", fingerprint, algorithm="sha256").digest())
    id, give_up_at = receipt_id(fingerprint), time.monotonic() + PATIENCE_SECONDS
    while True:
        receipt, is_first = Receipt.objects.get_or_create(pk=id, defaults={"user": user})
        if is_first:
            return _first_try(request, do, receipt, box)
        if receipt.answer is not None:
            return _unpacked(request, box.decrypt(bytes(receipt.answer)))
        if receipt.made_at < timezone.now() - ABANDONED_AFTER:
            Receipt.objects.filter(pk=id, made_at=receipt.made_at, answer=None).delete()
        elif time.monotonic() > give_up_at:
            message = _("The site is still busy with your first try. Wait a moment, and try again.")
            return explain(request, message, code="still-working", status=409)
        else:
            time.sleep(PAUSE_SECONDS)


def is_done(id: str) -> bool:
    return Receipt.objects.filter(pk=id, answer__isnull=False).exists()


def forget_old_receipts() -> None:
    Receipt.objects.filter(made_at__lt=timezone.now() - LIFE).delete()


def _first_try(request: HttpRequest, do: Callable[[], HttpResponse], receipt: Receipt, box: SecretBox) -> HttpResponse:
    earlier = len(_messages(request))
    response = do()  # Django has turned any exception into a response by now.
    said = _messages(request)[earlier:]
    try:
        if _worked(request, response, said):
            with transaction.atomic():
                Receipt.objects.filter(pk=receipt.pk).update(answer=bytes(box.encrypt(_packed(response, said))))
                held = Receipt.objects.filter(user=receipt.user).order_by("-made_at").values("pk")
                Receipt.objects.filter(pk__in=held[MOST_KEPT:]).delete()
        else:
            receipt.delete()
    except DatabaseError as error:
        logger.warning("A receipt could not be settled: %s", error)  # The sender must still hear what was done.
    return response


def _worked(request: HttpRequest, response: HttpResponse, said: list[Message]) -> bool:
    if response.status_code >= 400 or response.streaming or any(note.level >= messages.ERROR for note in said):
        return False
    if request.session.modified:
        return False  # The answer is no use without its new cookie.
    is_page = response.status_code == 200 and response.get("Content-Type", "").startswith("text/html")
    return not is_page or isinstance(response, Done) or "HX-Redirect" in response


def _messages(request: HttpRequest) -> list[Message]:
    """Those that wait for the next page. They are not used up."""
    storage = messages.get_messages(request)
    assert not isinstance(storage, list)
    if storage.used:
        return []
    waiting = list(storage)
    for note in waiting:
        note.message = str(note.message)  # Django words a lazy message as it stores it, unless it was read first.
    storage.used = False
    return waiting


def _packed(response: HttpResponse, said: list[Message]) -> bytes:
    head = [response.status_code, dict(response.headers), [(note.level, note.message) for note in said]]
    return zlib.compress(json.dumps(head).encode() + b"\n" + response.content)


def _unpacked(request: HttpRequest, packed: bytes) -> HttpResponse:
    head, body = zlib.decompress(packed).split(b"\n", 1)
    status, headers, said = json.loads(head)
    waiting = [note.message for note in _messages(request)]
    for level, words in said:
        if words not in waiting:
            messages.add_message(request, level, words)
    if status == 302:
        return HttpResponseRedirect(headers["Location"])
    return HttpResponse(body, status=status, headers=headers)
