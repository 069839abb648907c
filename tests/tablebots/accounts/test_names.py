"""Which names a player may take, and whose account a typed name opens."""

import pytest

from tablebots.accounts.models import User
from tests.fixtures.cast import PASSWORD, api, make_user, pages
from tests.leagues.cast import enter, make_league, make_pupil

pytestmark = pytest.mark.django_db


def register(username):
    return api().post("/api/v1/accounts/", {"username": username, "password": PASSWORD})


def log_in(username, password=PASSWORD):
    return api().post("/api/v1/tokens/", {"username": username, "password": password})


def opened_by(username):
    client = pages()
    client.post("/account/login/", {"username": username, "password": PASSWORD})
    return client.get("/api/v1/account/").json()["name"]


@pytest.fixture
def namesakes():
    """As an upgrade leaves two accounts whose names differ only in their apostrophes."""
    return make_user("D’Arcy"), make_user("D'Arcy", namesake=1)


@pytest.mark.parametrize("apostrophe", "’‘ʼʻ`´′＇ꞌ")
def test_a_name_is_the_same_with_any_apostrophe(apostrophe):
    assert register("D'Arcy").status_code == 201
    assert register(f"d{apostrophe}arcy").json()["code"] == "name-taken"
    assert opened_by(f"D{apostrophe}Arcy") == "D'Arcy"


def test_another_apostrophe_buys_no_more_guesses():
    make_user("D'Arcy")
    for name in ["D'Arcy", "D’Arcy"] * 5:
        log_in(name, "wrong")
    assert log_in("DʼArcy").json()["code"] == "locked-out"


def test_namesakes_each_log_in_as_themselves(namesakes):
    for user in namesakes:
        user.save()
    assert [opened_by(name) for name in ("d’arcy", "d'arcy", "DʼArcy")] == ["D’Arcy", "D'Arcy", "D’Arcy"]


def test_logging_in_as_one_namesake_buys_no_more_guesses_at_the_other(namesakes):
    for _ in range(10):
        log_in("D’Arcy", "wrong")
        assert log_in("D'Arcy").status_code == 201
    assert log_in("D’Arcy").json()["code"] == "locked-out"


def test_a_name_stays_taken_while_either_namesake_has_it(namesakes):
    namesakes[0].delete()
    assert register("D’Arcy").json()["code"] == "name-taken"
    assert opened_by("D’Arcy") == "D'Arcy"


def test_pupils_cannot_share_a_name_but_stored_namesakes_keep_theirs(owner):
    league = make_league(owner)
    pupils = [make_pupil(league, name).memberships.get() for name in ("D'Arcy", "D’Arcy", "Ben")]
    answers = [
        api(owner).patch(f"/api/v1/leagues/{league.slug}/members/{pupil.pk}/", {"name": name}).status_code
        for pupil, name in zip(pupils, ["D'ARCY", "D'Arcy", "DʼArcy"], strict=True)
    ]
    assert answers == [200, 409, 409]


@pytest.mark.parametrize(
    "name", ["House bot", "HOUSEBOT", "house_bot.", "Ｈouse\u00a0bot", "A former player", "a house bot", "A visitor"]
)
def test_nobody_can_be_given_a_name_that_the_site_shows_as_a_player(name, owner, teammate):
    league, staff = make_league(owner), make_user("sam", is_staff=True)
    members = [enter(league, teammate).membership, make_pupil(league, "Ada").memberships.get()]
    teacher, path = api(owner), f"/api/v1/leagues/{league.slug}"
    answers = [register(name), teacher.post(f"{path}/pupils/", {"names": [name]})]
    answers += [teacher.patch(f"{path}/members/{member.pk}/", {"name": name}) for member in members]
    assert [answer.json().get("code") for answer in answers] == ["name-taken"] * 4
    for page, field in [(f"accounts/user/{owner.pk}", "nickname"), (f"leagues/membership/{members[0].pk}", "alias")]:
        assert "The site uses that name" in pages(staff).post(f"/admin/{page}/change/", {field: name}, follow=True).text
    assert {member.name for member in league.memberships.all()} == {"olive", "theo", "Ada"}


def test_a_stored_player_with_a_reserved_name_carries_on():
    make_user("House bot")
    assert opened_by("house bot") == User.objects.get().name
    assert register("House bot fan").status_code == 201
