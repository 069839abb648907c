"""What staff do about a report, and that it lasts."""

import pytest

from leagues import services
from leagues.models import League
from leagues.tournaments.services import create_tournament
from tablebots.bots.services import delete_bot
from tablebots.party.services.games import start_game
from tablebots.party.services.groups import join_group
from tablebots.party.services.players import change_team
from tablebots.site.operations.models import Report
from tablebots.site.privacy.deletion import delete_account
from tests.fixtures.cast import PASSWORD, api, make_user, make_version, pages, run_jobs
from tests.fixtures.traces import columns_holding
from tests.leagues.cast import enter, make_league, make_pupil, refusal
from tests.leagues.tournaments.cast import held, set_up
from tests.tablebots.site.operations.test_admin import act, page_of


@pytest.fixture
def staff(db):
    return make_user("sam", is_staff=True)


@pytest.fixture
def team(owner, teammate):
    """In the owner's group, and named and listed by the teammate."""
    team = start_game(by=owner, mode="team", players=["Ann", "Bo"]).team
    join_group(code=team.group.invite_code, user=teammate)
    return change_team(team=team, by=teammate, name="Rude Team", listed=True)


def reported(**about):
    assert api().post("/api/v1/reports/", about).status_code == 204
    return Report.objects.latest("pk")


def buttons(staff, row):
    page = pages(staff).get(page_of(row))
    return [action for action in page.context["adminform"].model_admin.actions if f'value="{action}"' in page.text]


def test_a_reports_page_offers_what_can_be_done_about_it(staff, owner, team):
    entry = enter(make_league(owner, visibility="public"), owner)
    reports = [reported(entry=entry.pk), reported(team=team.pk), reported(name="Rude")]
    assert [buttons(staff, report) for report in reports] == [
        ["take_down", "take_down_player", "suspend", "close"],
        ["take_down", "suspend", "close"],
        ["close"],
    ]
    assert "/admin/party/team/?q=Rude" in pages(staff).get(page_of(reports[2])).text
    act(staff, "take_down", reports[1])
    assert buttons(staff, reports[1]) == []
    assert "dealt with already" in act(staff, "take_down", reports[1])


def test_withdrawing_a_reported_bot_does_not_save_its_name(staff, owner):
    entry = enter(make_league(owner, visibility="public"), owner, name="Rude")
    report = reported(entry=entry.pk, note="RUDE is rude")
    reported(name="the bot called rude")
    services.withdraw_entry(entry=entry)
    assert "Taken down: 1" in act(staff, "take_down", report)
    assert columns_holding(["rude"]) == set()
    assert api(owner).patch(f"/api/v1/bots/{entry.bot_id}/", {"name": "Rude"}).json()["code"] == "name-taken-down"


def test_a_reported_players_name_goes_and_they_still_log_in(staff, owner):
    entry = enter(make_league(owner, visibility="public"), owner, name="Olive")
    act(staff, "take_down", reported(player=owner.public_id))
    assert "olive" not in pages().get(entry.get_absolute_url()).text.lower()
    assert api().post("/api/v1/tokens/", {"username": "olive", "password": PASSWORD}).status_code == 201


def test_a_rude_name_that_an_organiser_gave_costs_the_player_nothing(staff, owner, teammate):
    entry = enter(make_league(owner, visibility="public"), teammate, name="Bolt")
    services.rename_entry(entry=entry, name="Rude")
    services.rename_member(membership=entry.membership, name="Ruder")
    act(staff, "take_down", reported(entry=entry.pk))
    act(staff, "take_down_player", reported(entry=entry.pk))
    teammate.refresh_from_db()
    assert (teammate.name, teammate.bots.get().name) == ("theo", "Bolt")
    assert columns_holding(["rude"]) == set()
    with refusal("name-taken-down"):
        services.rename_entry(entry=entry, name="Rude")


@pytest.mark.parametrize("meanwhile", ["withdraws", "enters again", "leaves"])
def test_an_organisers_rude_name_goes_though_it_was_seen_on_a_profile_or_has_left_the_ladder(
    staff, owner, teammate, meanwhile
):
    league = make_league(owner, visibility="public")
    entry = enter(league, teammate, "veteran", name="Bolt")
    enter(league, owner, "rest")
    services.rename_entry(entry=entry, name="Rude")
    services.rename_member(membership=entry.membership, name="Ruder")
    run_jobs()
    services.close_season(season=league.seasons.get(), organiser=owner)
    reports = [reported(entry=entry.pk), reported(player=teammate.public_id)]
    services.withdraw_entry(entry=entry)
    if meanwhile == "enters again":
        enter(league, teammate, "veteran", bot=entry.bot)
    elif meanwhile == "leaves":
        services.remove_member(membership=entry.membership)
    assert "Taken down: 2" in act(staff, "take_down", *reports)
    teammate.refresh_from_db()
    assert (teammate.name, teammate.bots.get().name) == ("theo", "Bolt")
    assert columns_holding(["rude"]) == set()
    with refusal("name-taken-down"):
        services.rename_member(membership=services.join(league=league, player=teammate), name="Ruder")


def test_a_deleted_bots_name_can_be_taken_out_of_past_results(staff, owner, teammate):
    league = make_league(owner)
    bot = enter(league, teammate, "veteran", name="Rude").bot
    enter(league, owner, "rest")
    run_jobs()
    held(league)
    services.close_season(season=league.seasons.get(), organiser=owner)
    delete_bot(bot=bot)
    pages(staff).post(page_of(teammate.final_standings.get()), {"kept_bot_name": "Polite"})
    assert columns_holding(["rude"]) == set()
    with refusal("name-taken-down"):
        make_version(teammate, name="Rude")


