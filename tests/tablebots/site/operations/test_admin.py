import json
import re
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from leagues.jobs import update_standings
from leagues.models import Season, Standing
from leagues.tournaments.services import create_tournament
from tablebots.accounts.models import User
from tablebots.bots.services import create_bot_from_photo
from tablebots.jobs.models import Job
from tablebots.party.services.games import start_game
from tablebots.party.services.players import change_team
from tablebots.site.operations.admin import site
from tablebots.site.operations.models import Report
from tests.fixtures.cast import PASSWORD, api, make_user, markup, pages, run_jobs
from tests.fixtures.photos import bare_table, jpeg
from tests.leagues.cast import enter, make_league, open_league, table, table_from_scratch


@pytest.fixture
def staff(db):
    return make_user("sam", is_staff=True)


@pytest.fixture
def entry(seeded, owner):
    entry = enter(open_league(), owner, "duelist", name="Rude")
    run_jobs()
    return entry


def page_of(row, view="change"):
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_{view}", args=[row.pk] * (view == "change"))


def act(user, action, *rows):
    form = {"action": action, "_selected_action": [row.pk for row in rows]}
    return pages(user).post(page_of(rows[0], "changelist"), form, follow=True).text


def ladder():
    return json.dumps(api().get("/api/v1/leagues/open/standings/").json())


def test_the_first_staff_account_logs_in_where_everyone_does(db, monkeypatch, owner):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--no-input", "--username=Root", "--email=root@example.org")
    client = pages()
    login = client.get("/admin/")["Location"]
    assert "How the site is doing" in client.post(login, {"username": "root", "password": PASSWORD}, follow=True).text
    assert [pages(owner).get(path).status_code for path in ("/admin/", "/admin/login/")] == [404, 404]


def test_the_first_page_shows_queue_age_and_read_outcomes(staff, owner, photo_store):
    create_bot_from_photo(owner=owner, name="Bare", photo=ContentFile(jpeg(bare_table())))
    run_jobs()
    update_standings.request(1, at=timezone.now() - timedelta(hours=1))
    update_standings.request(2, at=timezone.now() + timedelta(hours=1))
    page = pages(staff).get("/admin/")
    photos, matches = page.context["queues"]
    assert (photos.waiting, photos.longest_wait, matches.waiting) == (0, None, 1)
    assert 3600 <= matches.longest_wait < 4000
    day = page.context["readings"][0]
    assert day.counts == {"reading": 0, "ok": 0, "unsure": 0, "rejected": 1}
    assert f"{day.problems[0][0]} (1)" in page.text


def test_failed_work_can_be_run_again(staff, entry):
    Standing.objects.all().delete()
    update_standings.request(entry.league_id)
    Job.objects.filter(kind=update_standings.name).update(state="failed", tries=4, error="Traceback\nValueError: odd")
    assert "ValueError: odd" in pages(staff).get("/admin/jobs/job/?state__exact=failed").text
    assert "Queued again: 1" in act(staff, "retry", update_standings.find(entry.league_id))
    run_jobs()
    assert "Rude" in ladder()


def test_suspending_from_a_report_ends_logins_and_entries_and_can_be_undone(staff, entry, owner):
    token, session = api(owner), pages(owner)
    api().post("/api/v1/reports/", {"entry": str(entry.pk)})
    assert "1 reported name to check" in markup(pages(staff).get("/admin/"))
    assert page_of(entry) in pages(staff).get(page_of(Report(), "changelist")).text
    assert page_of(entry.bot) in act(staff, "suspend", Report.objects.get())
    run_jobs()
    assert "Rude" not in ladder()
    assert table(open_league()) == table_from_scratch(open_league())
    assert (token.get("/api/v1/bots/").status_code, session.get("/account/").status_code) == (401, 302)
    assert Report.objects.get().closed_at

    act(staff, "reinstate", owner)
    assert token.get("/api/v1/bots/").json()["results"][0]["name"] == "Rude"


def test_staff_cannot_suspend_or_appoint_staff_but_a_superuser_can(staff, owner):
    root = make_user("root", is_staff=True, is_superuser=True)
    assert "Only a superuser" in act(staff, "suspend", root)
    assert "suspend yourself" in act(root, "suspend", root)
    pages(staff).post(page_of(owner), {"is_staff": "on"})
    assert not User.objects.get(pk=owner.pk).is_staff
    pages(root).post(page_of(owner), {"is_staff": "on"})
    assert User.objects.get(pk=owner.pk).is_staff
    assert not User.objects.filter(is_active=False).exists()


