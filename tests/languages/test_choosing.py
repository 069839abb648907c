"""Who is answered in which language."""

import io
import json
import re
import threading
import zipfile
from datetime import UTC, date, datetime

import pytest
from django.db import OperationalError
from django.template import engines
from django.utils import translation

from leagues import services
from leagues.classes.services import add_pupils
from robots import languages
from tablebots.accounts import mail
from tablebots.accounts.models import User
from tests.fixtures.cast import PASSWORD, api, make_user, pages
from tests.fixtures.tabs import Tab, log_in, new_tablet, scan
from tests.needs import ROOT

pytestmark = pytest.mark.django_db
SWITCH = "/account/language/"


def lang(response):
    [code] = re.findall(r'<html lang="(.*?)"', response.text)
    assert response["Content-Language"] == code
    return code


def said(code, english):
    translated = languages.language(code).gettext(english)
    assert translated != english or code == languages.SOURCE
    return translated


def switch(tablet, code, at="/privacy/"):
    return Tab(tablet, at).send({"language": code}, to=SWITCH, follow=True)


def log_out(tablet):
    return Tab(tablet, "/privacy/").send(to="/account/logout/", follow=True)


@pytest.fixture
def league(owner):
    return services.found_league(founder=owner, name="5B", visibility="private", language="de")


@pytest.fixture
def slips(league, owner):
    return add_pupils(league=league, organiser=owner, names=["Ada", "Ben"])


@pytest.mark.parametrize(
    ("accepted", "code"),
    [
        ("de-AT", "de"),
        ("es-419,es;q=0.9", "es"),
        ("fr-CA", "fr"),
        ("en-US,de;q=0.9", "en-gb"),
        ("ja,fr;q=0.5,de;q=0.8", "de"),
        ("de;q=0,ja", "en-gb"),
        ("*", "en-gb"),
        ("?!", "en-gb"),
    ],
)
def test_at_first_it_is_the_browsers_language(accepted, code):
    page = pages().get("/privacy/", headers={"Accept-Language": accepted})
    assert lang(page) == code
    assert "Accept-Language" in page["Vary"]
    offered = dict(re.findall(r'lang="([\w-]+)"[^<>]*>\s*([^<>]+?)\s*</button>', page.text))
    assert tuple(offered) == tuple(languages.codes())
    assert offered.items() >= {"en-gb": "English", "de": "Deutsch", "es": "Español", "fr": "Français"}.items()
    assert translation.get_language() == "en-gb"


@pytest.mark.parametrize("at", ["/privacy/?page=2", "/account/login/?next=%2Fbots%2F", "/nowhere/"])
def test_a_visitor_switches_and_stays_on_the_page(at):
    page = switch(new_tablet(), "fr", at)
    assert (lang(page), page.wsgi_request.get_full_path()) == ("fr", at)


def test_the_switch_outranks_the_address_that_it_was_pressed_on_and_never_leaves_the_site():
    assert lang(switch(tablet := new_tablet(), "fr", "/privacy/?language=de")) == "fr"
    assert Tab(tablet, "/privacy/").send({"language": "de", "next": "//elsewhere.example/"}, to=SWITCH).url == "/"


def test_an_unknown_language_is_refused_and_one_that_has_gone_is_passed_over(owner):
    assert "Choose one of these languages: en-gb, de, es, fr." in switch(new_tablet(), "xx").text
    User.objects.update(language="xx")
    assert lang(pages(owner).get("/privacy/?language=yy", headers={"Accept-Language": "es"})) == "es"


def test_a_choice_follows_the_account_and_leaves_the_tablet_with_it(owner, teammate):
    tablet = new_tablet(owner)
    assert lang(switch(tablet, "es")) == "es"
    assert lang(log_in(new_tablet(), owner)) == "es"
    assert lang(log_out(tablet)) == "en-gb"
    assert lang(log_in(tablet, teammate)) == "en-gb"
    export = zipfile.ZipFile(io.BytesIO(b"".join(pages(owner).get("/account/data.zip").streaming_content)))
    [data] = [name for name in export.namelist() if name.endswith(".json")]
    assert json.loads(export.read(data))["account"]["language"] == "es"


