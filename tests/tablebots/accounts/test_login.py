from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.test import RequestFactory

from tablebots.accounts.models import User
from tablebots.accounts.visitors import address
from tablebots.site.privacy.jobs import forget_wrong_logins
from tests.fixtures.cast import PASSWORD, api, pages, run_jobs

pytestmark = pytest.mark.django_db
SCHOOL, HOME = "192.0.2.1", "192.0.2.2"


def register(username, password=PASSWORD, **extra):
    return api().post("/api/v1/accounts/", {"username": username, "password": password}, **extra)


def log_in(username, password=PASSWORD, at=SCHOOL):
    return api().post("/api/v1/tokens/", {"username": username, "password": password}, REMOTE_ADDR=at)


@pytest.mark.parametrize(
    "typed", ["Zoë", " Robo  Kid ", "Ｆｕｌｌ", "zero\u200bwidth", "<b>x</b>", "机器人", "e\u0301"]
)
def test_a_name_logs_in_as_it_was_typed_and_in_any_case(typed):
    assert register(typed).status_code == 201
    assert log_in(typed).status_code == log_in(typed.upper()).status_code == 201


@pytest.mark.parametrize("twin", ["OLIVE", " olive ", "ｏｌｉｖｅ", "oli\u200bve"])
def test_a_name_that_looks_the_same_is_taken(owner, twin):
    assert register(twin).json()["code"] == "name-taken"


@pytest.mark.parametrize(
    ("username", "password", "code"),
    [("a", "short", "weak-password"), ("a", "password1", "weak-password"), ("\u200b", PASSWORD, "no-name"),
     ("a" * 61, PASSWORD, "name-too-long"), ("a\0", PASSWORD, "invalid"), ("a", "x" * 201, "invalid")],
)  # fmt: skip
def test_a_bad_registration_names_its_fault_and_makes_nothing(username, password, code):
    response = register(username, password)
    assert (response.status_code, response.json()["code"]) == (400, code)
    assert not User.objects.exists()


def test_registration_can_be_closed_while_logging_in_still_works(settings, owner):
    settings.REGISTRATION_OPEN = False
    assert register("newcomer").json()["code"] == "registration-closed"
    assert 'name="password"' not in pages().get("/account/register/").text
    assert pages().post("/account/register/", {"username": "newcomer", "password": PASSWORD}).status_code == 403
    assert list(User.objects.all()) == [owner]
    assert log_in("olive").status_code == 201


@pytest.mark.parametrize("path", ["/", "/account/login/", "/party/", "/rules/"])
@pytest.mark.parametrize("is_open", [True, False])
def test_pages_offer_to_join_only_while_registration_is_open(settings, path, is_open):
    settings.REGISTRATION_OPEN = is_open
    assert ("/account/register/" in pages().get(path).text) == is_open


def test_registrations_are_counted_by_address_and_a_taken_name_is_not(settings, owner):
    settings.QUOTAS = {"registrations": 2}
    answers = [register(name, REMOTE_ADDR=SCHOOL).status_code for name in ("olive", "a", "b", "c")]
    assert answers == [400, 201, 201, 429]
    assert register("c", REMOTE_ADDR=HOME).status_code == 201


def test_one_childs_typos_lock_out_neither_the_class_nor_that_child_at_home(owner, teammate):
    answers = [log_in(name, "wrong").status_code for name in ["olive", "OLIVE", " Olive", "ｏlive", "o\u200blive"] * 2]
    assert answers == [400] * 9 + [429]
    assert log_in("olive").json()["code"] == "locked-out"
    page = pages().post("/account/login/", {"username": "olive", "password": PASSWORD}, REMOTE_ADDR=SCHOOL)
    assert "Too many wrong passwords" in page.text
    assert log_in("theo").status_code == log_in("olive", at=HOME).status_code == 201


def test_a_lock_out_ends_by_itself(owner):
    for _guess in range(12):
        log_in("olive", "wrong")
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=10, seconds=1))
    assert log_in("olive").status_code == 201


def test_logging_in_clears_ones_own_count_and_nobody_elses(owner, teammate):
    for _guess in range(9):
        log_in("olive", "wrong")
        log_in("theo", "wrong")
    log_in("olive")
    assert (log_in("olive", "wrong").status_code, log_in("theo", "wrong").status_code) == (400, 429)


def test_a_mistyped_password_is_not_stored():
    pages().post("/account/login/", {"username": "olive", "password": "nearly-right"})
    log_in("theo", "nearly-right")
    assert AccessAttempt.objects.count() == 2
    assert "nearly-right" not in str(list(AccessAttempt.objects.values()))


def test_the_address_of_a_wrong_login_is_forgotten_once_it_no_longer_counts():
    log_in("old", "wrong")
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=11))
    AccessAttempt.objects.create(username="new", ip_address=HOME, failures_since_start=1)
    forget_wrong_logins.request()
    run_jobs()
    assert AccessAttempt.objects.get().username == "new"


def test_a_suspended_player_is_told_so_only_with_the_right_password(owner, teammate):
    User.objects.filter(pk=teammate.pk).update(is_active=False)
    assert log_in("olive", "wrong").json() == log_in("nobody").json() == log_in("theo", "wrong").json()
    assert {log_in("THEO").json()["code"] for _try in range(11)} == {"suspended"}
    assert "is suspended" in pages().post("/account/login/", {"username": "theo", "password": PASSWORD}).text
    for _guess in range(10):
        log_in("theo", "wrong")
    assert log_in("theo").json()["code"] == "locked-out"


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/bots/", "/bots/"), ("//example.invalid/", "/"), ("https://example.invalid/", "/"), ("/\\example.invalid", "/"),
     ("admin:index", "/"), ("/\n", "/"), ("/\t/example.invalid", "/")],
)  # fmt: skip
def test_logging_in_leads_only_to_this_site(owner, wanted, reached):
    form = {"username": "olive", "password": PASSWORD}
    assert pages().post("/account/login/", form, query_params={"next": wanted}).url == reached


@pytest.mark.parametrize(
    ("given", "counted"),
    [(SCHOOL, SCHOOL), ("2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"), (f"::ffff:{SCHOOL}", SCHOOL), ("", "")],
)
def test_a_block_of_ipv6_addresses_counts_as_one(given, counted):
    assert address(RequestFactory().get("/", REMOTE_ADDR=given)) == counted
