"""Every button on every page is pressed. One that destroys or reveals anything must ask first."""

from copy import deepcopy

import pytest
from django.apps import apps

from leagues.classes.models import Slip
from leagues.models import League, Season
from leagues.tournaments.models import Tournament
from tablebots.bots.models import BotVersion
from tablebots.party.models import Group
from tests.fixtures.cast import pages
from tests.fixtures.forms import buttons_in
from tests.safety.table import PAGES, rows
from tests.safety.visits import BOOKKEEPING, undone

pytestmark = pytest.mark.slow

# By label, with the reason that they need no `data-confirm`.
QUESTIONS_THEMSELVES = {"Delete for good": "its whole page is the question"}


def precious():
    """Every row, every secret, and every code that someone may have been given."""
    kept = set()
    for model in apps.get_models():
        if model._meta.label not in {*BOOKKEEPING, "jobs.Job"}:
            kept |= {(model._meta.label, pk) for pk in model._base_manager.values_list("pk", flat=True)}
    for name, values in {
        "secret cards": BotVersion.objects.filter(published=False).values_list("pk"),
        "secret results": Tournament.objects.filter(secret=True).values_list("pk"),
        "a tournament to come": Tournament.objects.unfinished().values_list("pk"),
        "a photo": BotVersion.objects.exclude(photo="").values_list("pk"),
        "a season": Season.objects.filter(closes_at=None).values_list("pk"),
        "a join code": League.objects.values_list("join_code"),
        "an invitation": Group.objects.values_list("invite_code"),
        "a slip": Slip.objects.values_list("seed"),
    }.items():
        kept |= {(name, value) for value in values}
    return kept


def every_button(world, clients):
    found = {}
    for row in rows(PAGES, world.values):
        for role in clients if row.method == "GET" else ():
            with undone():
                page = clients[role].get(row.url) if row.expected[role] == "yes" else None
            if page and page.get("Content-Type", "").startswith("text/html"):
                for button in buttons_in(page.text, row.url):
                    found.setdefault((button.action, button.label, button.asks), (role, button))
    return found.values()


def test_a_button_that_destroys_or_reveals_asks_first(world):
    League.objects.update(entries_per_player=1)  # So that another bot can only be entered in place of one.
    Tournament.objects.filter(pk=world.values["next_cup"]).update(secret=True)
    clients = {role: pages(world.users[role]) for role in ("owner", "organiser")}
    before, destroying = precious(), {}
    for role, button in every_button(world, clients):
        with undone():
            client = deepcopy(clients[role])  # It keeps its cookies, whichever button logs it out.
            client.post(button.action, button.fields)
            if lost := {name for name, _value in before - precious()}:
                destroying[button.label, button.asks] = sorted(lost)

    silent = {label: lost for (label, asks), lost in destroying.items() if not asks}
    assert silent.keys() == QUESTIONS_THEMSELVES.keys(), silent
    for label in "Enter in place of", "Show everyone the results", "Stop keeping it secret", "Publish", "Revoke":
        assert any(pressed.startswith(label) for pressed, _asks in destroying), f"{label} was not tried"
