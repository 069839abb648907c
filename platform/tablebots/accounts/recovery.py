"""Getting back in without the password: a link that works once, by e-mail or from the staff."""

import hashlib
from contextlib import suppress
from uuid import UUID

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import EmailMessage
from django.db.models import Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from robots.languages import closest
from tablebots.accounts import mail, quotas
from tablebots.accounts.models import User
from tablebots.accounts.services import LONGEST_USERNAME, tidy_username
from tablebots.kit.names import name_key
from tablebots.kit.refusals import Refusal
from tablebots.kit.sharing import link_to_mail

MOST_ACCOUNTS_PER_MAIL = 10  # A family can share one address.


def reset_path(*, user: User) -> str:
    """It works for three days, until it is used or the player logs in. The caller may act for this player."""
    if user.is_pupil:
        raise Refusal(_("A class account has no password. Its teacher can print a new slip."), code="class-account")
    if not user.is_active:
        raise Refusal(_("This account is suspended."), code="suspended", status=409)
    return reverse("accounts:reset", args=[user.public_id, default_token_generator.make_token(user)])


def holder_of_link(*, public_id: UUID, key: str) -> User:
    user = User.objects.filter(public_id=public_id, is_active=True, is_pupil=False).first()
    if user is None or not default_token_generator.check_token(user, key):
        raise Refusal(_("This link has been used, or is too old. Ask for a new one."), code="stale-link", status=404)
    return user


def mail_reset_links(*, who: str, address: str) -> None:
    """`who` is a player name or an e-mail address. The caller learns nothing about whether it is known."""
    if not settings.MAIL_ENABLED:
        raise Refusal(_("This site sends no e-mail."), code="no-mail", status=409)
    quotas.RESET_REQUESTS.spend(address)
    mail.post(lambda: _reset_mails(who))


def _reset_mails(who: str) -> list[EmailMessage]:
    key = name_key(tidy_username(who, longest=2 * LONGEST_USERNAME))
    players = User.objects.filter(Q(username_key=key) | Q(email__iexact=who), is_active=True, is_pupil=False)
    by_mailbox: dict[str, list[User]] = {}
    for player in players.exclude(email="").order_by("pk")[:MOST_ACCOUNTS_PER_MAIL]:
        by_mailbox.setdefault(player.email.lower(), []).append(player)
    if not by_mailbox:
        quotas.RESET_MAILS.record("mail:nobody")  # The same write as below, so that it takes as long.
    messages = []
    for mailbox, holders in by_mailbox.items():
        with suppress(Refusal):  # Saying so would tell a stranger that the address is known.
            quotas.RESET_MAILS.spend(f"mail:{hashlib.sha256(mailbox.encode()).hexdigest()}")
            messages.append(_reset_mail(holders))
    return messages


def _reset_mail(players: list[User]) -> EmailMessage:
    links = [(player.username, link_to_mail(reset_path(user=player)).url) for player in players]
    # Where none of them has chosen a language, it is that of the page, as they most likely asked for this themselves.
    chosen = next(filter(None, (closest(player.language) for player in players)), translation.get_language())
    with translation.override(chosen):
        body = render_to_string("accounts/reset_mail.txt", {"links": links})
        return EmailMessage(_("Choose a new Tablebots password"), body, to=[players[0].email])
