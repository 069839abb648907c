import json
import re
from functools import partial
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from leagues.classes.services import delete_class
from leagues.services import delete_league, join
from leagues.teaching.assignments import set_work
from leagues.teaching.comments import write_comment
from leagues.teaching.models import Assignment, OwnMission
from leagues.teaching.own import proofs, services
from leagues.teaching.quotas import SEARCH_SECONDS
from leagues.teaching.shelf import find_own, missions_for
from robots.engine import Program
from robots.missions import CHAPTERS, MISSIONS, judge, parse_mission
from robots.missions import search as searching
from tablebots.accounts import metering
from tablebots.accounts.models import Maker
from tablebots.kit.refusals import Refusal
from tablebots.missions.models import Attempt, Progress
from tablebots.missions.quotas import MISSION_SECONDS
from tablebots.missions.services import record_attempt
from tests.fixtures.cast import api, markup, pages, run_jobs
from tests.fixtures.languages import READER, speaking
from tests.fixtures.traces import columns_holding
from tests.leagues.cast import make_league
from tests.leagues.classes.cast import make_class
from tests.tablebots.site.privacy.test_export import download

CORNER = {
    "title": "Zebra crossing",
    "story": "Quokkas wait.",
    "hints": ["Xylophone first."],
    "turns": 9,
    "start": {"squares": [[0, 4], [0, 3]], "headings": "N"},
    "goal": {"visit": [[4, 0]], "unharmed": True},
    "cards": ["forward", "turn-right", "edge", "rest"],
}
ANSWER = "edge 1\n  yes: turn-right\n  no: forward\n"
LONG_ANSWER = "edge 1\n  yes: turn-right\n  no: edge 2\n    yes: forward\n    no: forward\n"


@pytest.fixture
def room(owner):
    league, slips = make_class(owner)
    ada, ben = (slip.membership.user for slip in slips)
    url = f"/api/v1/leagues/{league.slug}/own-missions/"
    return SimpleNamespace(league=league, teacher=owner, ada=ada, ben=ben, her=api(owner), url=url)


def write(room, **changes):
    return services.write_mission(league=room.league, organiser=room.teacher, given=CORNER | changes)


def attempt(user, own, program):
    return api(user).post(f"/api/v1/missions/{own.slug}/attempts/", {"program": program})


def seen_by(user, own):
    return api(user).get(f"/api/v1/missions/{own.slug}/")


def searched(room, own):
    assert room.her.post(f"{room.url}{own.slug}/search/").json()["searching"]
    run_jobs()
    return room.her.get(f"{room.url}{own.slug}/").json()


def test_a_draft_is_hers_alone_until_she_passes_it_and_its_solution_waits_for_each_pupils_pass(
    room, outsider, django_assert_num_queries
):
    own = write(room)
    assert attempt(room.teacher, own, "forward").json()["progress"]["par"] is None
    assert (seen_by(room.ada, own).status_code, own.slug in missions_for(room.league)) == (404, False)

    assert attempt(room.teacher, own, LONG_ANSWER).json()["progress"]["par"] == 5
    write(room, solution=ANSWER)
    with django_assert_num_queries(1):
        *built_in, first, _second = missions_for(room.league).values()
    assert (built_in, first.slug, first.par) == (list(MISSIONS.values()), own.slug, 5)
    assert first.chapter not in {chapter.slug for chapter in CHAPTERS}
    assert [seen_by(user, own).status_code for user in (room.ada, outsider, None)] == [200, 404, 404]

    assert attempt(room.ada, own, "forward").json()["progress"]["solution"] is None
    assert '"solution": null' in pages(room.ada).get(own.play_url).text
    passed = attempt(room.ada, own, ANSWER).json()["progress"]
    assert (passed["stars"], passed["solution"]) == (3, Program.from_text(LONG_ANSWER).to_json())  # Not her own.
    assert seen_by(room.ben, own).json()["solution"] is None
    assert attempt(room.teacher, own, ANSWER).json()["progress"]["par"] == 3


def test_new_rules_void_the_proof_and_the_attempts_but_no_star_and_new_words_void_nothing(room):
    own = write(room, solution=ANSWER)
    attempt(room.ada, own, ANSWER), attempt(room.ben, own, "rest")
    as_ben_opened_it = find_own(room.ben, own.slug)
    put = partial(room.her.put, f"{room.url}{own.slug}/")

    reworded = CORNER | {"title": "Other", "cards": CORNER["cards"][::-1], "stars": [{"cards": 3}]}
    assert (put({"mission": reworded, "revision": 1}).json()["proven"], Attempt.objects.count()) == (True, 2)
    assert put({"mission": CORNER, "revision": 1}).json()["code"] == "changed-elsewhere"

    assert not put({"mission": CORNER | {"turns": 12}}).json()["proven"]
    assert (seen_by(room.ada, own).status_code, Attempt.objects.count()) == (404, 0)
    late = Program.from_text(ANSWER)
    verdict = judge(as_ben_opened_it.mission, late)
    with pytest.raises(Refusal, match="has just changed"):
        record_attempt(maker=Maker(room.ben), mission=as_ben_opened_it, program=late, verdict=verdict)

    attempt(room.teacher, own, ANSWER)
    ada, ben = seen_by(room.ada, own).json(), seen_by(room.ben, own).json()
    assert (ada["stars"], ada["solution"], ben["tries"]) == (3, None, 0)
    assert attempt(room.ada, own, LONG_ANSWER).json()["progress"]["solution"] == late.to_json()


