import io
import json
import zipfile

import pytest
from django.core.files.base import ContentFile

from leagues.tournaments.models import Tournament
from leagues.tournaments.services import create_tournament
from robots.engine import HOUSE_BOTS, Program
from tablebots.accounts.models import User
from tablebots.bots import photos
from tablebots.party.services.games import start_game
from tests.fixtures.cast import api, make_version, pages, run_jobs
from tests.leagues.cast import enter, make_league

# Every table that points at a user, and where the download has it.
IN_THE_DOWNLOAD = {
    "leagues.KeptAlias": "kept_aliases",
    "party.Team": "party_groups",
    "accounts.Token": "tokens",
    "bots.Bot": "bots",
    "leagues.FinalStanding": "seasons",
    "leagues.League": "leagues",
    "leagues.Membership": "leagues",
    "leagues.Trophy": "trophies",
    "party.Membership": "party_groups",
    "sending.KeptForm": "kept_forms",
    "tournaments.Entrant": "tournaments",
    "workshop.Draft": "drafts",
    "missions.Progress": "missions",
    "challenges.Answer": "answers",
    "teaching.OwnMission": "leagues",
}
LEFT_OUT = {
    "accounts.User_groups": "unused",
    "accounts.User_user_permissions": "unused",
    "admin.LogEntry": "the staff's record",
    "leagues.League_blocked": "the organisers' record",
    "operations.Report": "written by someone else",
    "sending.Receipt": "encrypted, under a key that the site doesn't keep",
    "tournaments.Visit": "a cache of ranks that the download has",
}


def download(user):
    response = pages(user).get("/account/data.zip")
    archive = zipfile.ZipFile(io.BytesIO(b"".join(response.streaming_content)))
    return archive, json.loads(archive.read("data.json"))


def with_photo(version, content):
    version.photo = photos.store(photos.COPIES, ContentFile(content))
    version.save()
    return version


def test_every_table_about_a_player_is_in_the_download_or_has_a_reason(owner):
    relations = [
        field for field in User._meta.get_fields(include_hidden=True) if field.auto_created and field.is_relation
    ]
    assert {field.related_model._meta.label for field in relations} == {*IN_THE_DOWNLOAD, *LEFT_OUT}
    assert set(IN_THE_DOWNLOAD.values()) <= set(download(owner)[1])


@pytest.mark.parametrize("name", ["Bolt", "../../escape", "C:\\con", "🤖", "Zoë"])
def test_bots_of_one_name_each_keep_their_photo_and_program(owner, photo_store, name):
    for program in "attack", "rest":
        with_photo(make_version(owner, program, name=name), f"photo of {program}".encode())
    archive, data = download(owner)
    for bot, program in zip(data["bots"], ["attack", "rest"], strict=True):
        [version] = bot["versions"]
        assert (bot["name"], version["program"]) == (name, {"card": program})
        assert archive.read(version["photo"]).decode() == f"photo of {program}"
        assert archive.read(version["photo"].replace(".jpg", ".txt")).decode() == f"{program}\n"
    assert not [path for path in archive.namelist() if ".." in path or "\\" in path or ":" in path]


def test_a_photo_that_has_gone_missing_does_not_spoil_the_rest(owner, photo_store):
    version = with_photo(make_version(owner), b"photo")
    (photo_store / version.photo.name).unlink()
    assert download(owner)[1]["bots"][0]["versions"][0]["photo"] is None


def test_the_download_has_results_but_no_secret_and_no_rivals_cards(owner, teammate):
    league = make_league(teammate)
    enter(league, owner, HOUSE_BOTS["dodger"])
    enter(league, teammate, Program.from_text("turn-left"), name="Rival")
    run_jobs()
    create_tournament(league=league, organiser=teammate, name="Cup", format="knockout", secret=True)
    run_jobs()
    game = start_game(by=owner, mode="team", players=["Mum", "Bean"])
    api(owner)
    archive, data = download(owner)
    assert data["leagues"][0]["entries"][0]["standing"]["rank"] == 1
    assert data["party_groups"][0]["games"][0]["id"] == str(game.pk)
    assert data["tournaments"][0]["rank"] is None
    assert not data["trophies"]
    text = archive.read("data.json").decode()
    hidden = [owner.password, owner.tokens.get().digest, league.join_code, game.screen_code, "Rival"]
    assert not [secret for secret in hidden if secret in text]
    Tournament.objects.update(secret=False)
    assert download(owner)[1]["tournaments"][0]["rank"] in (1, 2)


def test_the_api_gives_the_download_until_the_quota_is_spent(settings, owner):
    settings.QUOTAS = {"data-downloads": 1}
    first, second = [api(owner).get("/api/v1/account/export/", HTTP_ACCEPT="application/zip") for _time in range(2)]
    assert zipfile.is_zipfile(io.BytesIO(b"".join(first.streaming_content)))
    assert (second.status_code, second.json()["code"]) == (429, "too-many-data-downloads")
