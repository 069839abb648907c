"""How far a new name reaches, by who gives it, and that the old one doesn't come back."""

import pytest

from leagues import services
from leagues.models import KeptAlias, League
from tablebots.bots.services import delete_bot, rename_bot, set_published
from tablebots.kit.api import Pages
from tests.fixtures.cast import api, make_user, make_version, pages, run_jobs
from tests.leagues.cast import enter, make_league, make_pupil, open_league, refusal
from tests.leagues.tournaments.cast import held


@pytest.fixture
def league(owner):
    league = make_league(owner, name="Rude Club", visibility="public")
    enter(league, owner, "rest", name="Loser")
    return league


def make_history(league):
    run_jobs()
    held(league, "round-robin", games=30)
    services.close_season(season=league.seasons.get(), organiser=league.founder)


def past_bot_names(player):
    rows = [*player.final_standings.all(), *player.entrants.all(), *player.trophies.all()]
    assert len(rows) == 4
    return {row.bot_name for row in rows}


def enter_again(entry):
    return services.enter_league(league=entry.league, version=entry.version, player=entry.bot.owner)


@pytest.mark.parametrize("withdrawn", [False, True])
def test_an_owners_new_name_for_a_bot_reaches_its_past_results(league, teammate, withdrawn):
    entry = enter(league, teammate, "veteran", name="Theo Smith")
    make_history(league)
    if withdrawn:
        services.withdraw_entry(entry=entry)
    api(teammate).patch(f"/api/v1/bots/{entry.bot_id}/", {"name": "Bolt"})
    assert past_bot_names(teammate) == {"Bolt"}


def test_an_organiser_has_no_say_over_a_strangers_names_elsewhere(league, seeded, teammate):
    entry = enter(league, teammate, name="Mine")
    elsewhere = services.enter_league(league=open_league(), version=entry.version, player=teammate)
    organiser = api(league.founder)
    organiser.patch(f"/api/v1/entries/{entry.pk}/", {"bot_name": "Silly"})
    organiser.patch(f"/api/v1/leagues/{league.slug}/members/{entry.membership_id}/", {"name": "Clown"})
    shown = [api().get(f"/api/v1/entries/{row.pk}/").json() for row in (entry, elsewhere)]
    assert [(row["bot_name"], row["player_name"]) for row in shown] == [("Silly", "Clown"), ("Mine", "theo")]
    assert api().get(f"/api/v1/players/{teammate.public_id}/").json()["name"] == "theo"
    assert make_version(teammate, name="Mine").bot.name == "Mine"


def test_an_organisers_names_outlast_leaving_renaming_and_coming_back(league, teammate):
    entry = enter(league, teammate, "veteran", name="Rude")
    make_history(league)
    services.rename_entry(entry=entry, name="Polite")
    services.rename_member(membership=entry.membership, name="Kind")
    services.leave(membership=entry.membership)
    for name in ("Polite", "Ruder"):
        rename_bot(bot=entry.bot, name=name)
    assert past_bot_names(teammate) == {"Polite"}

    again = enter_again(entry)
    assert (again.name, again.player_name, KeptAlias.objects.count()) == ("Polite", "Kind", 0)
    services.rename_entry(entry=again, name="Politer")
    delete_bot(bot=again.bot)
    assert (past_bot_names(teammate), KeptAlias.objects.count()) == ({"Politer"}, 0)


def test_a_profile_has_the_name_that_its_reader_knows_the_player_by(league, teammate):
    services.rename_member(membership=enter(league, teammate).membership, name="Kind")
    for address in ("/leagues/players/{}/", "/api/v1/players/{}/", "/report/?player={}"):
        page = pages().get(address.format(teammate.public_id)).text
        assert ("Kind" in page, "theo" in page) == (True, False)
    assert api(teammate).get(f"/api/v1/players/{teammate.public_id}/").json()["name"] == "theo"


def test_a_renamed_entry_shows_its_published_cards_without_leading_to_its_own_name(league, teammate):
    entry = enter(league, teammate, "attack", name="Nasty")
    cards_page = set_published(version=entry.version, published=True).get_absolute_url()
    assert cards_page in pages().get(entry.get_absolute_url()).text
    services.rename_entry(entry=entry, name="Polite")
    page = pages().get(entry.get_absolute_url()).text
    assert (cards_page in page, "Nasty" in page, "The tree of cards" in page) == (False, False, True)
    set_published(version=entry.version, published=False)
    assert "The tree of cards" not in pages().get(entry.get_absolute_url()).text