def test_a_page_that_shows_earlier_rules_counts_no_try_until_it_is_loaded_again(room):
    own, tablet = write(room, solution=ANSWER), pages(room.ada)

    def run_url():
        return tablet.get(own.play_url).context["setup"]["urls"]["run"]

    def run_after(url, **changes):
        services.change_mission(own=own, organiser=room.teacher, given=CORNER | changes | {"solution": ANSWER})
        return api(room.ada).post(url, {"program": "rest"})

    opened = run_url()
    assert run_after(opened, hints=["Turn."]).status_code == 200
    assert (run_after(opened, turns=12).json()["code"], Attempt.objects.count()) == ("mission-changed", 0)
    assert (run_after(run_url(), turns=12).status_code, Attempt.objects.count()) == (200, 1)


def test_set_work_that_is_a_draft_again_is_named_and_not_counted_as_finished(room):
    own = write(room, solution=ANSWER)
    set_work(league=room.league, missions=[own.slug])
    set_work(league=room.league, missions=[own.slug, "lookout"])
    services.change_mission(own=own, organiser=room.teacher, given=CORNER | {"turns": 12})
    page = markup(pages(room.teacher).get(f"/leagues/{room.league.slug}/class/work/"))
    assert page.count(f'<a href="{own.get_absolute_url()}"><bdi>Zebra crossing</bdi></a>') == 2
    assert re.findall(r"Finished: \d of 2", page) == ["Finished: 0 of 2"]


def test_once_set_it_is_on_the_home_page_and_in_the_grid_where_stars_outlast_new_rules(room, teammate):
    own, base = write(room), f"/api/v1/leagues/{room.league.slug}"
    join(league=room.league, player=teammate)
    assert room.her.post(f"{base}/assignments/", {"missions": [own.slug]}).status_code == 400
    attempt(room.teacher, own, ANSWER)
    assert room.her.post(f"{base}/assignments/", {"missions": [own.slug]}).status_code == 201
    assert own.play_url in pages(room.ada).get("/").text
    attempt(room.ada, own, ANSWER), attempt(room.ben, own, "rest"), attempt(teammate, own, ANSWER)

    def column():
        rows = room.her.get(f"{base}/progress/").json()["results"]
        return [(row["missions"][own.slug]["stars"], row["missions"][own.slug]["tries"]) for row in rows]

    assert column() == [(3, 1), (0, 1), (3, 1)]
    assert own.play_url in pages(room.ada).get("/missions/").text  # Her way back to it, once it is passed.
    services.change_mission(own=own, organiser=room.teacher, given=CORNER | {"cards": CORNER["cards"][:3]})
    assert own.play_url not in pages(room.ben).get("/").text
    attempt(room.teacher, own, ANSWER)
    assert column() == [(3, 1), (0, 0), (3, 1)]
    cell = f"/leagues/{room.league.slug}/class/progress/{room.ada.memberships.get().pk}/{own.slug}/"
    assert "Passed with 3 stars" in pages(room.teacher).get(cell).text


def test_the_search_proves_a_mission_or_says_what_it_has_ruled_out(room, monkeypatch):
    found = searched(room, write(room))
    assert (found["par"], found["par_proven"], found["searching"]) == (3, True, False)
    assert judge(parse_mission(json.dumps(CORNER)), Program.from_json(found["solution"])).passed
    assert searched(room, write(room, solution=LONG_ANSWER))["par"] == 3

    none = searched(room, write(room, max_cards=2))
    assert (none["proven"], none["ruled_out"]) == (False, 2)
    assert "No program of up to 2 cards can pass" in none["summary"]

    monkeypatch.setattr(proofs, "SECONDS", 0)
    duel = {"start": {}, "rivals": [{"program": "dodger"}], "goal": {"defeat": True}, "pass": 0.9}
    assert "too big for the search" in searched(room, write(room, **duel))["summary"]


def test_a_search_is_one_at_a_time_and_paid_for_and_proves_nothing_about_newer_rules(room, monkeypatch):
    own, other = write(room), write(room)
    smallest_bot = searching.smallest_bot

    def change_meanwhile(mission, **limits):
        services.change_mission(own=own, organiser=room.teacher, given=CORNER | {"turns": 2})
        return smallest_bot(mission, **limits)

    monkeypatch.setattr(searching, "smallest_bot", change_meanwhile)
    room.her.post(f"{room.url}{own.slug}/search/")
    assert room.her.post(f"{room.url}{other.slug}/search/").json()["code"] == "search-busy"
    after = searched(room, own)
    assert (after["proven"], after["searching"], after["ruled_out"]) == (False, False, None)

    SEARCH_SECONDS.record(room.teacher, SEARCH_SECONDS.limit)
    assert room.her.post(f"{room.url}{other.slug}/search/").status_code == 429


