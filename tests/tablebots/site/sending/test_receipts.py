import re
import threading
from concurrent.futures import ThreadPoolExecutor
from copy import copy, deepcopy

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from tablebots.accounts.models import Token, User
from tablebots.bots import services
from tablebots.bots.models import Bot
from tablebots.site.operations.models import Report
from tablebots.site.sending import receipts
from tablebots.site.sending.jobs import forget_sent_forms
from tablebots.site.sending.models import Receipt
from tests.fixtures.cast import PASSWORD, api, pages, run_jobs
from tests.fixtures.photos import bare_table, jpeg
from tests.fixtures.tabs import Tab, log_in, new_tablet
from tests.leagues.cast import later

pytestmark = pytest.mark.django_db
BOLT = {"name": "Bolt", "program": "attack"}
SAVE = {"name": "Bolt", "program": {"card": "attack"}, "bot": None}


def secret_on(page):
    return re.search(r'id="secret".*?>(.*?)<', page.text, re.DOTALL)[1]


def test_the_editors_save_makes_one_bot_and_says_so_though_the_first_answer_was_lost(owner):
    tab = Tab(new_tablet(owner), "/editor/")
    cookies = deepcopy(tab.tablet.cookies)
    first = tab.call("/editor/save/", SAVE).json()
    tab.tablet.cookies = cookies
    assert tab.call("/editor/save/", SAVE).json() == first
    tab.call("/editor/save/", SAVE)
    assert Bot.objects.count() == 1
    assert tab.tablet.get(first["url"]).text.count("Saved as version 1") == 1


def test_a_script_can_name_its_try_so_that_it_outlasts_a_reload(owner):
    tablet = new_tablet(owner)
    for key in "first", "first", "second":
        Tab(tablet, "/editor/").call("/editor/save/", SAVE, headers={"Idempotency-Key": key})
    assert Bot.objects.count() == 2


def test_the_same_photo_makes_one_bot_and_another_photo_makes_another(owner, photo_store):
    tab, photo = Tab(new_tablet(owner), "/bots/new/"), jpeg(bare_table())
    urls = [tab.send({"photo": SimpleUploadedFile("a.jpg", each)}).url for each in (photo, photo, photo + b"\0")]
    assert urls[0] == urls[1] != urls[2]
    assert sorted(file.read_bytes() for file in photo_store.rglob("uploads/*")) == [photo, photo + b"\0"]


def test_a_form_that_is_opened_anew_or_changed_is_done_anew(owner):
    tablet = new_tablet(owner)
    tab = Tab(tablet, "/bots/new/")
    tab.send(BOLT)
    tab.send({**BOLT, "program": "rest"})
    Tab(tablet, "/bots/new/").send(BOLT)
    assert Bot.objects.count() == 3


def test_a_reload_of_the_token_page_shows_the_same_token_which_is_stored_nowhere(owner):
    tab = Tab(new_tablet(owner), "/account/tokens/")
    first, second = (secret_on(tab.send({"name": "Laptop"})) for _try in range(2))
    assert first == second
    assert Token.objects.count() == 1
    answer = bytes(Receipt.objects.get().answer)
    assert first.encode() not in answer
    with pytest.raises(receipts.zlib.error):
        receipts.zlib.decompress(answer)


def test_the_next_person_cannot_have_the_token_by_reloading(owner, outsider):
    tab = Tab(new_tablet(owner), "/account/tokens/")
    secret = secret_on(tab.send({"name": "Laptop"}))
    tab.send(to="/account/logout/")
    assert secret not in tab.send({"name": "Laptop"}, follow=True).text
    log_in(tab.tablet, outsider)
    assert secret not in tab.send({"name": "Laptop"}, follow=True).text
    assert not outsider.tokens.exists()


@pytest.mark.parametrize(
    ("url", "fields", "quota"),
    [("/bots/new/", BOLT, "bots"), ("/party/groups/new/", {"name": "Us"}, "party-groups")],
    ids=["on the form", "on the next page"],
)
def test_a_try_that_was_refused_can_be_made_again(owner, settings, url, fields, quota):
    tab = Tab(new_tablet(owner), "/bots/new/")
    settings.QUOTAS = {quota: 0}
    assert 'class="notice error"' in tab.send(fields, to=url, follow=True).text
    settings.QUOTAS = {}
    page = tab.send(fields, to=url, follow=True)
    assert page.redirect_chain[0][0] != "http://testserver/bots/new/"


def test_a_visitors_report_is_made_once():
    tab = Tab(new_tablet(), "/report/")
    tab.send({"name": "Rude"})
    tab.send({"name": "Rude"})
    assert Report.objects.count() == 1


def test_joining_again_after_a_lost_answer_lets_in_only_the_one_who_joined():
    form = {"username": "Newcomer", "password": PASSWORD}
    assert [pages().post("/account/register/", form).status_code for _try in range(2)] == [302, 302]
    assert "has that name" in pages().post("/account/register/", {**form, "password": "another-guess"}).text
    with later(hours=1):
        assert "has that name" in pages().post("/account/register/", form).text
    assert User.objects.count() == 1


def test_a_program_can_ask_for_the_same_with_a_key(owner, outsider):
    own, other = api(owner), api(outsider)
    tries = [(own, "a"), (own, "a"), (own, "b"), (other, "a"), (own, ""), (own, "")]
    answers = [
        client.post("/api/v1/bots/", {"name": "Bolt"}, headers={"Idempotency-Key": key}) for client, key in tries
    ]
    assert {answer.status_code for answer in answers} == {201}
    assert answers[0].json() == answers[1].json()
    assert Bot.objects.count() == 5
    owner.tokens.all().delete()
    assert own.post("/api/v1/bots/", {"name": "Bolt"}, headers={"Idempotency-Key": "a"}).status_code == 401


def test_a_try_that_arrives_during_the_first_waits_for_its_answer(transactional_db, owner, monkeypatch):
    tab, is_waiting = Tab(new_tablet(owner), "/bots/new/"), threading.Event()
    create, sleep = services.create_bot_from_program, receipts.time.sleep
    monkeypatch.setattr(receipts.time, "sleep", lambda seconds: is_waiting.set() or sleep(seconds))
    monkeypatch.setattr(services, "create_bot_from_program", lambda **given: is_waiting.wait(60) and create(**given))

    def send(_try):
        twin = copy(tab)
        twin.tablet = new_tablet()
        twin.tablet.cookies = deepcopy(tab.tablet.cookies)
        try:
            return twin.send(BOLT).url
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(send, range(3))) == {Bot.objects.get().versions.get().get_absolute_url()}


def test_a_try_whose_process_died_holds_up_the_next_only_for_a_while(owner, monkeypatch):
    tab = Tab(new_tablet(owner), "/bots/new/")
    tab.send(BOLT)
    Bot.objects.all().delete()
    Receipt.objects.update(answer=None)
    monkeypatch.setattr(receipts, "PATIENCE_SECONDS", 0)
    assert "still busy" in tab.send(BOLT).text
    with later(minutes=3):
        assert tab.send(BOLT).status_code == 302
    assert Bot.objects.count() == 1


def test_receipts_are_bounded_for_each_player_and_expire(owner, outsider, monkeypatch):
    monkeypatch.setattr(receipts, "MOST_KEPT", 2)
    for user in owner, outsider, None:
        tab = Tab(new_tablet(user), "/report/")
        for name in "abc":
            tab.send({"name": name})
    assert Receipt.objects.count() == 6
    with later(days=8):
        forget_sent_forms.request()
        run_jobs()
    assert not Receipt.objects.exists()
