import socket
import ssl

import pytest

from tablebots.site import environment
from tests.fixtures.cast import make_user, pages
from tests.fixtures.certificates import make_certificate
from tests.fixtures.mail import MailServer, forgot, wait_for_mail

MAILBOX = "family@example.invalid"


@pytest.fixture
def use_mail(db, settings, monkeypatch):
    make_user("olive", email=MAILBOX)
    settings.MAIL_ENABLED, settings.SITE_URL = True, "https://bots.example.invalid"
    monkeypatch.setattr(socket, "getfqdn", lambda: "localhost")

    def use(url):
        for name, value in environment.mail_server(url).items():
            setattr(settings, name, value)

    return use


@pytest.fixture
def server(use_mail):
    with MailServer() as server:
        use_mail(f"smtp://club:hush@127.0.0.1:{server.port}")
        yield server


def told(who):
    """The answer's status, and whether it says that a link is on its way."""
    answer = forgot(who, follow=True)
    return answer.status_code, "a link is on its way" in answer.text, "could not be sent" in answer.text


@pytest.mark.parametrize("way_in", ["PLAIN", "LOGIN", "CRAM-MD5 LOGIN"])
@pytest.mark.parametrize("typed", ["zoë:£5", "zo%C3%AB:%C2%A35"])
def test_a_login_may_hold_any_letter(server, use_mail, way_in, typed):
    server.way_in = way_in
    use_mail(f"smtp://{typed}@127.0.0.1:{server.port}")
    forgot("olive")
    assert server.logins == [("zoë", "£5")]
    assert [message["To"] for message in server.messages] == [MAILBOX]


def test_over_tls_the_password_goes_only_to_a_server_that_is_trusted(use_mail, tmp_path, monkeypatch, caplog):
    certificate, tls = make_certificate(tmp_path, "localhost"), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    with MailServer(tls=tls) as server:
        use_mail(f"smtp+ssl://club:£5@localhost:{server.port}")
        forgot("olive")
        assert not server.logins
        assert "CERTIFICATE_VERIFY_FAILED" in caplog.text
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        forgot("olive")
        assert (server.logins, len(server.messages)) == ([("club", "£5")], 1)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("robots@example.org", ""),
        ("Robots, Year 5 <robots@example.org>", "Robots, Year 5"),
        ('"Robots, Year 5" <robots@example.org>', "Robots, Year 5"),
        ('St. Mary\'s (Juniors): "Bots" <robots@example.org>', 'St. Mary\'s (Juniors): "Bots"'),
        ("Écoles, Zoë<robots@example.org>", "Écoles, Zoë"),
    ],
)
def test_the_sender_is_taken_as_people_type_it(server, settings, typed, name):
    settings.DEFAULT_FROM_EMAIL = environment.mail_sender(typed)
    forgot("olive")
    [sender] = server.messages[0]["From"].addresses
    assert (sender.display_name, sender.addr_spec) == (name, "robots@example.org")


@pytest.mark.parametrize(
    ("command", "refusal", "sent"),
    [
        ("AUTH", "535 Use an app password", False),
        ("MAIL", "553 That sender is not yours", True),
        ("RCPT", f"550 No relaying to <{MAILBOX.upper()}>", True),
        ("DATA", "554 Looks like spam", True),
    ],
)
def test_a_refusal_is_logged_and_the_page_is_the_same_for_every_name(server, caplog, command, refusal, sent):
    server.refusals[command] = refusal
    assert told("olive") == told(MAILBOX) == told("nobody") == (200, sent, not sent)
    assert refusal[4:].partition("<")[0] in caplog.text
    assert MAILBOX not in caplog.text.lower()
    assert "hush" not in caplog.text


def test_everyone_is_told_that_the_mail_server_is_down(use_mail, caplog):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        use_mail(f"smtp://127.0.0.1:{closed.getsockname()[1]}")
        assert told("olive") == told("nobody") == (200, False, True)
    assert "ConnectionRefusedError" in caplog.text


def test_the_page_does_not_wait_for_the_mail_as_the_delay_would_tell(server):
    server.may_accept.clear()
    assert pages().post("/account/forgot/", {"who": "olive"}).status_code == 302
    assert not server.messages
    server.may_accept.set()
    wait_for_mail()
    assert len(server.messages) == 1
