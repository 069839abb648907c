import io
import json
import re
import zipfile
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from leagues.classes.board import progress_of
from leagues.classes.services import delete_class
from leagues.jobs import update_standings
from leagues.services import enter_league
from leagues.teaching.mistakes import jobs
from leagues.teaching.models import Diagnosis, Example
from robots.engine import HOUSE_BOTS
from tablebots.bots import services as bots
from tablebots.bots.models import BotVersion
from tablebots.jobs.claims import Claim
from tablebots.jobs.models import Job
from tablebots.missions.models import Attempt
from tablebots.site.privacy.export import write_export
from tests.fixtures.cast import api, make_version, markup, pages, run_jobs
from tests.leagues.classes.cast import make_class
from vision.samples import SAMPLES

RIGHT = "edge 1\n yes: turn-right\n no: forward"
SWAPPED = "edge 1\n yes: forward\n no: turn-right"
LONG = """edge 1
 yes: turn-right
 no: edge 2
  yes: forward
  no: edge 3
   yes: forward
   no: edge 4
    yes: forward
    no: forward"""
POLL = {"HX-Request": "true"}


def answer(pupil, program, mission="round-the-corner"):
    response = api(pupil).post(f"/api/v1/missions/{mission}/attempts/", {"program": program})
    assert response.status_code == 201, response.text


def a_class(teacher, *names):
    league, slips = make_class(teacher, names)
    return league, [slip.membership.user for slip in slips]


def kinds(league):
    return [[found.kind for found in each.misunderstandings] for each in progress_of(league)]


def test_the_board_groups_pupils_by_their_latest_attempt_and_newest_bot(owner):
    league, [ada, ben, cy, di] = a_class(owner, "Ada", "Ben", "Cy", "Di")
    answer(ada, SWAPPED, "four-corners")
    answer(ben, "forward")
    make_version(cy, SWAPPED)
    answer(di, "forward")
    answer(di, RIGHT)
    make_version(di, RIGHT, bot=make_version(di, "forward").bot)
    answer(owner, SWAPPED)
    assert not Diagnosis.objects.exists()
    assert Job.objects.filter(kind="diagnose").count() == 4
    run_jobs()

    teacher, base = pages(owner), f"/leagues/{league.slug}/class/"
    board = markup(teacher.get(base))
    assert board.index("<h3>Walks into walls") < board.index("<h3>YES and NO swapped")
    assert (board.count('stage-ready muddled"'), board.count('stage-ready"')) == (1, 2)  # One is the tally.
    assert "It passes if YES and NO change places under &quot;edge 1&quot;." in board
    groups = api(owner).get(f"/api/v1/leagues/{league.slug}/misunderstandings/").json()["results"]
    assert [(group["kind"], [case["name"] for case in group["pupils"]]) for group in groups] == [
        ("walls", ["Ada", "Ben", "Cy"]),
        ("swapped", ["Ada", "Cy"]),
    ]
    assert (groups[0]["example"]["mission"], groups[0]["example"]["place"]) == ("round-the-corner", 0)
    pupils = api(owner).get(f"/api/v1/leagues/{league.slug}/pupils/").json()["results"]
    assert [len(pupil["misunderstandings"]) for pupil in pupils] == [2, 1, 2, 0]
    assert "YES and NO swapped; Walks into walls" in teacher.get(f"{base}status.csv").text
    assert "its score against the guards goes from" in teacher.get(f"{base}{pupils[2]['id']}/").text
    assert "Walks into walls" in teacher.get(f"{base}progress/{pupils[3]['id']}/round-the-corner/").text
    attempts = api(owner).get(f"/api/v1/leagues/{league.slug}/progress/{pupils[3]['id']}/round-the-corner/attempts/")
    assert [len(attempt["misunderstandings"]) for attempt in attempts.json()["results"]] == [1, 0]
    for pupil, expected in (pupils[2], ["swapped", "walls"]), (pupils[3], []):
        newest, *older = (
            api(owner).get(f"/api/v1/leagues/{league.slug}/pupils/{pupil['id']}/versions/").json()["results"]
        )
        assert [found["kind"] for found in newest["misunderstandings"]] == expected
    assert [version["misunderstandings"] for version in older] == [None]

    answer(ada, RIGHT)
    mended = make_version(cy, RIGHT, name="Second")
    assert kinds(league)[0] == ["swapped", "walls"]
    run_jobs()
    assert kinds(league) == [[], ["walls"], [], []]
    bots.delete_bot(bot=mended.bot)
    assert kinds(league)[2] == ["swapped", "walls"]