def test_a_saved_file_loads_as_it_was_and_a_claimed_solution_is_judged(room):
    def load(content):
        return room.her.post(room.url, {"file": SimpleUploadedFile("a.json", content)}, format="multipart").json()

    own = write(room, title="Über/Ecke", solution=ANSWER)
    saved = room.her.get(f"{room.url}{own.slug}/file/").content
    assert parse_mission(saved) == own.mission
    for user, expected in (room.teacher, [json.loads(saved)]), (room.ada, []):
        assert download(user)[1]["leagues"][0]["own_missions"] == expected
    for content in saved, saved.decode().replace("\n", "\r\n").encode("utf-16"):
        loaded = load(content)
        assert (loaded["mission"], loaded["proven"]) == (own.mission.to_json(), True)

    for claim in "forward", "attack":  # One fails, and the other isn't on offer.
        assert not load(json.dumps(CORNER | {"solution": claim}).encode())["proven"]
    listed = load(json.dumps(MISSIONS["four-corners"].to_json()).encode())
    assert (listed["par"], listed["par_proven"]) == (3, False)
    assert 'Did you mean "turns"?' in load(b'{"turn": 3}')["fields"]["file"][0]
    assert "too big" in load(b" " * 900_000)["detail"]


def test_a_copy_has_the_proof_and_a_life_of_its_own_and_there_are_limits(room, outsider, settings):
    own, second, foreign = write(room, solution=ANSWER), make_league(room.teacher), make_league(outsider)
    join(league=foreign, player=room.teacher)

    def copy_to(league):
        return room.her.post(f"{room.url}{own.slug}/copies/", {"league": league.slug}).json()

    copied = copy_to(second)["slug"]
    assert (copied in missions_for(second), find_own(room.ada, copied)) == (True, None)
    titles = [copy_to(league)["mission"]["title"] for league in (room.league, room.league)]
    assert (missions_for(second)[copied].mission, titles) == (own.mission, ["Zebra crossing (2)", "Zebra crossing (3)"])
    assert pages(room.teacher).get(own.get_absolute_url()).context["classes"] == [second, room.league]
    assert copy_to(foreign)["code"] == "no-such-class"

    settings.QUOTAS = {"own-missions": 1}
    assert copy_to(second)["code"] == "too-many-own-missions"
    assert room.her.post(room.url, {"mission": CORNER}).json()["code"] == "too-many-own-missions"
    MISSION_SECONDS.record(room.teacher, MISSION_SECONDS.limit)
    assert room.her.put(f"{room.url}{own.slug}/", {"mission": CORNER}).status_code == 429


def test_only_a_mission_that_may_be_slow_to_judge_waits_for_a_busy_judge(room, monkeypatch):
    gamblers = [{"program": "gambler", "squares": [[x, 0]], "headings": "S"} for x in (2, 3)]
    light, heavy = write(room), write(room, rivals=gamblers)
    monkeypatch.setattr(metering, "MOST_THREADS", 0)
    assert [attempt(room.teacher, own, ANSWER).status_code for own in (light, heavy)] == [201, 429]


def test_her_texts_are_never_looked_up_as_translations(room):
    texts = {"title": "Missions", "story": "100% %(name)s {0}", "hints": [str(MISSIONS["first-steps"].mission.story)]}
    own = write(room, **texts, solution=ANSWER)
    with speaking(READER):
        briefing, page = seen_by(room.ada, own).json(), pages(room.teacher).get(own.get_absolute_url()).text
    assert {key: briefing["mission"][key] for key in texts} == texts
    assert briefing["tasks"][0].startswith(READER)
    assert f"<bdi>{texts['story']}</bdi>" in page


@pytest.mark.parametrize("what", ["mission", "class", "league"])
def test_deleting_leaves_no_attempt_or_text(room, teammate, what):
    own = write(room, solution=ANSWER)
    join(league=room.league, player=teammate)
    for user in room.ada, teammate, room.teacher:
        attempt(user, own, ANSWER)
    api(teammate).post("/api/v1/missions/first-steps/attempts/", {"program": "forward"})
    set_work(league=room.league, missions=[own.slug]), set_work(league=room.league, missions=[own.slug, "first-steps"])
    on_shelf, member = missions_for(room.league)[own.slug], teammate.memberships.get()
    write_comment(pupil=member, mission=on_shelf, author=room.teacher, text="Walrus")
    traces = [own.slug, "Zebra", "Quokkas", "Xylophone", "Walrus"]
    assert {word for word, _column in columns_holding(traces)} == set(traces)
    if what == "mission":
        assert room.her.delete(f"{room.url}{own.slug}/").status_code == 204
    else:
        (delete_class if what == "class" else delete_league)(league=room.league)
    assert (columns_holding(traces), OwnMission.objects.count()) == (set(), 0)
    assert (Progress.objects.get().mission, Attempt.objects.count()) == ("first-steps", 1)
    assert [each.missions for each in Assignment.objects.all()] == ([] if what == "league" else [["first-steps"]])
