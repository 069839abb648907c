import html
import re

import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile

from leagues.classes.services import sign_everyone_out
from tablebots.bots.models import Bot, BotVersion
from tablebots.site.sending.jobs import forget_sent_forms
from tablebots.site.sending.models import KeptForm
from tablebots.site.workshop.models import Consultation
from tests.fixtures.cast import PASSWORD, make_version, pages, run_jobs
from tests.fixtures.photos import bare_table, jpeg
from tests.fixtures.tabs import Tab, log_in, new_tablet, path_of, scan
from tests.leagues.cast import later
from tests.leagues.classes.cast import make_class
from tests.tablebots.site.privacy.test_export import download

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("photo_store")]
WAITING = "/account/waiting/"
BOLT = {"name": "Bolt", "program": "attack"}


def photo():
    return {"name": "Snap", "photo": SimpleUploadedFile("table.jpg", jpeg(bare_table()))}


def tab_after_the_session(user, url="/bots/new/"):
    tab = Tab(new_tablet(user), url)
    Session.objects.all().delete()
    return tab


def press(tab, words, **options):
    [action, *_later] = re.findall(rf'<form[^>]*action="([^"]*)"(?:(?!</form>).)*{words}', tab.page.text, re.DOTALL)
    if words != "Send it now":
        del tab.hidden["kept_form"]
    return tab.send(to=html.unescape(action), **options)


def files_in(store):
    return list(store.glob("kept/*"))


@pytest.mark.parametrize("cookies_are_lost", [False, True])
def test_a_photo_comes_back_whole_after_logging_in(
    owner, photo_store, django_capture_on_commit_callbacks, cookies_are_lost
):
    tab = tab_after_the_session(owner)
    if cookies_are_lost:
        tab.tablet.cookies.clear()
    login = tab.send({**photo(), "seal_label": "Read my cards"}).url
    assert "nothing will be lost" in tab.tablet.get(login).text
    page = log_in(tab.tablet, owner, login)
    assert all(words in page.text for words in ("Read my cards", "table.jpg", "Snap"))
    assert not Bot.objects.exists()
    waiting = Tab(tab.tablet, WAITING)
    with django_capture_on_commit_callbacks(execute=True):
        answers = {press(waiting, "Send it now").url for _try in range(2)}
    version = BotVersion.objects.get()
    assert answers == {version.get_absolute_url()}
    assert (version.bot.name, version.upload.read()) == ("Snap", jpeg(bare_table()))
    assert not KeptForm.objects.exists()
    assert not files_in(photo_store)


def test_a_form_with_a_mistake_comes_back_on_its_own_page_as_typed(owner):
    tab = tab_after_the_session(owner)
    log_in(tab.tablet, owner, tab.send({"name": "Zoë & <b>", "program": "atack\r\n\0"}).url)
    page = press(Tab(tab.tablet, WAITING), "Send it now")
    assert (page.context["form"].data["name"], page.context["form"].data["program"]) == ("Zoë & <b>", "atack\r\n\0")


def test_a_refusal_is_shown_on_the_page_that_held_the_form(owner):
    bot = make_version(owner).bot
    tab = tab_after_the_session(owner, bot.get_absolute_url())
    log_in(tab.tablet, owner, tab.send({"name": ""}, to=f"{tab.url}rename/").url)
    page = press(Tab(tab.tablet, WAITING), "Send it now", follow=True)
    assert (path_of(page), "Type a name." in page.text) == (tab.url, True)


def test_the_coach_is_asked_after_logging_in_though_htmx_sent_the_form(owner):
    version = make_version(owner)
    tab = tab_after_the_session(owner, version.get_absolute_url())
    answer = tab.send({"league": ""}, to=f"/coach/{version.pk}/", headers={"HX-Request": "true"})
    log_in(tab.tablet, owner, answer["HX-Redirect"])
    assert press(Tab(tab.tablet, WAITING), "Send it now").url == f"{tab.url}#coach"
    assert Consultation.objects.count() == 1