def test_a_visitors_choice_is_kept_by_a_new_account_but_only_lent_to_an_old_one(owner):
    switch(tablet := new_tablet(), "fr")
    assert lang(log_in(tablet, owner)) == "fr"
    assert lang(log_out(tablet)) == "en-gb"
    switch(tablet, "de")
    Tab(tablet, "/account/register/").send({"username": "nina", "password": PASSWORD})
    assert dict(User.objects.values_list("username", "language")) == {"olive": "", "nina": "de"}


def test_a_stale_tab_switches_for_whoever_is_here_and_as_often_as_it_is_pressed(owner, teammate):
    tab = Tab(tablet := new_tablet(owner), "/privacy/")
    log_out(tablet)
    log_in(tablet, teammate)
    for code in ("de", "fr", "de"):
        assert lang(tab.send({"language": code}, to=SWITCH, follow=True)) == code
    assert dict(User.objects.values_list("username", "language")) == {"olive": "", "theo": "de"}


def test_pupils_follow_their_class_and_one_childs_choice_is_not_the_nexts(league, slips):
    ada, ben = slips
    switch(tablet := new_tablet(), "es")
    page = scan(tablet, ada)
    assert lang(page) == "de"
    greeting = said("de", "You are signed in as %(name)s. Tap Switch when it is someone else's turn.")
    assert [str(each) for each in page.context["messages"]] == [greeting % {"name": "Ada"}]
    assert lang(switch(tablet, "fr")) == "fr"
    assert lang(scan(tablet, ben)) == "de"
    assert lang(scan(tablet, ada)) == "fr"
    assert lang(log_out(tablet)) == "de"

    switch(tablet, "es")
    assert tablet.cookies["language"]["max-age"] == 30 * 60
    scan(tablet, ada)
    switch(tablet, "de")
    services.change_league(league=league, language="es")
    assert lang(tablet.get("/privacy/")) == "es"


def test_a_classs_tablet_is_its_browsers_again_once_the_teacher_has_used_it(slips, owner):
    scan(tablet := new_tablet(), slips[0])
    log_out(tablet)
    assert lang(log_in(tablet, owner)) == "en-gb"
    assert lang(log_out(tablet)) == "en-gb"


def test_the_projector_and_what_is_printed_for_a_class_follow_it_and_not_the_teacher(league, slips, owner):
    teacher, root = pages(owner), f"/leagues/{league.slug}"
    for path in ("projector/", "class/example/", "class/lessons/moving/worksheet/"):
        assert lang(teacher.get(f"{root}/{path}")) == "de"
        page = teacher.get(f"{root}/{path}?language=fr")
        assert lang(page) == "fr"
        assert 'href="?language=es"' in page.text
    for path in ("class/take-home/", "class/slips/"):
        page = teacher.get(f"{root}/{path}")
        assert lang(page) == "en-gb"
        assert re.search(r'class="[^"]*(sheet|take-home)" lang="de"', page.text)
    assert page.text.count(said("de", "Keep this slip to yourself.")) == 2


def test_a_new_league_is_offered_its_founders_language_and_the_api_changes_it(league, owner):
    form = pages(owner).get("/leagues/new/", headers={"Accept-Language": "fr"})
    assert '<option value="fr" selected>Français' in form.text
    path = f"/api/v1/leagues/{league.slug}/"
    assert [api(owner).patch(path, {"language": code}).json()["language"] for code in ("es-MX", "")] == ["es", ""]
    assert api(owner).patch(path, {"language": "xx"}).json()["code"] == "unknown-language"


def test_the_api_goes_by_accept_language_alone(owner):
    User.objects.update(language="fr")
    for client in api(owner), pages(owner):
        client.cookies["language"] = "es"
        assert client.get("/api/v1/leagues/none/").json() == {"detail": "Not found.", "code": "not-found"}
        german = client.get("/api/v1/leagues/none/", headers={"Accept-Language": "de-CH"})
        assert german.json() == {"detail": said("de", "Not found."), "code": "not-found"}
        assert "Accept-Language" in german["Vary"]


def test_a_piece_of_a_page_is_in_that_pages_language(owner):
    User.objects.update(language="fr")
    assert lang(pages(owner).get("/privacy/", headers={"Accept-Language": "de", "HX-Request": "true"})) == "de"
    assert lang(pages(owner).get("/privacy/", headers={"Accept-Language": "de"})) == "fr"


