"""Names as release 0.1.0 stored them, brought up to date in place and from a backup."""

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from leagues.classes.services import preview_register
from leagues.models import League
from tablebots.accounts.models import User
from tablebots.party.models import Group
from tablebots.party.services.games import start_game
from tablebots.party.services.players import change_player
from tablebots.site.operations.backups import restoring
from tests.fixtures.cast import PASSWORD, api

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]
NAMES = ["D’Arcy", "D'Arcy", "DʼArcy", "O’Neil", "House bot"]


@pytest.fixture
def released(settings, tmp_path):
    """The models of an empty database with the release's tables."""
    settings.DATA_DIR = tmp_path
    with connection.constraint_checks_disabled(), transaction.atomic():
        restoring._drop_tables()
    leaves = MigrationLoader(None).graph.leaf_nodes()
    libraries = {"admin", "auth", "axes", "contenttypes", "sessions"}
    targets = [(app, name if app in libraries else "0001_initial") for app, name in leaves]
    yield MigrationExecutor(connection).migrate(targets).apps
    call_command("migrate", verbosity=0)


def account_opened_by(name):
    token = api().post("/api/v1/tokens/", {"username": name, "password": PASSWORD}).json()["token"]
    return api().get("/api/v1/account/", HTTP_AUTHORIZATION=f"Token {token}").json()["name"]


def check_namesakes():
    for user in User.objects.all():
        user.save()
    assert [account_opened_by(name) for name in [*NAMES, "o'neil"]] == [*NAMES, "O’Neil"]
    game = start_game(by=User.objects.first(), group=Group.objects.get(), mode="team", players=NAMES)
    assert [change_player(player=player, name=player.name).name for player in game.players] == NAMES
    assert game.group.players.count() == len(NAMES)


def test_names_that_now_clash_survive_an_upgrade_and_a_restore(released, tmp_path):
    group = released.get_model("party", "Group").objects.create(name="Ours")
    for name in NAMES:
        released.get_model("accounts", "User").objects.create(
            username=name, username_key=name.casefold(), password=make_password(PASSWORD)
        )
        group.players.create(name=name, name_key=name.casefold(), colour="pink", picture="owl")
    call_command("backup", tmp_path / "site.zip")

    call_command("migrate", verbosity=0)
    check_namesakes()
    call_command("restore", tmp_path / "site.zip", "--replace")
    check_namesakes()


def test_a_stored_pupil_renamed_later_is_known_again_after_an_upgrade_and_a_restore(released, tmp_path, settings):
    def newcomers():
        User.objects.update(nickname="Addy")
        return preview_register(league=League.objects.get(slug="5b"), text="Ada\nBen").names

    pupil = released.get_model("accounts", "User").objects.create(username="pupil-1", nickname="Ada", is_pupil=True)
    released.get_model("leagues", "League").objects.create(name="5B", slug="5b").memberships.create(user=pupil)
    call_command("backup", tmp_path / "site.zip")
    key = settings.SECRET_KEY

    call_command("migrate", verbosity=0)
    assert newcomers() == ["Ben"]
    settings.SECRET_KEY = "that of the machine which restores"
    call_command("restore", tmp_path / "site.zip", "--replace")
    settings.SECRET_KEY = key
    assert newcomers() == ["Ben"]
