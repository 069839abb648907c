import re
from datetime import datetime, timedelta
from unittest import mock

import pytest
from django.contrib.auth.tokens import default_token_generator

from tablebots.accounts.models import User
from tablebots.accounts.recovery import reset_path
from tablebots.kit.refusals import Refusal
from tests.fixtures.cast import PASSWORD, api, make_user, pages
from tests.fixtures.mail import forgot

NEW = "orange-brass-kettle"
TWICE = {"new_password": NEW, "again": NEW}
MAILBOX = "family@example.invalid"


@pytest.fixture
def mail(db, settings, mailoutbox):
    settings.MAIL_ENABLED, settings.SITE_URL = True, "https://bots.example.invalid"
    return mailoutbox


def logs_in(password, name="olive"):
    return api().post("/api/v1/tokens/", {"username": name, "password": password}).status_code == 201


def test_changing_the_password_ends_every_other_session_token_and_link(owner):
    here, elsewhere, script = pages(owner), pages(owner), api(owner)
    link = reset_path(user=owner)
    assert pages().get(link).status_code == 200
    assert here.post("/account/password/", {"password": PASSWORD, **TWICE}).status_code == 302
    assert (here.get("/account/").status_code, elsewhere.get("/account/").status_code) == (200, 302)
    assert (script.get("/api/v1/account/").status_code, pages().get(link).status_code) == (401, 404)
    assert (logs_in(PASSWORD), logs_in(NEW)) == (False, True)


def test_changing_the_password_through_the_api_swaps_the_token(owner):
    client = api(owner)
    token = client.put("/api/v1/account/password/", {"password": PASSWORD, "new_password": NEW}).json()["token"]
    assert client.get("/api/v1/account/").status_code == 401
    assert api().get("/api/v1/account/", HTTP_AUTHORIZATION=f"Token {token}").status_code == 200


@pytest.mark.parametrize(
    ("slip", "message"),
    [({"password": "wrong"}, "not your password"), ({"again": "other"}, "differ"),
     ({"new_password": "short", "again": "short"}, "too short")],
)  # fmt: skip
def test_a_faulty_change_keeps_the_old_password_and_the_session(owner, slip, message):
    client = pages(owner)
    assert message in client.post("/account/password/", {"password": PASSWORD, **TWICE, **slip}).text
    assert client.get("/account/").status_code == 200
    assert logs_in(PASSWORD)


def test_a_stranger_at_an_open_session_gets_ten_guesses_and_right_answers_cost_none(owner):
    client = api(owner)
    tries = [PASSWORD] * 11 + ["wrong"] * 10 + [PASSWORD]
    answers = [client.put("/api/v1/account/email/", {"email": "", "password": typed}).status_code for typed in tries]
    assert answers == [200] * 11 + [400] * 10 + [429]


def test_a_reset_link_works_once_and_lifts_a_lock_out(owner):
    script, link, client = api(owner), reset_path(user=owner), pages()
    for _guess in range(10):
        logs_in("wrong")
    assert client.post(link, TWICE).status_code == 302
    assert client.get("/account/").status_code == 200
    assert script.get("/api/v1/account/").status_code == 401
    assert pages().post(link, {"new_password": PASSWORD, "again": PASSWORD}).status_code == 404
    assert logs_in(NEW)


def test_a_reset_link_opens_one_account_for_three_days(owner, teammate):
    link = reset_path(user=owner)
    assert pages().get(link.replace(str(owner.public_id), str(teammate.public_id))).status_code == 404
    for hours, status in (71, 200), (73, 404):
        then = datetime.now() + timedelta(hours=hours)  # noqa: DTZ005 - as Django's own clock for links
        with mock.patch.object(default_token_generator, "_now", return_value=then):
            assert pages().get(link).status_code == status


@pytest.mark.parametrize("fields", [{"is_pupil": True}, {"is_active": False}])
def test_pupils_and_suspended_players_get_no_link(mail, fields):
    player = make_user("olive", email=MAILBOX)
    link = reset_path(user=player)
    User.objects.update(**fields)
    assert pages().get(link).status_code == 404
    with pytest.raises(Refusal):
        reset_path(user=User.objects.get())
    forgot("olive")
    assert not mail