def test_only_the_later_of_two_classmates_with_a_long_answer_has_copied(owner, seeded):
    league, [ada, ben, cy, di] = a_class(owner, "Ada", "Ben", "Cy", "Di")
    _other, [stranger] = a_class(owner, "Far")
    for pupil, program in (stranger, LONG), (ada, LONG), (ben, LONG), (ada, LONG), (cy, RIGHT), (di, RIGHT):
        answer(pupil, program)
    make_version(cy, RIGHT)
    bots.copy_version(version=BotVersion.objects.get(bot__name="wall-walker"), player=di)
    Job.objects.exclude(kind="diagnose").delete()
    run_jobs()
    assert kinds(league) == [[], ["copy"], [], ["copy"]]
    board = markup(pages(owner).get(f"/leagues/{league.slug}/class/"))
    assert "<bdi>Ben</bdi>(after<bdi>Ada</bdi>)" in board
    assert "built-in bot wall-walker" in board
    for pupil in cy, ada:
        make_version(pupil, LONG)
    run_jobs()
    assert kinds(league)[::2] == [["copy"], []]


def test_a_photo_is_diagnosed_once_it_is_read_or_confirmed_and_older_work_within_the_hour(owner, photo_store):
    league, [ada, ben, cy] = a_class(owner, "Ada", "Ben", "Cy")
    photo = SimpleUploadedFile("a.jpg", next(iter(SAMPLES.values())).path.read_bytes())
    read = bots.create_bot_from_photo(owner=ada, name="Paper", photo=photo)
    unsure = make_version(ben, "forward")
    BotVersion.objects.filter(pk=unsure.pk).update(status="unsure")
    answer(cy, "forward")
    Job.objects.filter(kind="diagnose").delete()
    run_jobs()
    assert [row.version for row in Diagnosis.objects.all()] == [read]
    bots.confirm_version(version=unsure)
    run_jobs()
    assert kinds(league)[1:] == [["walls"], []]
    jobs.find_undiagnosed.request()
    run_jobs()
    assert kinds(league)[2] == ["walls"]


def test_a_backlog_is_done_in_chunks_and_work_that_goes_meanwhile_is_dropped(owner, monkeypatch):
    _league, [ada] = a_class(owner, "Ada")
    for program in "forward", SWAPPED, RIGHT:
        answer(ada, program)
    judged, of_attempt = [], jobs.diagnosing.of_attempt

    def while_it_is_deleted(pupil, attempt, mission):
        judged.append(attempt.program.size)
        Attempt.objects.filter(pk=attempt.pk, stars=3).delete()
        return of_attempt(pupil, attempt, mission)

    monkeypatch.setattr(jobs, "CHUNK_SECONDS", 0)
    monkeypatch.setattr(jobs.diagnosing, "of_attempt", while_it_is_deleted)
    run_jobs()
    assert (judged, Diagnosis.objects.count()) == ([3, 3, 1], 2)


def test_the_board_makes_as_many_queries_for_6_muddled_pupils_as_for_1(owner):
    def queries(size):
        league, pupils = a_class(owner, *(f"Kid {n}" for n in range(size)))
        for pupil in pupils:
            answer(pupil, SWAPPED)
            make_version(pupil, "attack")
        run_jobs()
        teacher = pages(owner)
        with CaptureQueriesContext(connection) as made:
            assert teacher.get(f"/leagues/{league.slug}/class/").text.count(' muddled"') == size
        return len(made)

    assert queries(1) == queries(6)