def test_a_reset_link_sets_a_new_password_and_is_not_given_for_other_staff(staff, owner):
    link = re.search(r"For olive: (http://\S+)", act(staff, "reset_link", owner))[1]
    assert pages().post(link, dict.fromkeys(["new_password", "again"], "green-tin-drum")).status_code == 302
    assert User.objects.get(pk=owner.pk).check_password("green-tin-drum")
    refused = act(staff, "reset_link", make_user("root", is_staff=True, is_superuser=True))
    assert "Only a superuser" in refused
    assert "For root" not in refused


def test_new_names_reach_past_seasons_and_trophies(staff, entry, owner):
    Season.objects.update(name="Rude season", closes_at=timezone.now())
    update_standings.request(entry.league_id)
    run_jobs()
    season = entry.league.seasons.get(number=1)
    for row, form in [(owner, {"nickname": " Player  7"}), (entry.bot, {"name": "Bot 7"}), (season, {"name": "May"})]:
        assert pages(staff).post(page_of(row), form).status_code == 302
    final, trophy = owner.final_standings.get(), owner.trophies.get()
    assert (final.player_name, final.bot_name, trophy.bot_name, trophy.title) == ("Player 7", "Bot 7", "Bot 7", "May")


def test_a_league_can_be_renamed_and_hidden_but_the_open_league_stays_public(staff, seeded, owner):
    league = make_league(owner, visibility="public")
    assert "Type a name" in pages(staff).post(page_of(league), {"name": "\u200b"}).text
    pages(staff).post(page_of(league), {"name": "Club 7", "slug": "ignored"})
    assert "stays public" in act(staff, "make_private", league, open_league())
    league.refresh_from_db()
    assert (league.name, league.is_public, open_league().is_public) == ("Club 7", False, True)


def test_a_reported_team_is_taken_off_the_table_and_an_unlisted_one_is_never_shown(staff, owner):
    team = start_game(by=owner, mode="team", players=["Ann", "Bo"]).team
    change_team(team=team, by=owner, name="Rude Team", listed=True)
    assert api().post("/api/v1/reports/", {"team": str(team.pk)}).status_code == 204
    assert Report.objects.get().player == owner
    assert "Rude Team" in pages(staff).get("/admin/party/team/", {"id": team.pk}).text
    assert "Rude Team" not in act(staff, "unlist", team)
    assert api().post("/api/v1/reports/", {"team": str(team.pk)}).status_code == 404


def test_a_history_is_in_the_language_of_its_reader(staff, entry, owner):
    german = make_user("greta", is_staff=True, language="de")
    assert "Gesperrt: 1." in act(german, "suspend", owner)
    pages(german).post(page_of(owner), {"nickname": "Olli"})
    act(staff, "reinstate", owner)
    for reader, lines in [
        (staff, ["Suspended", "Changed Nickname.", "Reinstated"]),
        (german, ["Gesperrt", "Spitzname geändert.", "Sperre aufgehoben"]),
    ]:
        history = pages(reader).get(f"/admin/accounts/user/{owner.pk}/history/").text
        assert [line for line in lines if f"<td>{line}</td>" not in history] == []


def test_the_command_rebuilds_damaged_standings(entry):
    right = table(open_league())
    Standing.objects.update(wins=1, rank=9)
    call_command("rebuild_standings")
    run_jobs()
    assert table(open_league()) == right


def test_every_page_opens_and_none_shows_a_secret(staff, entry, owner, photo_store):
    version = create_bot_from_photo(owner=owner, name="Bare", photo=ContentFile(jpeg(bare_table())))
    api().post("/api/v1/reports/", {"name": "Rude"})
    create_tournament(league=entry.league, organiser=staff, name="Cup", format="swiss")
    client = pages(staff)
    for model in site._registry:
        listed = client.get(page_of(model(), "changelist"), {"q": "e"})
        assert listed.status_code == 200
        for row in client.get(page_of(model(), "changelist")).context["cl"].result_list:
            page = client.get(page_of(row))
            assert page.status_code == 200
            assert not any(secret in page.text for secret in (owner.password, version.upload.name, "attack"))


def test_a_list_filters_on_what_it_offers_and_on_no_secret(staff):
    api().post("/api/v1/reports/", {"name": "Rude"})
    client = pages(staff)
    assert ["Rude" in client.get(f"/admin/operations/report/?state={state}").text for state in ("open", "closed")] == [
        True,
        False,
    ]
    assert client.get("/admin/accounts/user/?is_active__exact=1").status_code == 200
    assert client.get("/admin/accounts/user/?password__startswith=m").status_code == 400
    assert client.get("/admin/leagues/league/?join_code__startswith=B").status_code == 400
