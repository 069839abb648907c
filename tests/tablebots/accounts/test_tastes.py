import hashlib

import pytest

from leagues.services import close_season
from tablebots.accounts.models import User
from tablebots.bots.services import change_look
from tablebots.kit.looks import look_form
from tablebots.kit.portraits import CHOICES, face, own_look, portrait_svg
from tests.fixtures.cast import PASSWORD, api, make_user, make_version, pages, run_jobs
from tests.leagues.cast import enter, make_league

pytestmark = pytest.mark.django_db

LOOK = "413210"
FORM = dict(zip(CHOICES, LOOK, strict=True))


def tastes(client):
    return client.get("/api/v1/account/tastes/").json()


def test_a_robot_that_nobody_has_dressed_keeps_the_face_that_it_had_in_the_first_release():
    faces = "".join(portrait_svg(f"Bolt {n}") for n in range(200))
    assert hashlib.sha256(faces.encode()).hexdigest()[:16] == "60183917672500a7"


def test_the_form_offers_every_part_by_name_even_for_a_bot_that_is_named_after_a_guard():
    parts = look_form(own_look("warden", ""))["parts"]
    assert [len(part["options"]) for part in parts] == [len(options) for options in CHOICES.values()]


def test_a_player_dresses_a_bot_and_can_go_back_to_its_first_face(owner):
    bot, client = make_version(owner).bot, pages(owner)
    assert face(LOOK) in client.post(f"/bots/{bot.pk}/look/", FORM, follow=True).text
    assert api(owner).put(f"/api/v1/bots/{bot.pk}/look/", {"look": ""}).json()["look"] == ""
    assert portrait_svg(bot.name) in client.get(bot.get_absolute_url()).text


@pytest.mark.parametrize("look", ["warden", "999999", "41321", "4132100", "４13210", "<svg>"])
def test_a_look_that_does_not_exist_is_refused(owner, look):
    bot = make_version(owner).bot
    assert api(owner).put(f"/api/v1/bots/{bot.pk}/look/", {"look": look}).json()["code"] == "bad-look"
    assert api(owner).patch("/api/v1/account/tastes/", {"look": look}).json()["code"] == "bad-look"
    assert pages(owner).post("/account/robot/", FORM | {"eyes": look}).status_code == 400


def test_a_visitors_robot_and_mute_come_with_them_and_their_first_bot_is_that_robot():
    browser = pages()
    assert browser.post("/account/robot/?next=/missions/", FORM).url == "/missions/"
    browser.patch("/api/v1/account/tastes/", {"muted": True}, content_type="application/json")
    assert face(LOOK) in browser.get("/missions/").text
    browser.post("/account/register/", {"username": "newcomer", "password": PASSWORD})
    player = User.objects.named("newcomer")
    assert tastes(api(player)) == {"look": LOOK, "muted": True}
    assert [make_version(player).bot.look for _bot in range(2)] == [LOOK, ""]
    browser.post("/account/logout/")
    assert tastes(browser) == tastes(pages())


def test_class_accounts_start_muted_and_each_person_has_their_own_mute(owner):
    pupil, classmate = (make_user(name, is_pupil=True) for name in ("ada", "ben"))
    assert [tastes(api(who))["muted"] for who in (None, owner, pupil)] == [False, False, True]
    api(pupil).patch("/api/v1/account/tastes/", {"muted": False})
    assert [tastes(api(who))["muted"] for who in (pupil, classmate)] == [False, True]


def test_a_closed_season_keeps_the_look_that_a_bot_had_in_it(owner):
    league = make_league(owner)
    bot = change_look(bot=enter(league, owner, "attack").bot, look=LOOK)
    run_jobs()
    close_season(season=league.seasons.get(), organiser=owner)
    run_jobs()
    change_look(bot=bot, look="")
    assert face(LOOK) in pages(owner).get(f"/leagues/{league.slug}/seasons/1/").text
