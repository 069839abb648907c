import pytest
from django.core import serializers
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from leagues.classes import services
from leagues.classes.models import Slip
from leagues.classes.quotas import SLIP_GUESSES, TABLET_SLIP_GUESSES
from tablebots.accounts.models import User
from tests.fixtures.cast import api, pages
from tests.leagues.cast import later, make_league, make_pupil, refusal
from tests.leagues.classes.cast import make_class, tablet_with, who_is_on

WRONG = "BBB-BBB-BBB"


def new_tablet():
    tablet = Client()
    tablet.get("/slip/")
    return tablet


def test_a_class_is_made_in_a_few_queries_with_no_password_to_hash(owner):
    league = make_league(owner)
    with CaptureQueriesContext(connection) as queries:
        slips = services.add_pupils(league=league, organiser=owner, names=[f"Kid {n}" for n in range(28)])
    assert len(queries) < 15
    assert len({slip.code for slip in slips}) == 28
    assert not any(user.has_usable_password() for user in User.objects.filter(is_pupil=True))


def test_two_classes_can_use_one_nickname(owner, outsider):
    (first, [one]), (second, [other]) = make_class(owner, ["olive 2"]), make_class(outsider, ["olive 2"])
    assert tablet_with(one).get("/leagues/").url == first.get_absolute_url()
    assert tablet_with(other).get("/leagues/").url == second.get_absolute_url()


@pytest.mark.parametrize(
    ("names", "code"),
    [
        (["Cy", "ADA"], "name-taken"),
        (["Cy", "cy"], "name-taken"),
        (["Cy", "x" * 61], "name-too-long"),
        ([], "no-names"),
        (["Cy", "Di"], "too-many-class-accounts"),
    ],
)
def test_a_refused_list_makes_nobody(owner, settings, names, code):
    settings.QUOTAS = {"class-accounts": 3}
    league, _slips = make_class(owner)
    with refusal(code):
        services.add_pupils(league=league, organiser=owner, names=names)
    assert User.objects.filter(is_pupil=True).count() == 2


def test_a_public_league_takes_no_class(owner):
    with refusal("public-league"):
        make_class(owner, visibility="public")


def test_the_sheet_can_be_printed_again_but_not_from_the_database_alone(owner, settings):
    league, slips = make_class(owner)
    codes, keys = [slip.code for slip in slips], [slip.key for slip in slips]
    assert [slip.code for slip in services.current_slips(league=league)] == codes
    stored = serializers.serialize("json", [*Slip.objects.all(), *User.objects.all()])
    assert not any(secret in stored for secret in codes + keys)
    settings.SECRET_KEY = "that of someone who has only the database"
    assert not {slip.code for slip in Slip.objects.all()} & set(codes)


def test_the_sheet_mends_slips_that_are_missing_or_from_an_old_secret_key(owner, settings):
    league, _slips = make_class(owner)
    make_pupil(league, "Cy")
    settings.SECRET_KEY = "a new one"
    assert [who_is_on(tablet_with(slip)) for slip in services.current_slips(league=league)] == ["Ada", "Ben", "Cy"]


def test_a_code_works_however_a_child_types_it(owner):
    _league, [slip, _other] = make_class(owner)
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in slip.code)
    for typed in (slip.code.lower(), " ".join(slip.code), slip.spaced_code.replace("-", "/"), wide, f"#{slip.key}"):
        tablet = pages()
        tablet.post("/slip/", {"code": typed})
        assert who_is_on(tablet) == "Ada"


def test_a_slip_takes_over_from_whoever_is_signed_in(owner):
    _league, [ada, ben] = make_class(owner)
    tablet = pages(owner)
    for slip in (ada, ben):
        session = tablet.session
        session["left-behind"] = True
        session.save()
        tablet.post("/slip/", {"code": f"#{slip.key}"})
        assert who_is_on(tablet) == slip.membership.name
        assert "left-behind" not in tablet.session


def test_a_failed_slip_does_not_leave_the_last_pupil_signed_in(owner):
    _league, [ada, ben] = make_class(owner)
    services.reissue_slip(pupil=ben.membership)
    tablet = tablet_with(ada)
    page = tablet.post("/slip/", {"code": f"#{ben.key}"}, follow=True).text
    assert "Ask your teacher for a new one" in page
    assert ben.key not in page
    assert who_is_on(tablet) is None


def test_a_pupil_is_signed_out_by_the_next_day(owner):
    tablet = tablet_with(make_class(owner)[1][0])
    with later(hours=9):
        assert who_is_on(tablet) is None