@pytest.mark.parametrize("in_a_bot", [False, True])
def test_an_example_reaches_another_screen_with_no_name_until_it_is_taken_down_or_old(owner, in_a_bot):
    league, [ada] = a_class(owner, "Adalind")
    make_version(ada, "attack", name="Zapper") if in_a_bot else answer(ada, "attack", "the-dodger")
    run_jobs()
    phone, projector, base = pages(owner), pages(owner), f"/leagues/{league.slug}/class/example/"
    assert projector.get(base, {"seen": ""}, headers=POLL).status_code == 204
    chosen = f"{Diagnosis.objects.get().pk}.blind-shots"
    assert f'value="{chosen}"' in phone.get(f"/leagues/{league.slug}/class/").text
    assert phone.post(f"{base}show/", {"example": chosen}).url == base
    shown = projector.get(base, {"seen": ""}, headers=POLL).text
    as_json = api(owner).get(f"/api/v1/leagues/{league.slug}/example/")
    for text in shown, as_json.text:
        assert "Shoots at nothing" in text
        assert not [name for name in ("Adalind", "Zapper", *HOUSE_BOTS) if name in re.sub("(?i)the.dodger", "", text)]
    assert as_json.json()["example"]["program"] == {"card": "attack"}
    assert projector.get(base, {"seen": chosen}, headers=POLL).status_code == 204
    assert base in projector.get(f"/leagues/{league.slug}/projector/").text
    assert base not in pages(ada).get(f"/leagues/{league.slug}/projector/").text

    phone.post(f"{base}hide/")
    assert "<class-example" not in projector.get(base, {"seen": chosen}, headers=POLL).text
    phone.post(f"{base}show/", {"example": chosen})
    assert "<class-example" in projector.get(base).text
    Example.objects.update(until=timezone.now() - timedelta(seconds=1))
    assert "<class-example" not in projector.get(base).text


def test_an_example_must_be_a_finding_of_this_class(owner):
    (league, _pupils), (other, [far]) = a_class(owner, "Ada"), a_class(owner, "Far")
    answer(far, "forward")
    run_jobs()
    id = Diagnosis.objects.get().pk
    for slug, kind in (league.slug, "walls"), (other.slug, "swapped"):
        refused = api(owner).post(f"/api/v1/leagues/{slug}/example/", {"diagnosis": id, "kind": kind})
        assert (refused.status_code, refused.json()["code"]) == (409, "no-example")
    page = pages(owner).post(f"/leagues/{league.slug}/class/example/show/", {"example": "junk"}, follow=True)
    assert "no longer there" in page.text
    assert not Example.objects.exists()


def test_findings_are_in_the_pupils_download_and_go_with_the_work_the_pupil_or_the_class(owner):
    league, [ada, ben] = a_class(owner, "Ada", "Ben")
    answer(ben, SWAPPED)
    answer(ada, SWAPPED)
    version = make_version(ada, "attack")
    run_jobs()
    write_export(ada, file := io.BytesIO())
    [data] = json.loads(zipfile.ZipFile(file).read("data.json"))["leagues"]
    assert [(each["kind"], each["version_id"]) for each in data["misunderstandings"]] == [
        *(("swapped", None), ("walls", None), ("blind-shots", str(version.pk))),
    ]
    api(owner).post(
        f"/api/v1/leagues/{league.slug}/example/", {"diagnosis": version.diagnosis.pk, "kind": "blind-shots"}
    )
    assert Example.objects.exists()
    bots.delete_bot(bot=version.bot)
    assert (Diagnosis.objects.count(), Example.objects.count()) == (2, 0)
    assert api(owner).delete(f"/api/v1/leagues/{league.slug}/members/{ada.memberships.get().pk}/").status_code == 204
    assert Diagnosis.objects.get().pupil.user == ben
    delete_class(league=league)
    assert not Diagnosis.objects.exists()


def test_a_classs_ladder_is_worked_out_before_its_bots_are_diagnosed(owner):
    league, pupils = a_class(owner, "Ada", "Ben")
    for pupil, program in zip(pupils, (SWAPPED, LONG), strict=True):
        enter_league(league=league, version=make_version(pupil, program), player=pupil)
    update_standings.run(Claim.take(update_standings.find(league.pk)))
    line = list(Job.objects.due(timezone.now()).in_turn().values_list("kind", flat=True))
    assert line[-2:] == ["diagnose", "diagnose"]
    assert len(line) > 2
