import io
import json
import zipfile

import pytest

from robots.missions import MISSIONS
from tablebots.accounts.models import User, Visitor
from tablebots.missions.models import Attempt, Progress
from tablebots.missions.quotas import MISSION_SECONDS
from tests.fixtures.cast import PASSWORD, api, delete_user, pages

pytestmark = pytest.mark.django_db

WALL_WALKER = "edge 1\n  yes: turn-right\n  no: forward\n"


def attempt(client, program, slug="first-steps", **headers):
    body = json.dumps({"program": program})
    return client.post(f"/api/v1/missions/{slug}/attempts/", body, content_type="application/json", headers=headers)


def standing(client, slug="first-steps"):
    found = client.get(f"/api/v1/missions/{slug}/").json()
    return found["passed"], found["stars"], found["tries"]


def kept(client):
    return [row["program"]["card"] for row in client.get("/api/v1/missions/first-steps/attempts/").json()["results"]]


def test_an_attempt_is_judged_and_counts_for_the_caller_alone(owner, outsider):
    client = api(owner)
    failed = attempt(client, "step-back").json()
    assert (failed["chance"], failed["passed"], failed["stars"], failed["success"]) == (0, False, 0, None)
    assert failed["failure"]["game"]["turns"][0][0]["crash"] == "wall"
    passed = attempt(client, {"card": "forward"}).json()
    assert (passed["chance"], passed["passed"], passed["stars"], passed["failure"]) == (1, True, 3, None)
    assert passed["progress"]["next"]["slug"] == list(MISSIONS)[1]
    attempt(client, "turn-right")
    assert standing(client) == (True, 3, 3)
    assert kept(client) == ["step-back", "forward", "turn-right"]
    listed = client.get("/api/v1/missions/").json()["results"]
    assert [(row["slug"], row["stars"]) for row in listed] == [(slug, 3 * (slug == "first-steps")) for slug in MISSIONS]
    for other in (api(outsider), api()):
        assert (standing(other), kept(other)) == ((False, 0, 0), [])


def test_no_solution_is_sent_before_its_mission_is_passed(owner):
    client = pages(owner)
    for slug, built_in in MISSIONS.items():
        assert client.get(f"/api/v1/missions/{slug}/").json()["solution"] is None
        if built_in.par > 3:  # Anything smaller is also a part of some other bot.
            everything = client.get(f"/missions/{slug}/").text + client.get(f"/api/v1/missions/{slug}/").text
            squeezed = "".join(everything.split())
            assert json.dumps(built_in.solution.to_json(), separators=(",", ":")) not in squeezed, slug
    assert attempt(client, "step-back").json()["progress"]["solution"] is None
    assert attempt(client, "forward").json()["progress"]["solution"] == {"card": "forward"}
    assert client.get(f"/api/v1/missions/{list(MISSIONS)[1]}/").json()["solution"] is None


@pytest.mark.parametrize(("program", "words"), [("attack", "attack"), ("fly", "fly"), (None, "program"), ("", "")])
def test_a_bad_program_is_refused_with_its_cause_and_counts_for_nothing(program, words):
    answer = attempt(api(), program)
    assert answer.status_code == 400
    assert words in answer.json()["detail"].lower()
    assert not Visitor.objects.exists()


def test_an_unknown_mission_is_not_found(owner):
    assert attempt(api(owner), "forward", "no-such-mission").status_code == 404
    assert pages().get("/missions/no-such-mission/").status_code == 404


def test_another_sites_form_cannot_begin_a_visitor():
    assert attempt(api(), "forward", origin="http://elsewhere.invalid").status_code == 403
    assert attempt(api(), "forward", origin="http://testserver").status_code == 201


def test_the_first_and_the_newest_attempts_are_kept_and_the_rest_still_count(owner, settings):
    settings.QUOTAS = {"attempts": 3}
    client = api(owner)
    for program in ("turn-right", "forward", "turn-right", "step-back", "step-back"):
        attempt(client, program)
    assert kept(client) == ["turn-right", "step-back", "step-back"]
    assert standing(client) == (True, 3, 5)
    assert client.get("/api/v1/missions/first-steps/").json()["best"] == {"card": "forward"}


def test_the_best_program_is_the_one_with_most_stars_and_then_fewest_cards(owner):
    client, short = api(owner), MISSIONS["four-corners"].solution.to_json()
    long = {"card": "edge", "numbers": [1], "yes": short, "no": short}
    assert attempt(client, long, "four-corners").json()["progress"]["best"] == long
    assert attempt(client, short, "four-corners").json()["progress"]["best"] == short
    assert attempt(client, long, "four-corners").json()["progress"]["best"] == short


def test_a_visitor_who_joins_has_their_stars_and_the_next_one_has_none():
    browser = pages()
    attempt(browser, "forward")
    browser.post("/account/register/", {"username": "newcomer", "password": PASSWORD})
    assert standing(api(User.objects.named("newcomer"))) == (True, 3, 1)
    browser.post("/account/logout/")
    assert standing(browser) == (False, 0, 0)


def test_a_player_who_played_before_logging_in_keeps_the_better_of_both(owner):
    attempt(api(owner), "step-back")
    browser = pages()
    attempt(browser, "forward")
    attempt(browser, WALL_WALKER, "four-corners")
    browser.post("/account/login/", {"username": owner.username, "password": PASSWORD})
    assert standing(browser) == (False, 0, 1)
    browser.post("/account/visitor/me/")
    assert (standing(browser), kept(browser)) == ((True, 3, 2), ["step-back", "forward"])
    assert standing(browser, "four-corners")[0]


def test_a_player_who_has_used_their_seconds_waits_and_their_classmates_do_not(owner, outsider, settings):
    settings.QUOTAS = {"mission-seconds": 1}
    MISSION_SECONDS.record(owner, 1)
    assert attempt(api(owner), "forward").json()["code"] == "too-many-mission-seconds"
    assert [attempt(client, "forward").status_code for client in (api(outsider), api())] == [201, 201]


def test_attempts_are_in_the_download_and_go_with_the_account(owner):
    attempt(api(owner), "forward")
    archive = zipfile.ZipFile(io.BytesIO(pages(owner).get("/account/data.zip").getvalue()))
    [mission] = json.loads(archive.read("data.json"))["missions"]
    assert (mission["mission"], mission["stars"]) == ("first-steps", 3)
    assert [row["program"] for row in mission["attempts"]] == [{"card": "forward"}]
    delete_user(owner)
    assert not Progress.objects.exists()
    assert not Attempt.objects.exists()
