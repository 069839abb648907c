"""Names as release 0.1.0 stored them, brought up to date in place and from a backup."""

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.utils import timezone

from leagues.classes.services import preview_register
from leagues.models import League
from leagues.tournaments.models import Entrant
from robots.engine import RULES_VERSION
from tablebots.accounts.models import User
from tablebots.party.models import Group
from tablebots.party.services.games import start_game
from tablebots.party.services.players import change_player
from tablebots.site.operations.models import Report
from tests.fixtures.cast import PASSWORD, api

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]
NAMES = ["D’Arcy", "D'Arcy", "DʼArcy", "O’Neil", "House bot"]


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


def store_a_moderated_entry(released):
    """An organiser renamed it after a tournament, and it has been reported."""

    def make(label, **fields):
        return released.get_model(label).objects.create(**fields)

    user = released.get_model("accounts.User").objects.get(username="O’Neil")
    league = make("leagues.League", name="Club", slug="club-bbbbbbbb", founder=user)
    membership = make("leagues.Membership", league=league, user=user, alias="Kind")
    bot = make("bots.Bot", owner=user, name="Rude")
    version = make("bots.BotVersion", bot=bot, number=1, program_json={"card": "attack"})
    place = {"membership": membership, "version": version}
    contender = make("leagues.Contender", digest="d", rules_version=RULES_VERSION)
    entry = make("leagues.Entry", league=league, bot=bot, contender=contender, alias="Polite", **place)
    cup = make("tournaments.Tournament", league=league, starts_at=timezone.now())
    kept = {"kept_bot_name": "Rude", "kept_player_name": "O’Neil", "program_json": {}, "is_house": False}
    make("tournaments.Entrant", tournament=cup, seeding=1, player=user, entry=entry, **place, **kept)
    make("operations.Report", kind="entry", target=str(entry.pk), name="Rude, by O’Neil", player=user)
    kind = make("contenttypes.ContentType", app_label="bots", model="bot")
    make("admin.LogEntry", user=user, content_type=kind, object_id="7", object_repr="Rude", action_flag=2)


def check_copies():
    assert Entrant.objects.values_list("kept_bot_name", "kept_player_name").get() == ("Polite", "Kind")
    assert (Report.objects.get().bot.name, LogEntry.objects.get().object_repr) == ("Rude", "bot 7")
    assert League.objects.get(name="Club").named_by.name == "O’Neil"


def test_names_that_now_clash_and_copies_of_names_survive_an_upgrade_and_a_restore(released, tmp_path):
    group = released.get_model("party", "Group").objects.create(name="Ours")
    for name in NAMES:
        released.get_model("accounts", "User").objects.create(
            username=name, username_key=name.casefold(), password=make_password(PASSWORD)
        )
        group.players.create(name=name, name_key=name.casefold(), colour="pink", picture="owl")
    store_a_moderated_entry(released)
    call_command("backup", tmp_path / "site.zip")

    call_command("migrate", verbosity=0)
    check_namesakes()
    check_copies()
    call_command("restore", tmp_path / "site.zip", "--replace")
    check_namesakes()
    check_copies()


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
