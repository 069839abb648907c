import pytest

from tablebots.bots.models import Bot
from tests.fixtures.cast import PASSWORD
from tests.fixtures.tabs import Tab, log_in, new_tablet, scan
from tests.leagues.classes.cast import make_class, who_is_on

pytestmark = pytest.mark.django_db
BOLT = {"name": "Bolt", "program": "attack"}


def test_switch_and_a_slips_code_work_in_a_tab_from_before_the_last_scan(owner):
    _league, [ada, ben, cy] = make_class(owner, ["Ada", "Ben", "Cy"])
    tablet = new_tablet()
    slip_page = Tab(tablet, "/slip/")
    scan(tablet, ada)
    adas_page = Tab(tablet, "/bots/")
    scan(tablet, ben)
    assert adas_page.send({"next": "/slip/"}, to="/account/logout/").url == "/slip/"
    assert who_is_on(tablet) is None
    scan(tablet, ben)
    slip_page.send({"code": cy.spaced_code})
    assert who_is_on(tablet) == "Cy"


@pytest.mark.parametrize(("url", "name"), [("/account/login/", "theo"), ("/account/register/", "newcomer")])
def test_log_in_and_join_work_in_a_tab_from_before_the_last_login(owner, teammate, url, name):
    tab = Tab(new_tablet(), url)
    log_in(tab.tablet, owner)
    tab.send({"username": name, "password": PASSWORD})
    assert who_is_on(tab.tablet) == name


def test_a_stale_tab_acts_for_its_own_player_and_never_for_the_next(owner, outsider):
    tablet = new_tablet()
    visitors = Tab(tablet, "/report/")
    log_in(tablet, owner)
    tab = Tab(tablet, "/bots/new/")
    log_in(tablet, outsider)
    for stale in tab, visitors:
        assert stale.send(BOLT, to="/bots/new/").status_code == 403
        assert stale.call("/api/v1/bots/", {"name": "Bolt"}).status_code == 403
    assert not Bot.objects.exists()
    log_in(tablet, owner)
    assert tab.send(BOLT).status_code == 302
    assert tab.call("/api/v1/bots/", {"name": "Bolt"}).status_code == 201
    assert owner.bots.count() == 2


@pytest.mark.parametrize("url", ["/account/login/", "/account/logout/", "/slip/", "/bots/new/"])
@pytest.mark.parametrize("forgery", ["no seal", "altered", "another browser's", "another site's page"])
def test_a_forged_form_does_nothing(owner, outsider, url, forgery):
    tab = Tab(new_tablet(owner), "/bots/new/")
    seal = {
        "no seal": "",
        "altered": tab.hidden["seal"].replace(":", "x:", 1),
        "another browser's": Tab(new_tablet(outsider), "/bots/new/").hidden["seal"],
        "another site's page": tab.hidden["seal"],
    }[forgery]
    origin = "http://example.invalid" if forgery == "another site's page" else "http://testserver"
    code = make_class(outsider)[1][0].code
    fields = {**BOLT, "username": "otto", "password": PASSWORD, "code": code, "seal": seal, "csrfmiddlewaretoken": ""}
    assert tab.send(fields, to=url, headers={"Origin": origin}).status_code == 403
    assert who_is_on(tab.tablet) == "olive"
    assert not Bot.objects.exists()


def test_a_message_for_the_last_person_leaves_with_them(owner):
    tab = Tab(new_tablet(owner), "/editor/")
    tab.call("/editor/save/", {"name": "Bolt", "program": {"card": "attack"}, "bot": None})
    assert "Saved as" not in tab.send(to="/account/logout/", follow=True).text
