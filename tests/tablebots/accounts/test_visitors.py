from datetime import timedelta

import pytest
from django.db.models import F

from tablebots.accounts.models import User, Visitor
from tablebots.site.jobs import forget_expired
from tablebots.site.workshop.models import Draft
from tests.fixtures.cast import PASSWORD, pages, run_jobs

pytestmark = pytest.mark.django_db
QUESTION = "Was that you?"


def make(browser=None, program="attack"):
    browser = browser or pages()
    assert browser.post("/editor/try/", {"program": program}).status_code == 302
    return browser


def join(browser, path="/account/register/"):
    browser.post(path, {"username": "newcomer", "password": PASSWORD})
    return User.objects.named("newcomer")


def log_in(browser, user):
    browser.post("/account/login/", {"username": user.username, "password": PASSWORD})


def sees_cards(browser):
    return browser.get(f"/editor/?draft={Draft.objects.earliest('made_at').pk}").status_code == 200


def wait(**time):
    Visitor.objects.update(seen_at=F("seen_at") - timedelta(**time))


def test_looking_around_makes_no_visitor_and_no_session():
    browser = pages()
    browser.get("/editor/")
    assert not Visitor.objects.exists()
    assert not {"sessionid", "visitor"} & set(browser.cookies)


@pytest.mark.parametrize("door", ["/account/register/", "/account/register/?next=/join/", "/api/v1/accounts/"])
def test_joining_by_any_route_hands_over_what_this_visitor_made_and_nobody_elses(door):
    browser, _other = make(), make(program="rest")
    player = join(browser, door)
    assert [draft.program.to_text().strip() for draft in player.drafts.all()] == ["attack"]
    assert Visitor.objects.count() == 1
    assert QUESTION not in browser.get("/").text


def test_the_browser_is_told_whose_its_storage_is():
    browser = make()
    assert browser.cookies["visitor"].value == "here"
    player = join(browser)
    assert browser.cookies["visitor"].value == str(player.public_id)
    browser.post("/account/logout/")
    assert browser.cookies["visitor"].value == "gone"
    assert not sees_cards(browser)


@pytest.mark.parametrize(("answer", "kept"), [("me", True), ("not-me", False)])
def test_whoever_logs_in_is_asked_and_gets_nothing_until_they_say_yes(owner, answer, kept):
    browser = make()
    log_in(browser, owner)
    assert QUESTION in browser.get("/").text
    assert not sees_cards(browser)
    for _press in range(2):
        browser.post(f"/account/visitor/{answer}/")
    assert (sees_cards(browser), owner.drafts.exists()) == (kept, kept)
    assert QUESTION not in browser.get("/").text


def test_a_question_that_was_not_answered_is_not_put_to_the_next_player(owner, outsider):
    browser = make()
    log_in(browser, owner)
    log_in(browser, outsider)
    assert QUESTION not in browser.get("/").text
    browser.post("/account/visitor/me/")
    assert not outsider.drafts.exists()


def test_after_a_break_joining_hands_nothing_over_unasked_even_if_more_was_made():
    browser = make()
    wait(minutes=29)
    assert QUESTION not in browser.get("/").text
    wait(minutes=2)
    assert QUESTION in make(browser, "rest").get("/").text
    assert not join(browser).drafts.exists()
    assert QUESTION in browser.get("/").text


def test_a_visitor_who_comes_back_says_so_once():
    browser = make()
    wait(days=3)
    browser.post("/account/visitor/me/")
    assert QUESTION not in browser.get("/").text
    assert join(browser).drafts.exists()


def test_the_next_child_can_join_without_the_last_ones_things():
    browser = make()
    assert "comes with you" in browser.get("/account/register/").text
    answer = browser.post("/account/visitor/not-me/?next=/join/", {"joining": ""})
    assert answer.url == "/account/register/?next=/join/"
    assert not join(browser).drafts.exists()


def test_a_visitor_expires_with_all_that_they_made():
    browser = make()
    wait(days=15)
    assert not sees_cards(browser)
    forget_expired.request()
    run_jobs()
    assert not Visitor.objects.exists()
    assert not Draft.objects.exists()
    assert sees_cards(make(browser))


def test_one_address_can_begin_only_so_many_visitors(settings):
    settings.QUOTAS = {"new-visitors": 1}
    make(make(), "rest")
    assert pages().post("/editor/try/", {"program": "attack"}).status_code == 429