def test_a_suspended_pupil_cannot_sign_in_and_is_told_why(owner):
    _league, [ada, _ben] = make_class(owner)
    User.objects.filter(nickname="Ada").update(is_active=False)
    for secret in (ada.code, ada.key):
        answer = api().post("/api/v1/tokens/slip/", {"code": secret})
        assert (answer.status_code, answer.json()["code"]) == (404, "suspended")
        tablet = pages()
        assert "is suspended" in tablet.post("/slip/", {"code": f"#{secret}"}, follow=True).text
        assert who_is_on(tablet) is None


def test_reissuing_ends_the_old_slip_and_its_sessions_and_nobody_elses(owner):
    league, [ada, ben] = make_class(owner)
    tablets, program = [tablet_with(ada), tablet_with(ben)], api(ada.membership.user)
    pages(owner).post(f"/leagues/{league.slug}/class/{ada.pk}/new-slip/")
    assert list(map(who_is_on, tablets)) == [None, "Ben"]
    assert program.get("/api/v1/bots/").status_code == 401
    for secret in (ada.code, ada.key):
        assert api().post("/api/v1/tokens/slip/", {"code": secret}).status_code == 404
    with refusal("wrong-slip"):
        services.token_for(slip=ada)
    assert who_is_on(tablet_with(Slip.objects.get(pk=ada.pk))) == "Ada"


def test_signing_everyone_out_spares_the_slips_the_teacher_and_other_classes(owner):
    (league, slips), (_other, [cy]) = make_class(owner), make_class(owner, ["Cy"])
    teacher, tablets = pages(owner), [tablet_with(slip) for slip in (*slips, cy)]
    teacher.post(f"/leagues/{league.slug}/class/sign-out/")
    assert list(map(who_is_on, [*tablets, teacher])) == [None, None, "Cy", "olive"]
    assert who_is_on(tablet_with(slips[0])) == "Ada"


def test_one_child_guessing_holds_up_only_typing_on_that_tablet(owner, settings):
    settings.QUOTAS = {SLIP_GUESSES.name: TABLET_SLIP_GUESSES.limit + 1}
    _league, [ada, ben] = make_class(owner)
    tablet = new_tablet()
    for _guess in range(2 * TABLET_SLIP_GUESSES.limit):
        tablet.post("/slip/", {"code": WRONG})
    assert "Too many wrong codes" in tablet.post("/slip/", {"code": ada.code}).text
    assert new_tablet().post("/slip/", {"code": ben.code}).status_code == 302
    with later(minutes=3):
        assert tablet.post("/slip/", {"code": ada.code}).status_code == 302


def test_new_cookies_do_not_buy_endless_guesses_and_scanning_still_works(owner, settings):
    settings.QUOTAS = {SLIP_GUESSES.name: 3}
    _league, [ada, _ben] = make_class(owner)
    for _guess in range(3):
        assert "No slip has that code" in new_tablet().post("/slip/", {"code": WRONG}).text
    assert api().post("/api/v1/tokens/slip/", {"code": ada.code}).status_code == 429
    tablet = new_tablet()
    assert "on this network" in tablet.post("/slip/", {"code": ada.code}).text
    tablet.post("/slip/", {"code": f"#{ada.key}"})
    assert who_is_on(tablet) == "Ada"


@pytest.mark.parametrize(
    ("host", "public", "network", "origin", "is_local"),
    [
        ("192.168.1.9:8000", "", "http://10.0.0.2:8000", "http://192.168.1.9:8000", False),
        ("localhost:8000", "", "http://10.0.0.2:8000", "http://10.0.0.2:8000", False),
        ("localhost:8000", "https://bots.example", "", "https://bots.example", False),
        ("localhost:8000", "", "", "http://localhost:8000", True),
        ("0.0.0.0:8000", "", "", "http://0.0.0.0:8000", True),
        ("[::1]:8000", "", "", "http://[::1]:8000", True),
    ],
)
def test_a_slip_leads_where_tablets_can_go_or_says_so(
    owner, settings, monkeypatch, host, public, network, origin, is_local
):
    settings.SITE_URL = public
    monkeypatch.setattr("tablebots.kit.sharing.network_url", lambda: network)
    league, [ada] = make_class(owner, ["Ada"])
    [slip] = api(owner).get(f"/api/v1/leagues/{league.slug}/slips/", HTTP_HOST=host).json()["results"]
    assert (slip["link"], slip["link_is_local"]) == (f"{origin}/slip/#{ada.key}", is_local)
    sheet = pages(owner).get(f"/leagues/{league.slug}/class/slips/", HTTP_HOST=host).text
    assert origin.partition("//")[2] + "/slip" in sheet
    assert ("works on this computer only" in sheet) == is_local
