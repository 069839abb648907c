from django.apps import apps
from django.core.files.base import ContentFile

from leagues import services
from leagues.models import League
from leagues.tournaments.services import create_tournament
from tablebots.accounts.models import User
from tablebots.bots import photos
from tablebots.party.services.games import start_game
from tests.fixtures.cast import PASSWORD, api, make_user, pages, run_jobs
from tests.leagues.cast import enter, make_league, make_pupil, table, table_from_scratch


def delete(user, password=PASSWORD):
    return api(user).post("/api/v1/account/delete/", {"password": password})


def whole_database():
    return str([list(model._base_manager.values()) for model in apps.get_models()]).lower()


def test_nothing_that_a_player_typed_or_photographed_is_left_and_others_lose_nothing(
    teammate, outsider, photo_store, django_capture_on_commit_callbacks
):
    leaver = make_user("Leaver", email="leaver@example.invalid")
    league = make_league(teammate)
    version = enter(league, leaver, "dodger", name="Leaver's bot").version
    version.photo = photos.store(photos.COPIES, ContentFile(b"photo"))
    version.save()
    enter(league, teammate, "attack")
    enter(league, outsider, "rest")
    run_jobs()
    cup = create_tournament(league=league, organiser=teammate, name="Cup", format="round-robin")
    run_jobs()
    services.close_season(season=league.seasons.get(), organiser=teammate)
    make_league(leaver, name="Leaver's league")
    start_game(by=leaver, mode="team", players=["Leaver's mum", "Leaver's dog"])
    api().post("/api/v1/tokens/", {"username": "leaver", "password": "wrong"})
    assert "leaver" in whole_database()

    with django_capture_on_commit_callbacks(execute=True):
        assert delete(leaver).status_code == 204
    run_jobs()

    assert "leaver" not in whole_database()
    assert not [path for path in photo_store.rglob("*") if path.is_file()]
    assert table(league) == table_from_scratch(league)
    assert len(table(league)) == 2
    rival = pages(outsider)
    assert "A former player" in rival.get(league.seasons.get(number=1).get_absolute_url()).text
    assert {rival.get(match.get_absolute_url()).status_code for match in cup.matches.all()} == {200}


def test_a_wrong_password_deletes_nothing(owner):
    assert delete(owner, "wrong").json()["code"] == "wrong-password"
    assert "not your password" in pages(owner).post("/account/delete/", {"password": "wrong"}).text
    assert User.objects.get() == owner


def test_the_page_logs_the_player_out_and_frees_the_name(owner):
    client = pages(owner)
    assert "Your account is deleted" in client.post("/account/delete/", {"password": PASSWORD}, follow=True).text
    assert client.get("/account/").status_code == 302
    assert api().post("/api/v1/accounts/", {"username": "olive", "password": PASSWORD}).status_code == 201


def test_the_page_names_exactly_the_classes_that_would_go(owner, teammate):
    alone, shared, club = [make_league(owner, name=name) for name in ("Class Alone", "Class Shared", "Club")]
    make_pupil(alone, "Ada")
    kept = make_pupil(shared, "Bo")
    services.set_role(membership=services.join(league=shared, player=teammate), role="organiser")
    services.join(league=club, player=teammate)
    assert pages(owner).get("/account/delete/").context["classes"] == [alone]
    delete(owner)
    assert set(League.objects.organised_by(teammate)) == set(League.objects.all()) == {shared, club}
    assert set(User.objects.all()) == {teammate, kept}
