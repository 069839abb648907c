import json

import pytest

from robots.engine import HOUSE_BOTS
from tablebots.bots.models import Bot, BotVersion
from tests.fixtures.cast import api, make_user, make_version

DODGER = HOUSE_BOTS["dodger"]


def test_a_player_makes_renames_and_deletes_a_bot(owner):
    client = api(owner)
    made = client.post("/api/v1/bots/", {"name": "  Tin \n Can "})
    assert (made.status_code, made.json()["name"], made.json()["current_version"]) == (201, "Tin Can", None)
    url = f"/api/v1/bots/{made.json()['id']}/"
    assert client.patch(url, {"name": "Zoë"}).status_code == 200
    assert [bot["name"] for bot in client.get("/api/v1/bots/").json()["results"]] == ["Zoë"]
    assert client.delete(url).status_code == 204
    assert client.get("/api/v1/bots/").json() == {"results": [], "next": None}


@pytest.mark.parametrize("name", ["", " ", "\u200b", "x" * 61, "a\0b", None, ["Bolt"]])
def test_a_bad_name_is_refused(owner, name):
    response = api(owner).post("/api/v1/bots/", {"name": name})
    assert response.status_code == 400
    assert "name" in response.json()["fields"]
    assert not Bot.objects.exists()


@pytest.mark.parametrize("program", [DODGER.to_json(), DODGER.to_text(), json.dumps(DODGER.to_json())])
def test_a_program_in_either_form_becomes_the_next_version(owner, program):
    bot = make_version(owner).bot
    version = api(owner).post(f"/api/v1/bots/{bot.pk}/versions/", {"program": program}).json()
    assert (version["number"], version["status"], version["problems"]) == (2, "ok", [])
    assert version["program"] == DODGER.to_json()
    assert api(owner).get(f"/api/v1/bots/{bot.pk}/").json()["current_version"] == version["id"]


def full_tree(rows):
    return {"card": "coin", "yes": full_tree(rows - 1), "no": full_tree(rows - 1)} if rows > 1 else {"card": "rest"}


@pytest.mark.parametrize(
    ("program", "cause"),
    [("atack", "attack"), ({"card": "coin", "yes": {"card": "rest"}}, "no"), (full_tree(9), "255"), (7, "card")],
)
def test_a_bad_program_is_refused_with_its_cause(owner, program, cause):
    bot = make_version(owner).bot
    response = api(owner).post(f"/api/v1/bots/{bot.pk}/versions/", {"program": program})
    assert (response.status_code, response.json()["code"]) == (400, "bad-program")
    assert cause in response.json()["detail"].lower()
    assert bot.versions.count() == 1


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"\xff\xfe", b'{"program":' + b"[" * 100_000, b'{"program": null}'])
def test_a_broken_body_is_refused(owner, body):
    url = f"/api/v1/bots/{make_version(owner).bot.pk}/versions/"
    response = api(owner).post(url, body, content_type="application/json")
    assert response.status_code == 400
    assert response.json()["detail"]


def test_a_body_saved_with_a_byte_order_mark_is_read(owner):
    body = '{"name": "Zoë"}'.encode("utf-8-sig")
    assert api(owner).post("/api/v1/bots/", body, content_type="application/json").json()["name"] == "Zoë"


def test_an_outsider_cannot_tell_a_private_version_from_a_missing_one(owner, outsider):
    hidden = api(outsider).get(f"/api/v1/versions/{make_version(owner).pk}/")
    missing = api(outsider).get("/api/v1/versions/00000000-0000-0000-0000-000000000000/")
    assert (hidden.status_code, hidden.json()) == (404, missing.json())


def test_a_published_program_can_be_read_and_copied_until_it_is_taken_back(owner, outsider):
    url = f"/api/v1/versions/{make_version(owner, 'dodger').pk}/"
    assert api(outsider).post(f"{url}copy/").status_code == 404
    api(owner).patch(url, {"published": True})
    assert api().get(url).json()["program"] == DODGER.to_json()
    assert api(outsider).patch(url, {"published": False}).status_code == 404
    assert api(outsider).post(f"{url}copy/").status_code == 201
    api(owner).patch(url, {"published": False})
    assert api(outsider).get(url).status_code == 404
    assert outsider.bots.get().current_version.program == DODGER


def test_a_pupil_cannot_publish(db):
    pupil = make_user("pip", is_pupil=True)
    assert api(pupil).patch(f"/api/v1/versions/{make_version(pupil).pk}/", {"published": True}).status_code == 403


def test_an_unsure_version_counts_only_once_it_is_confirmed(owner):
    good = make_version(owner)
    unsure = make_version(owner, "dodger", bot=good.bot)
    BotVersion.objects.filter(pk=unsure.pk).update(status="unsure", problems=[{"code": "weak", "message": "Check."}])
    assert Bot.objects.get().current_version == good
    assert api(owner).patch(f"/api/v1/versions/{unsure.pk}/", {"published": True}).status_code == 409
    for _ in range(2):
        confirmed = api(owner).post(f"/api/v1/versions/{unsure.pk}/confirm/").json()
        assert (confirmed["status"], confirmed["problems"]) == ("ok", [])
    assert Bot.objects.get().current_version == unsure


@pytest.mark.parametrize("status", ["reading", "rejected"])
def test_a_version_without_a_program_cannot_be_confirmed(owner, status):
    version = make_version(owner)
    BotVersion.objects.update(status=status, program_json=None, digest="")
    response = api(owner).post(f"/api/v1/versions/{version.pk}/confirm/")
    assert (response.status_code, response.json()["code"]) == (409, f"version-{status}")


def test_bots_and_versions_stop_at_their_quotas(owner, settings):
    settings.QUOTAS = {"bots": 1, "versions": 1}
    bot = make_version(owner).bot
    assert api(owner).post("/api/v1/bots/", {"name": "Two"}).json()["code"] == "too-many-bots"
    assert (
        api(owner).post(f"/api/v1/bots/{bot.pk}/versions/", {"program": "rest"}).json()["code"] == "too-many-versions"
    )