def test_an_unlisted_team_stays_off_the_table_until_staff_allow_it(staff, owner, team):
    act(staff, "unlist", team)
    path = f"/api/v1/party/teams/{team.pk}/"
    assert api(owner).patch(path, {"name": "Other", "listed": True}).json()["code"] == "team-barred"
    assert "was taken off" in pages(owner).get(f"/party/teams/{team.pk}/").text
    assert api(owner).patch(path, {"name": "Private joke"}).status_code == 200
    assert "Private joke" not in pages(staff).get(page_of(team)).text + act(staff, "allow", team)
    assert api(owner).patch(path, {"name": "Rude Team", "listed": True}).json()["code"] == "name-taken-down"
    assert api(owner).patch(path, {"name": "Other", "listed": True}).json()["listed"]


def test_a_report_names_whoever_chose_the_name(owner, teammate, team):
    change_team(team=team, by=owner, name=team.name, listed=True)
    league = make_league(owner, visibility="public")
    services.set_role(membership=services.join(league=league, player=teammate), role="organiser")
    api(teammate).patch(f"/api/v1/leagues/{league.slug}/", {"name": "Rude Club"})
    assert [reported(team=team.pk).player, reported(league=league.slug).player] == [teammate, teammate]


@pytest.mark.parametrize("renamed", ["the bot", "the player on a ladder", "the player on a profile"])
def test_a_report_of_an_organisers_name_leads_to_the_organiser_and_suspends_no_player(staff, owner, teammate, renamed):
    entry = enter(make_league(owner, visibility="public"), teammate)
    about = {"player": teammate.public_id} if "profile" in renamed else {"entry": entry.pk}
    own = reported(**about)
    if renamed == "the bot":
        services.rename_entry(entry=entry, name="Rude")
    else:
        services.rename_member(membership=entry.membership, name="Rude")
    given = reported(**about)

    assert [page_of(owner) in pages(staff).get(page_of(report)).text for report in (own, given)] == [False, True]
    assert ["suspend" in buttons(staff, report) for report in (own, given)] == [True, False]
    assert "An organiser gave" in act(staff, "suspend", given)
    teammate.refresh_from_db()
    assert teammate.is_active


def test_suspending_from_a_report_takes_down_a_leagues_and_a_teams_name(staff, teammate, team):
    league = make_league(teammate, name="Rude Club", visibility="public")
    assert "Player suspended: 2" in act(staff, "suspend", reported(league=league.slug), reported(team=team.pk))
    assert columns_holding(["rude"]) == set()
    assert not Report.objects.filter(closed_at=None).exists()


def test_a_league_and_its_events_cannot_take_their_names_back(staff, owner):
    league = make_league(owner, name="Rude Club", visibility="public")
    cups = [set_up(league, name="Rude Cup") for _ in range(2)]
    act(staff, "take_down", reported(league=league.slug))
    pages(staff).post(page_of(cups[0]), {"name": "Cup"})
    assert columns_holding(["rude"]) == set()
    for attempt in (
        lambda: services.change_league(league=league, name="rude club"),
        lambda: make_league(owner, name="Rude Club"),
        lambda: create_tournament(league=league, organiser=owner, name="Rude Cup", format="swiss"),
        lambda: services.plan_season(season=league.seasons.get(), name="Rude Cup", closes_at=None),
    ):
        with refusal("name-taken-down"):
            attempt()


def test_a_league_that_staff_made_private_needs_a_new_name_to_be_public(staff, owner):
    league = make_league(owner, name="Rude Club", visibility="public")
    act(staff, "make_private", league)
    path = f"/api/v1/leagues/{league.slug}/"
    assert api(owner).patch(path, {"visibility": "public"}).json()["code"] == "name-taken-down"
    assert api(owner).patch(path, {"name": "Rude Club", "frozen": True}).status_code == 200
    reopened = api(owner).patch(path, {"visibility": "public", "name": "Club"}).json()
    assert (reopened["visibility"], reopened["slug"].startswith("club-")) == ("public", True)


def test_staff_can_clear_an_earlier_name_out_of_an_address(staff, owner):
    league = services.change_league(league=make_league(owner, name="Rude Club"), name="Club")
    act(staff, "move", league)
    assert League.objects.get().slug.startswith("club-")


def test_a_report_outlives_its_players_account_for_as_long_as_the_name_does(staff, owner, teammate, team):
    league = make_league(teammate, name="Rude Club", visibility="public")
    services.join(league=league, player=owner)
    for about in ({"league": league.slug}, {"team": team.pk}, {"player": teammate.public_id}):
        reported(**about, note="Theo did it")
    delete_account(user=teammate, password=PASSWORD)
    left = Report.objects.filter(closed_at=None).order_by("pk")
    assert [report.name for report in left] == ["Rude Club", "Rude Team"]
    assert columns_holding(["theo"]) == set()
    assert "Taken down: 2" in act(staff, "take_down", *left)


def test_renaming_a_pupil_leaves_a_strangers_report_alone(owner):
    report = reported(name="Rude")
    services.rename_member(membership=make_pupil(make_league(owner), "Rude").memberships.get(), name="Ada")
    assert Report.objects.get().name == report.name
