"""Sending mail, so that neither the answer to a request nor its delay shows whether there was any to send."""

import logging
import re
import smtplib
import threading
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends import smtp
from django.core.mail.backends.base import BaseEmailBackend
from django.utils.translation import gettext as _

from tablebots.kit.refusals import Refusal

logger = logging.getLogger(__name__)

THREAD_NAME = "mail"
_GO_ON, _LOGGED_IN = 334, 235  # SMTP's replies.


def post(write: Callable[[], list[EmailMessage]]) -> None:
    """Log in to the mail server, or refuse. Only then `write` the messages, if any, and send them in the background."""
    server = get_connection()
    try:
        server.open()
    except (OSError, ValueError) as error:  # smtplib's errors are among these.
        _log(error)
        _hang_up(server)
        raise Refusal(_("The mail could not be sent. Try again later."), code="mail-failed", status=503) from None
    messages: list[EmailMessage] = []
    try:
        messages = write()
    finally:
        threading.Thread(target=_deliver, args=(server, messages), name=THREAD_NAME, daemon=True).start()


def _deliver(server: BaseEmailBackend, messages: list[EmailMessage]) -> None:
    for message in messages:
        try:
            server.send_messages([message])
        except (OSError, ValueError) as error:
            _log(error, private=message.recipients())
    _hang_up(server)


def _hang_up(server: BaseEmailBackend) -> None:
    with suppress(OSError):
        server.close()


def _log(error: Exception, private: list[str] | None = None) -> None:
    """With the server's own words, but for players' addresses, which it tends to quote."""
    words = " ".join(str(error).split())
    for address in private or []:
        words = re.sub(rf"{re.escape(address.rpartition('@')[0])}@[\w.-]+", "(the recipient)", words, flags=re.I)
    logger.error("Mail could not be sent: %s: %s", type(error).__name__, words)


class _AnyLogin(smtplib.SMTP):
    def login(self, user: str, password: str, *, initial_response_ok: bool = True) -> tuple[int, bytes]:
        """smtplib can send only ASCII, where RFC 4616 asks for UTF-8."""
        if (user + password).isascii():
            return super().login(user, password, initial_response_ok=initial_response_ok)
        self.ehlo_or_helo_if_needed()
        offered = self.esmtp_features.get("auth", "").upper().split()
        if "PLAIN" in offered:
            way, answers = "PLAIN", [f"\0{user}\0{password}"]
        elif "LOGIN" in offered:
            way, answers = "LOGIN", [user, password]
        else:
            raise smtplib.SMTPNotSupportedError("This name or password needs AUTH PLAIN or LOGIN, which isn't offered.")
        code, reply = self.docmd("AUTH", way)
        while code == _GO_ON and answers:
            code, reply = self.docmd(b64encode(answers.pop(0).encode(errors="surrogateescape")).decode())
        if code != _LOGGED_IN:
            raise smtplib.SMTPAuthenticationError(code, reply)
        return code, reply


class _AnyLoginSSL(_AnyLogin, smtplib.SMTP_SSL):
    pass


class Backend(smtp.EmailBackend):
    @property
    def connection_class(self) -> Any:
        return _AnyLoginSSL if self.use_ssl else _AnyLogin
