from datetime import time

import pytest

from leagues import services
from leagues.classes.services import add_pupils, reissue_slip
from leagues.tournaments import services as tournaments
from tablebots.bots import services as bots
from tablebots.bots.models import Bot
from tablebots.kit.rows import Gone
from tablebots.party.services import games, players
from tests.fixtures.cast import api, make_version, pages
from tests.leagues.cast import enter, make_league
from tests.safety.visits import undone


def test_a_row_deleted_while_the_answer_is_written_is_a_404(seeded, owner, monkeypatch):
    version, enter_league = make_version(owner, "rest"), services.enter_league

    def enter_and_lose_the_bot(**arguments):
        entry = enter_league(**arguments)
        Bot.objects.filter(pk=version.bot_id).delete()
        return entry

    monkeypatch.setattr(services, "enter_league", enter_and_lose_the_bot)
    response = api(owner).post("/api/v1/leagues/open/entries/", {"version": str(version.pk)})
    assert (response.status_code, response.json()["code"]) == (404, "not-found")


def test_a_page_whose_row_goes_while_it_is_drawn_is_a_404(seeded, owner, monkeypatch):
    version, enter_league = make_version(owner, "rest"), services.enter_league

    def enter_and_lose_the_bot(**arguments):
        entry = enter_league(**arguments)
        Bot.objects.filter(pk=version.bot_id).delete()
        return entry

    monkeypatch.setattr(services, "enter_league", enter_and_lose_the_bot)
    assert pages(owner).post("/leagues/open/enter/", {"version": version.pk}).status_code == 404


def test_a_stale_tab_is_told_that_nothing_was_changed(owner):
    league, client = make_league(owner), pages(owner)
    assert client.post(f"/leagues/{league.slug}/delete/").status_code == 302
    for headers in {}, {"HX-Request": "true"}:
        again = client.post(f"/leagues/{league.slug}/new-code/", headers=headers)
        assert (again.status_code, "so nothing was changed" in again.text) == (404, True)


def test_every_service_answers_alike_when_its_row_went_after_it_was_fetched(owner, teammate):
    league = make_league(owner)
    entry = enter(league, teammate)
    plan = {"league": league, "name": "Cup", "format": "swiss"}
    cup = tournaments.create_tournament(organiser=owner, **plan)
    schedule = tournaments.create_schedule(time=time(9), **plan)
    [slip] = add_pupils(league=league, organiser=owner, names=["Ada"])
    game = games.start_game(by=owner, mode="team", players=["Mum", "Dad"])
    player, team, season = game.players[0], game.team, league.seasons.get()
    writes = [
        (league, lambda: services.change_join_code(league=league)),
        (league, lambda: services.change_league(league=league, frozen=True)),
        (league, lambda: services.close_season(season=season, organiser=owner)),
        (entry.membership, lambda: services.set_role(membership=entry.membership, role="organiser")),
        (slip.membership, lambda: reissue_slip(pupil=slip.membership)),
        (cup, lambda: tournaments.start_now(tournament=cup)),
        (schedule, lambda: tournaments.change_schedule(schedule=schedule, paused=True)),
        (teammate, lambda: make_league(teammate)),
        (entry, lambda: services.rename_entry(entry=entry, name="New")),
        (entry.membership, lambda: services.rename_member(membership=entry.membership, name="New")),
        (entry.bot, lambda: bots.rename_bot(bot=entry.bot, name="New")),
        (entry.bot, lambda: bots.set_published(version=entry.version, published=False)),
        (entry.bot, lambda: bots.confirm_version(version=entry.version)),
        (entry.bot, lambda: bots.delete_photo(version=entry.version)),
        (game, lambda: games.set_abandoned(game=game, abandoned=True)),
        (game.group, lambda: players.change_player(player=player, name="Ma")),
        (game.group, lambda: players.change_team(team=team, by=owner, name="Us")),
    ]
    for row, write in writes:
        with undone():
            type(row).objects.filter(pk=row.pk).delete()
            with pytest.raises(Gone):
                write()
