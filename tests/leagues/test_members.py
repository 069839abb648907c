import pytest

from leagues import services
from leagues.models import League
from tablebots.accounts.models import User
from tests.fixtures.cast import api, make_user, make_version, pages, run_jobs
from tests.leagues.cast import enter, later, make_league, make_pupil, open_league, refusal, table


def join(player, code):
    return api(player).post("/api/v1/memberships/", {"join_code": code})


def member_path(league, player):
    return f"/api/v1/leagues/{league.slug}/members/{league.memberships.get(user=player).pk}/"


def test_a_new_league_has_one_entry_each_and_no_house_bots(seeded, owner, teammate):
    made = api(owner).post("/api/v1/leagues/", {"name": "Year 5", "visibility": "private"})
    league = made.json()
    assert (made.status_code, league["entries_per_player"], league["house_bots"]) == (201, 1, False)
    assert join(teammate, league["join_code"]).json()["slug"] == league["slug"]
    assert api(teammate).get(f"/api/v1/leagues/{league['slug']}/standings/").json()["results"] == []


def test_a_league_sent_as_a_form_keeps_the_defaults(owner):
    assert api(owner).post("/api/v1/leagues/", {"name": "Year 5"}, format="multipart").json()["coach"] is True


@pytest.mark.parametrize("name", ["open", "new", "机器人", "---", "x" * 60])
def test_any_name_gives_a_league_an_address_of_its_own(seeded, owner, name):
    first, second = make_league(owner, name=name), make_league(owner, name=name)
    assert len({first.slug, second.slug, "open"}) == 3
    assert pages(owner).get(first.get_absolute_url()).context["league"] == first


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": " "},
        {"time_zone": "Mars/Olympus"},
        {"time_zone": "../x"},
        {"entries_per_player": 0},
        {"card_limit": 10**30},
    ],
)
def test_a_setting_that_makes_no_sense_is_refused_by_name(owner, wrong):
    answer = api(owner).patch(f"/api/v1/leagues/{make_league(owner).slug}/", wrong)
    assert (answer.status_code, list(answer.json()["fields"])) == (400, list(wrong))


def test_the_house_bots_come_and_go_with_their_setting(seeded, owner):
    league = make_league(owner)
    for playing, rows in (True, 4), (True, 4), (False, 0):
        api(owner).patch(f"/api/v1/leagues/{league.slug}/", {"house_bots": playing})
        run_jobs()
        assert len(table(league)) == rows


def test_a_code_works_however_it_is_typed_until_it_is_replaced(owner, teammate):
    league = make_league(owner)
    code = league.spaced_code
    for typed in code.lower(), f" {code.replace('-', ' ')}\n", code.replace("-", "–"), f"http://x.test/join/{code}/":
        assert join(teammate, typed).json()["slug"] == league.slug
    api(owner).post(f"/api/v1/leagues/{league.slug}/join-code/")
    assert join(teammate, code).status_code == 404


def test_opening_a_link_joins_nobody(owner, teammate):
    league = make_league(owner)
    assert "Robot Club" in pages(teammate).get(f"/join/{league.spaced_code}/").text
    assert league.memberships.count() == 1


def test_guessing_is_throttled_even_for_the_right_code_and_not_for_ever(owner, outsider):
    code = make_league(owner).join_code
    assert [join(outsider, "BBBBBBBB").status_code for _ in range(11)] == [404] * 10 + [429]
    assert join(outsider, code).status_code == 429
    assert "too many wrong codes" in pages(outsider).get(f"/join/{code}/").text
    with later(minutes=11):
        assert join(outsider, code).status_code == 201


def test_pupils_stay_in_their_own_private_league(owner):
    league, other = make_league(owner), make_league(owner)
    pupil = make_pupil(league, "Ada")
    assert join(pupil, other.join_code).status_code == 403
    assert api(pupil).post("/api/v1/leagues/", {"name": "Mine", "visibility": "public"}).status_code == 403
    assert api(pupil).delete(member_path(league, pupil)).status_code == 403
    assert api(owner).patch(member_path(league, pupil), {"role": "organiser"}).status_code == 409
    assert api(owner).patch(f"/api/v1/leagues/{league.slug}/", {"visibility": "public"}).json()["code"] == "has-pupils"


