"""Every way of deleting an account goes through one service, and no signal stands behind it."""

import pytest
from django.db.models import signals

from leagues import services
from leagues.classes.services import delete_class
from leagues.models import Entry, FinalStanding, League, Membership
from leagues.tournaments.models import Entrant
from tablebots.accounts.models import User
from tablebots.bots.models import Bot
from tablebots.party import models as party
from tablebots.party.services.games import start_game
from tablebots.site.privacy.deletion import delete_account
from tests.fixtures.cast import PASSWORD, run_jobs
from tests.leagues.cast import enter, make_league, make_pupil, table, table_from_scratch
from tests.leagues.tournaments.cast import held

WAYS = {
    "removed": lambda league, pupil: services.remove_member(membership=pupil.memberships.get()),
    "class deleted": lambda league, pupil: delete_class(league=league),
    "league deleted": lambda league, pupil: services.delete_league(league=league),
    "teacher deleted": lambda league, pupil: delete_account(user=league.founder, password=PASSWORD),
}


@pytest.mark.parametrize("way", WAYS)
def test_however_a_pupil_goes_their_names_and_their_party_games_go_too(owner, way):
    league = make_league(owner)
    pupil = make_pupil(league, "Ada")
    enter(league, pupil, "dodger", name="Ada's bot")
    enter(league, owner, "rest")
    start_game(by=pupil, mode="team", players=["Mum", "Dog"])
    held(league)
    services.close_season(season=league.seasons.get(), organiser=owner)
    WAYS[way](league, pupil)
    run_jobs()
    assert "Ada" not in str([*FinalStanding.objects.values(), *Entrant.objects.values()])
    assert not party.Group.objects.exists()
    assert all(table(left) == table_from_scratch(left) for left in League.objects.all())


@pytest.mark.parametrize("model", [User, Bot, League, Membership, Entry, party.Membership])
def test_saving_or_deleting_a_row_sets_off_no_rule(model):
    hooks = signals.pre_save, signals.post_save, signals.pre_delete, signals.post_delete
    receivers = [receiver for hook in hooks for receiver in hook._live_receivers(model)[0]]
    assert not [receiver for receiver in receivers if receiver.__module__.startswith(("leagues", "tablebots"))]
