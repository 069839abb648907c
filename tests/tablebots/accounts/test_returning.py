import html
import re
from urllib.parse import unquote

import pytest

from leagues.classes.services import sign_everyone_out
from tests.fixtures.cast import PASSWORD, make_version, markup, pages
from tests.fixtures.tabs import Tab, log_in, new_tablet, path_of, scan
from tests.leagues.classes.cast import make_class

pytestmark = pytest.mark.django_db


def link(page, words):
    return html.unescape(re.search(rf'href="([^"]*)"[^>]*>{words}<', markup(page))[1])


@pytest.mark.parametrize(
    "links",
    [["Log in"], ["Join"], ["Join", "Log in"], ["Log in", "Join"], ["Log in", "Make an account"],
     ["Log in", "I have a login slip", "Log in with a password"], ["Log in", "I forgot my password", "Log in"]],
)  # fmt: skip
def test_join_and_log_in_return_to_the_page_that_they_came_from(owner, links):
    tablet = new_tablet()
    url = start = "/rules/?a=1&b=%26"
    for words in links:
        url = link(tablet.get(url), words)
    name = "newcomer" if "register" in url else "olive"
    assert Tab(tablet, url).send({"username": name, "password": PASSWORD}).url == start


@pytest.mark.parametrize("wanted", ["http://testserver//example.invalid/", "/account/logout/", "/account/login/"])
def test_logging_in_leads_neither_away_nor_out_again(owner, wanted):
    form = {"username": "olive", "password": PASSWORD}
    assert pages().post("/account/login/", form, query_params={"next": wanted}).url == "/"


@pytest.mark.parametrize("page", ["a list", "a version", "the class"])
def test_after_everyone_is_signed_out_a_reload_asks_for_a_slip_and_leads_back(owner, page):
    league, [ada, _ben] = make_class(owner)
    version = make_version(ada.membership.user)
    url = {"a list": "/bots/", "a version": version.get_absolute_url(), "the class": league.get_absolute_url()}[page]
    tablet = new_tablet()
    scan(tablet, ada)
    sign_everyone_out(league=league)
    for _reload in range(2):
        assert unquote(tablet.get(url).url) == f"/slip/?next={url}"
    assert path_of(scan(tablet, ada, tablet.get(url).url)) == url


def test_the_next_pupil_is_not_led_to_the_last_ones_page(owner):
    league, [ada, ben] = make_class(owner)
    tablet, url = new_tablet(), make_version(ada.membership.user).get_absolute_url()
    scan(tablet, ada)
    sign_everyone_out(league=league)
    assert path_of(scan(tablet, ben, tablet.get(url).url)) == "/"
    assert tablet.get(url).status_code == 404


def test_a_tablet_asks_for_a_password_again_once_one_was_used_on_it(owner):
    tablet = new_tablet()
    scan(tablet, make_class(owner)[1][0])
    log_in(tablet, owner)
    Tab(tablet, "/bots/").send(to="/account/logout/")
    assert tablet.get("/bots/").url == "/account/login/?next=/bots/"
