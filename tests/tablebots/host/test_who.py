"""Who can use the host's page of a site on a laptop."""

import io
import zipfile

import pytest

from tablebots.accounts.models import User
from tablebots.host import access, reach, services
from tablebots.kit.refusals import Refusal
from tests.fixtures.cast import PASSWORD, make_user
from tests.fixtures.tabs import Tab, new_tablet
from tests.safety.test_access import routes
from tests.tablebots.host.laptop import WIFI, at_the_laptop, make_host

pytestmark = pytest.mark.django_db

NEWCOMER = {"username": "newcomer", "password": PASSWORD}
REQUESTS = [
    ("get", "/host/", None),
    ("get", "/host/tablets/", None),
    ("post", "/host/", NEWCOMER),
    ("post", "/host/switch/", {"let_in": "yes"}),
    ("post", "/host/address/", {"address": WIFI.number}),
    ("post", "/host/backup/", {"password": PASSWORD}),
]


def refusals(client, laptop, requests=REQUESTS, **options):
    """The answers to every request, none of which may do anything."""
    staff = User.objects.filter(is_staff=True).count()
    answers = [getattr(client, method)(url, body, **options) for method, url, body in requests]
    assert (laptop.listening, User.objects.filter(is_staff=True).count()) == ([], staff)
    return {answer.get("Location", "").partition("?")[0] or answer.status_code for answer in answers}


def test_every_route_is_tried_here():
    ours = {f"/{route}" for route, _view in routes() if route.startswith("host/")}
    assert ours == {"/host/open/", *(url for _method, url, _body in REQUESTS)}


@pytest.mark.parametrize("has_staff", [False, True])
@pytest.mark.parametrize(
    "sender",
    [
        pytest.param({"REMOTE_ADDR": "192.168.1.20"}, id="a tablet"),
        pytest.param({"REMOTE_ADDR": "192.168.1.20", "HTTP_X_FORWARDED_FOR": "127.0.0.1"}, id="a tablet that lies"),
        pytest.param({"HTTP_HOST": "rebound.example:8000"}, id="a name that was pointed at this computer"),
        pytest.param({"HTTP_HOST": "localhost.rebound.example"}, id="a name that looks local"),
    ],
)
def test_the_page_does_not_exist_from_elsewhere_even_with_the_key_and_a_login(laptop, sender, has_staff):
    client = at_the_laptop(make_host() if has_staff else None)
    assert refusals(client, laptop, [*REQUESTS, ("get", access.path_with_key(), None)], **sender) == {404}
    assert "/host/" not in client.get("/privacy/", **sender).text


@pytest.mark.parametrize("has_staff", [False, True])
def test_a_visitor_through_a_proxy_on_this_computer_lacks_the_key(laptop, has_staff):
    client = at_the_laptop(make_host() if has_staff else None, with_key=False)
    for guess in ("", "0" * 32, "é"):
        assert "host-8000" not in client.get("/host/open/", {"key": guess}).cookies
        client.cookies["host-8000"] = guess
        assert refusals(client, laptop) == {403}
    assert "/host/" not in client.get("/privacy/").text


@pytest.mark.parametrize("hosting", ["SITE_URL", "TRUSTED_PROXY", "postgresql", "another web server"])
def test_a_hosted_site_has_no_page_and_forgets_the_switch(laptop, settings, monkeypatch, hosting):
    client = at_the_laptop(make_host())
    laptop.reach.switch(lets_in=True)
    if hosting.isupper():
        setattr(settings, hosting, {"SITE_URL": "https://bots.example", "TRUSTED_PROXY": "127.0.0.1"}[hosting])
    monkeypatch.setattr(reach.connection, "vendor", "sqlite" if hosting.isupper() else "postgresql")
    assert not laptop.start().lets_in
    if hosting == "another web server":
        monkeypatch.undo()
        reach.current.cache_clear()
    assert refusals(client, laptop) == {404}


def test_another_sites_form_does_nothing_even_from_another_port_of_this_computer(laptop):
    browser = new_tablet()
    browser.defaults["HTTP_HOST"] = "127.0.0.1:8000"
    tab = Tab(browser, access.path_with_key())
    assert tab.url == "/host/"
    posts = [(method, url, body | tab.hidden) for method, url, body in REQUESTS if body]
    for origin in ("https://elsewhere.example", "http://127.0.0.1:3000", "null"):
        assert refusals(browser, laptop, posts, HTTP_ORIGIN=origin) == {403}
    assert refusals(browser, laptop, [request for request in REQUESTS if request[2]]) == {403}


def test_a_pupil_at_the_laptop_is_turned_away_and_so_is_everyone_once_there_is_staff(laptop, owner):
    pupil = at_the_laptop(make_user("pip", is_pupil=True))
    assert refusals(pupil, laptop) == {403}
    assert "/host/" not in pupil.get("/privacy/").text
    assert at_the_laptop(owner).get("/host/").status_code == 200
    make_host()
    assert refusals(at_the_laptop(owner), laptop) == refusals(pupil, laptop) == {403}
    assert refusals(at_the_laptop(), laptop) == {"/account/login/"}


def test_the_first_staff_account_is_made_once_though_registration_is_closed(laptop, settings, rf):
    settings.REGISTRATION_OPEN = False
    client = at_the_laptop()
    assert "too short" in client.post("/host/", {**NEWCOMER, "password": "tin"}).text
    assert "You are staff now" in client.post("/host/", NEWCOMER, follow=True).text
    assert client.get("/admin/").status_code == 200
    assert "has a staff account already" in client.post("/host/", {**NEWCOMER, "username": "second"}).text
    with pytest.raises(Refusal, match="already"):
        services.make_first_staff(request=rf.post("/"), username="third", password=PASSWORD)
    assert list(User.objects.values_list("username", "is_superuser")) == [("newcomer", True)]


def test_an_account_that_exists_becomes_staff_by_its_password(laptop, owner):
    client = at_the_laptop()
    make_user("pip", is_pupil=True)
    assert "match" in client.post("/host/", {"username": "olive", "password": "a-wrong-guess"}).text
    assert "Your teacher" in client.post("/host/", {"username": "pip", "password": PASSWORD}).text
    client.post("/host/", {"username": "Olive", "password": PASSWORD})
    assert list(User.objects.filter(is_staff=True, is_superuser=True)) == [owner]


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_backup_needs_a_superusers_password_and_leaves_no_file(laptop, tmp_path):
    def ask(user, password):
        return at_the_laptop(user).post("/host/backup/", {"password": password})

    assert ask(None, "").status_code == 403
    assert ask(make_user("sam", is_staff=True), PASSWORD).status_code == 403
    host = make_host()
    assert "not your password" in ask(host, "a-wrong-guess").text
    answer = ask(host, PASSWORD)
    assert answer["Content-Disposition"].startswith('attachment; filename="tablebots-')
    assert b"hana" in zipfile.ZipFile(io.BytesIO(answer.getvalue())).read("tables/accounts_user.jsonl")
    assert list(tmp_path.iterdir()) == []