def test_the_next_pupil_gets_nothing_and_the_sender_gets_it_with_any_scan(owner):
    league, [ada, ben] = make_class(owner)
    tablet = new_tablet()
    scan(tablet, ada)
    tab = Tab(tablet, "/bots/new/")
    sign_everyone_out(league=league)
    door = tab.send(photo()).url
    assert door.startswith("/slip/")
    assert path_of(scan(tablet, ben, door)) == "/"
    form = KeptForm.objects.get()
    assert Tab(tablet, "/bots/new/").send({"kept_form": form.pk}).status_code == 404
    assert Tab(tablet, "/bots/new/").send(to=f"{WAITING}{form.pk}/throw-away/").url == "/"
    assert path_of(scan(new_tablet(), ada)) != WAITING
    assert path_of(scan(tablet, ada)) == WAITING
    press(Tab(tablet, WAITING), "Send it now")
    assert Bot.objects.get().owner.name == "Ada"


def test_a_form_that_was_done_before_the_session_ended_is_not_kept(owner):
    tab = Tab(new_tablet(owner), "/bots/new/")
    tab.send(BOLT)
    Session.objects.all().delete()
    assert "was done before" in tab.send(BOLT, follow=True).text
    assert not KeptForm.objects.exists()


@pytest.mark.parametrize("old_tab_is_first", [False, True])
def test_a_kept_form_and_its_old_tab_make_one_bot_between_them(owner, old_tab_is_first):
    tab = tab_after_the_session(owner)
    tab.send(BOLT)
    log_in(tab.tablet, owner, tab.send(BOLT).url)
    assert KeptForm.objects.count() == 1
    waiting = Tab(tab.tablet, WAITING)
    if old_tab_is_first:
        tab.send(BOLT)
        assert "sent already" in press(waiting, "Send it now").text
    else:
        assert press(waiting, "Send it now").url == tab.send(BOLT).url
    assert Bot.objects.count() == 1


def test_throwing_a_form_away_leads_back_to_its_page(owner):
    tab = tab_after_the_session(owner)
    log_in(tab.tablet, owner, tab.send(BOLT).url)
    assert press(Tab(tab.tablet, WAITING), "Throw it away").url == "/bots/new/"
    assert not KeptForm.objects.exists()


def test_a_password_is_not_kept_and_logging_in_leads_back_to_its_form(owner):
    tab = tab_after_the_session(owner, "/account/delete/")
    assert path_of(log_in(tab.tablet, owner, tab.send({"password": PASSWORD}).url)) == "/account/delete/"
    assert not KeptForm.objects.exists()


def test_only_the_newest_few_are_kept_and_not_for_long(owner, photo_store, django_capture_on_commit_callbacks):
    tab = tab_after_the_session(owner)
    with django_capture_on_commit_callbacks(execute=True):
        for name in "abcde":
            tab.send({**photo(), "name": name})
    assert [form["fields"]["name"] for form in download(owner)[1]["kept_forms"]] == [["c"], ["d"], ["e"]]
    assert len(files_in(photo_store)) == 3
    with later(minutes=61), django_capture_on_commit_callbacks(execute=True):
        assert path_of(log_in(tab.tablet, owner)) == "/"
        forget_sent_forms.request()
        run_jobs()
    assert not KeptForm.objects.exists()
    assert not files_in(photo_store)


def test_deleting_the_account_deletes_what_was_kept(owner, photo_store, django_capture_on_commit_callbacks):
    tab = tab_after_the_session(owner)
    tab.send(photo())
    assert files_in(photo_store)
    with django_capture_on_commit_callbacks(execute=True):
        pages(owner).post("/account/delete/", {"password": PASSWORD})
    assert not files_in(photo_store)
    assert tab.send(photo()).url == "/account/login/?next=/bots/new/"


def test_a_visitors_form_leads_back_to_its_page_and_never_to_a_bare_405(owner):
    tab = Tab(new_tablet(), "/report/")
    assert tab.send(to="/party/groups/new/").url == "/account/login/?next=/report/"
    page = pages(owner).get("/party/groups/new/")
    assert (page.status_code, page["Allow"], "Go back" in page.text) == (405, "POST", True)