def test_the_mailed_link_points_at_the_site_whatever_host_was_asked(mail):
    pages().post("/account/register/", {"username": "olive", "password": PASSWORD, "email": MAILBOX})
    forgot("OLIVE", HTTP_HOST="elsewhere.invalid")
    [message] = mail
    assert message.to == [MAILBOX]
    pages().post(re.search(r"^https://bots\.example\.invalid(\S+)$", message.body, re.MULTILINE)[1], TWICE)
    assert logs_in(NEW)


def test_a_family_that_shares_an_address_gets_one_mail_with_a_link_each(mail):
    for name in "O'Live", "theo":
        make_user(name, email=MAILBOX)
    forgot(MAILBOX.upper())
    [message] = mail
    assert message.body.count("/account/reset/") == 2
    assert "O'Live" in message.body


def test_asking_tells_nothing_and_cannot_flood_a_mailbox(mail, teammate):
    make_user("olive", email=MAILBOX)
    answers = [forgot(who, follow=True) for who in ["nobody", "theo", "x@example.invalid", *["olive"] * 7]]
    assert all("a link is on its way" in answer.text for answer in answers)
    assert len(mail) == 5


def test_an_address_is_set_and_removed_with_the_password(mail, owner):
    client = pages(owner)
    for email, password, kept in (MAILBOX, "wrong", ""), (MAILBOX, PASSWORD, MAILBOX), ("", PASSWORD, ""):
        client.post("/account/email/", {"email": email, "password": password})
        assert User.objects.get().email == kept


def test_a_site_without_mail_asks_for_no_address_and_keeps_none(owner):
    assert 'name="email"' not in pages().get("/account/register/").text
    assert "whoever runs this site" in pages().get("/account/forgot/").text
    api().post("/api/v1/accounts/", {"username": "theo", "password": PASSWORD, "email": MAILBOX})
    assert api(owner).put("/api/v1/account/email/", {"email": MAILBOX, "password": PASSWORD}).status_code == 409
    assert list(User.objects.values_list("email", flat=True)) == ["", ""]


@pytest.mark.parametrize(
    ("fields", "links"),
    [({}, {"password", "email", "tokens", "data.zip", "delete"}), ({"is_pupil": True}, {"data.zip"}),
     ({"is_staff": True}, {"password", "email", "tokens", "data.zip", "delete", "admin"})],
)  # fmt: skip
def test_the_account_page_offers_what_the_account_may_do(mail, fields, links):
    page = pages(make_user("olive", **fields)).get("/account/").text
    assert set(re.findall(r'href="/(?:account/|(?=admin))([\w.]+)', page)) == {"robot", *links}


@pytest.mark.parametrize(
    ("name", "password", "is_refused"),
    [("RoboRabbit", "RoboRabbit", True), ("Robo Rabbit", "robo-rabbit!", True), ("olive", "Olive2026", True),
     ("olive", "oliveolive", True), ("ＴｉｎＷｈｉｓｔｌｅｒ", "tinwhistle", True), ("Дракончик", "ДРАКОНЧИК1", True),
     ("olive", "olive-tin-whistle", False), ("an", "banana-van", False), ("SilverRocket", "clever-stork", False),
     ("...", "!?!?-!?!?", False)],
)  # fmt: skip
def test_a_password_may_not_be_the_name_with_a_little_trimming(db, name, password, is_refused):
    answer = api().post("/api/v1/accounts/", {"username": name, "password": password})
    assert ("like your name" in answer.text, answer.status_code) == (is_refused, 400 if is_refused else 201)


def test_every_page_for_a_new_password_can_show_it_and_refuses_the_name(owner):
    new = {"new_password": "olive-olive", "again": "olive-olive", "password": PASSWORD}
    for client, url, form in [
        (pages(), "/account/register/", {"username": "RoboRabbit", "password": "RoboRabbit"}),
        (pages(owner), "/account/password/", new),
        (pages(), reset_path(user=User.objects.get()), new),
    ]:
        page = client.post(url, form).text
        assert "like your name" in page
        assert page.count("data-show=") == page.count('autocomplete="new-password"') > 0
    assert "like your name" in api(owner).put("/api/v1/account/password/", new).text