def test_a_pupil_cannot_bring_back_a_name_that_the_teacher_replaced(owner):
    league = make_league(owner)
    pupil, classmate = make_pupil(league, "Ada"), make_pupil(league, "Ben")
    entry, twin = enter(league, pupil, name="Rude"), make_version(pupil, name="RUDE").bot
    pages(owner).post(f"/leagues/entries/{entry.pk}/rename/", {"name": "Polite"})
    assert {bot.name for bot in pupil.bots.all()} == {"Polite"}
    services.withdraw_entry(entry=entry)
    entry = enter_again(entry)
    assert entry.name == "Polite"
    for attempt in (lambda: rename_bot(bot=twin, name="r.u.d.e"), lambda: make_version(pupil, name="Rude!")):
        with refusal("name-taken-down"):
            attempt()
    assert make_version(classmate, name="Rude").bot.name == "Rude"

    services.rename_entry(entry=entry, name="Rude")  # It was a mistake.
    assert make_version(pupil, name="Rude").bot.name == "Rude"


def test_a_teacher_cannot_bring_back_a_name_that_the_staff_replaced(owner):
    league = make_league(owner)
    entry = enter(league, make_pupil(league, "Ada"), name="Rude")
    services.rename_entry(entry=entry, name="Polite", as_staff=True)
    with refusal("name-taken-down"):
        services.rename_entry(entry=entry, name="Rude")
    assert entry.player.bots.get().name == "Polite"


def test_what_staff_rename_in_the_open_league_is_renamed_everywhere(league, seeded, teammate):
    entry = enter(open_league(), teammate, name="Nasty")
    set_published(version=entry.version, published=True)
    elsewhere = services.enter_league(league=league, version=entry.version, player=teammate)
    staff = pages(make_user("sam", is_staff=True))
    assert "Its name everywhere" in staff.get(entry.get_absolute_url()).text
    staff.post(f"/leagues/entries/{entry.pk}/rename/", {"name": "Polite"})
    staff.post(f"/leagues/open/players/{entry.membership_id}/", {"name": "Kind", "role": "player"})
    for row in (elsewhere, entry.version):
        page = pages().get(row.get_absolute_url()).text
        assert [name for name in ("Polite", "Kind", "Nasty", "theo") if name in page] == ["Polite", "Kind"]


def test_old_links_arrive_after_a_league_has_moved_twice(league, teammate, monkeypatch):
    monkeypatch.setattr(Pages, "page_size", 1)
    enter(league, teammate, "veteran")
    make_history(league)
    organiser, old = api(league.founder), league.slug
    for name in ("Second", "Polite Club"):
        slug = organiser.patch(f"/api/v1/leagues/{old}/?new_address=true", {"name": name}).json()["slug"]
    assert slug.startswith("polite-club-")
    assert pages().get(f"/leagues/{old}/seasons/1/?page=1")["Location"] == f"/leagues/{slug}/seasons/1/?page=1"
    assert teammate.trophies.filter(link=f"/leagues/{slug}/seasons/1/").exists()
    answer = api().get(f"/api/v1/leagues/{old}/entries/")
    assert (answer.status_code, slug in answer.json()["next"], "rude" in answer.text) == (200, True, False)
    assert pages(teammate).post(f"/leagues/{old}/leave/").status_code == 302
    assert not teammate.memberships.exists()


def test_a_program_keeps_its_slug_and_the_settings_page_moves_it(league):
    old = league.slug
    assert api(league.founder).patch(f"/api/v1/leagues/{old}/", {"name": "Second"}).json()["slug"] == old
    form = {"name": "Third", "visibility": "private", "time_zone": "UTC", "entries_per_player": 1}
    assert pages(league.founder).post(f"/leagues/{old}/settings/", form)["Location"].startswith("/leagues/third-")
    assert [pages(user).get(f"/leagues/{old}/").status_code for user in (league.founder, None)] == [302, 404]


def test_the_open_league_keeps_its_address(seeded):
    services.change_league(league=open_league(), name="Everyone", new_address=True)
    assert League.objects.get(name="Everyone").slug == "open"