def test_an_error_page_is_worded_though_the_database_is_down(owner, monkeypatch):
    def fail(_request):
        raise OperationalError("unable to open database file")

    monkeypatch.setattr("django.contrib.auth.get_user", fail)
    (browser := pages(owner)).raise_request_exception = False
    page = browser.get("/privacy/", headers={"Accept-Language": "de"})
    assert page.status_code >= 500
    assert lang(page) == "de"
    assert 'href="?language=fr"' in page.text


@pytest.mark.parametrize(("own", "code"), [("fr", "fr"), ("", "de")])
def test_mail_is_in_its_recipients_language(own, code, settings, mailoutbox):
    settings.MAIL_ENABLED, settings.SITE_URL = True, "http://testserver"
    make_user("nina", email="nina@example.invalid", language=own)
    pages().post("/account/forgot/", {"who": "nina"}, headers={"Accept-Language": "de"})
    for thread in threading.enumerate():
        if thread.name == mail.THREAD_NAME:
            thread.join()
    assert [sent.subject for sent in mailoutbox] == [said(code, "Choose a new Tablebots password")]


def test_djangos_own_errors_speak_as_to_a_child():
    fields = {"username": "nina", "password": "abc"}
    page = pages().post("/account/register/", fields, headers={"Accept-Language": "fr"})
    assert page.context["form"].errors
    assert not re.search(r"(?i)\b(vous|votre)\b", page.text)


def test_the_stored_score_pad_is_in_the_language_of_the_page_that_asked_for_it():
    workers = {}
    for code in ("de", "fr"):
        switch(tablet := new_tablet(), code)
        address = re.search(r'"worker": "(.*?)"', tablet.get("/party/pad/").text)[1]
        kept = json.loads(re.match(r"const KEPT = (.*);", pages().get(address).text)[1])  # With no cookie.
        assert lang(pages().get(kept["pad"])) == code
        workers[address] = kept["version"]
    assert len(set(workers.values())) == 2


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en-gb", "1234.5|12.5%|12%|3 March 2026|Tue 3 Mar, 14:05|1st 2nd 3rd 11th 21st"),
        ("de", "1234.5|12,5 %|12 %|3. März 2026|Di., 3. März, 14:05|1. 2. 3. 11. 21."),
        ("es", "1234.5|12,5 %|12 %|3 de marzo de 2026|mar, 3 mar, 14:05|1.º 2.º 3.º 11.º 21.º"),
        ("fr", "1234.5|12,5 %|12 %|3 mars 2026|mar. 3 mars, 14:05|1er 2e 3e 11e 21e"),
    ],
)
def test_what_people_read_follows_the_language_and_a_bare_number_does_not(code, expected):
    template = engines["django"].from_string(
        '{{ 1234.5 }}|{{ 0.125|percent }}|{{ 0.12|whole_percent }}|{{ day|date:"j F Y" }}|{{ now|date:"D j M, H:i" }}|'
        "{% for place in places %}{{ place|ordinal }} {% endfor %}"
    )
    facts = {"day": date(2026, 3, 3), "now": datetime(2026, 3, 3, 14, 5, tzinfo=UTC), "places": [1, 2, 3, 11, 21]}
    with translation.override(code):
        assert " ".join(template.render(facts).split()) == expected


def test_every_day_is_written_in_a_way_that_other_languages_have():
    from tablebots.kit.formats import DAYS

    files = [file for folder in ("platform", "leagues") for file in (ROOT / folder).rglob("*.html")]
    patterns = {found for file in files for found in re.findall(r"""\|date:["']([^"',]*)""", file.read_text("utf-8"))}
    assert "j M Y" in patterns
    assert patterns - {"c", "Y-m-d"} <= set(DAYS)


def test_a_redirect_keeps_the_language_that_the_address_asked_for(seeded):
    for path in "/simulator/?bot=dodger&bot=duelist&", "/account/?":
        page = pages().get(f"{path}language=fr", follow=True)
        assert (len(page.redirect_chain), lang(page)) == (1, "fr")
        assert "language" not in pages().get(path)["Location"]