def test_a_league_keeps_an_organiser(owner, teammate):
    league = make_league(owner)
    services.join(league=league, player=teammate)
    assert api(owner).delete(member_path(league, owner)).json()["code"] == "last-organiser"
    assert api(owner).patch(member_path(league, owner), {"role": "player"}).json()["code"] == "last-organiser"
    api(owner).patch(member_path(league, teammate), {"role": "organiser"})
    assert api(owner).delete(member_path(league, owner)).status_code == 204
    assert api(owner).get(f"/api/v1/leagues/{league.slug}/").status_code == 404


def test_a_member_is_renamed_in_one_league_only(owner, teammate):
    league = make_league(owner)
    entry, pupil = enter(league, teammate), make_pupil(league, "Ada")
    assert api(owner).patch(member_path(league, teammate), {"name": "ADA"}).json()["code"] == "name-taken"
    api(owner).patch(member_path(league, teammate), {"name": "Teddy"})
    api(owner).patch(member_path(league, pupil), {"name": "Ada L"})
    assert api(owner).get(f"/api/v1/entries/{entry.pk}/").json()["player_name"] == "Teddy"
    assert [User.objects.get(pk=user.pk).name for user in (teammate, pupil)] == ["theo", "Ada L"]


def test_a_blocked_player_stays_out_until_let_back_in(owner, teammate):
    league = make_league(owner, visibility="public")
    version = enter(league, teammate).version
    api(owner).delete(member_path(league, teammate) + "?block=true")
    assert not league.entries.exists()
    assert join(teammate, league.join_code).json()["code"] == "blocked"
    with refusal("blocked"):
        services.enter_league(league=league, version=version, player=teammate)
    api(owner).delete(f"/api/v1/leagues/{league.slug}/blocked/{teammate.public_id}/")
    assert api(teammate).post(f"/api/v1/leagues/{league.slug}/members/").status_code == 201


def test_deleting_a_league_deletes_its_pupils_and_nobody_else(owner, teammate):
    league = make_league(owner)
    enter(league, teammate)
    enter(league, make_pupil(league, "Ada"))
    other_pupil = make_pupil(make_league(owner), "Ada")
    run_jobs()
    assert api(owner).delete(f"/api/v1/leagues/{league.slug}/").status_code == 204
    run_jobs()
    assert set(User.objects.all()) == {owner, teammate, other_pupil}
    assert teammate.bots.count() == 1


def test_when_an_organiser_goes_a_club_is_handed_over_and_a_class_is_not(owner, teammate, outsider):
    club, shared_class, own_class, _empty = (make_league(owner) for _ in range(4))
    for league in club, shared_class, own_class:
        services.join(league=league, player=teammate)
    services.join(league=club, player=outsider)
    services.set_role(membership=shared_class.memberships.get(user=teammate), role="organiser")
    kept, _gone = make_pupil(shared_class, "Ada"), make_pupil(own_class, "Ben")
    services.hand_over_leagues(player=owner)
    owner.delete()
    assert set(League.objects.all()) == set(League.objects.organised_by(teammate)) == {club, shared_class}
    assert not club.is_organiser(outsider)
    assert list(User.objects.filter(is_pupil=True)) == [kept]


def test_staff_run_the_open_league_but_cannot_hide_or_delete_it(seeded, owner):
    staff = make_user("sam", is_staff=True)
    entry = services.enter_league(league=open_league(), version=make_version(owner), player=owner)
    assert api(staff).delete(f"/api/v1/entries/{entry.pk}/").status_code == 204
    assert api(staff).patch("/api/v1/leagues/open/", {"visibility": "private"}).status_code == 409
    assert api(staff).delete("/api/v1/leagues/open/").status_code == 409
    assert api(staff).get(f"/api/v1/leagues/{make_league(owner).slug}/").status_code == 404
