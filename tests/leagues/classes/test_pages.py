import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from leagues.classes import services
from leagues.classes.board import progress_of, shared_problems
from leagues.models import League
from tablebots.accounts.models import User
from tablebots.bots.models import Bot
from tablebots.bots.services import create_bot_from_photo
from tests.fixtures.cast import make_version, pages, run_jobs
from tests.fixtures.photos import bare_table, jpeg
from tests.leagues.cast import enter, make_league
from tests.leagues.classes.cast import failed_photo, make_class, tablet_with, who_is_on

pytestmark = pytest.mark.usefixtures("photo_store")


def test_a_pasted_list_is_shown_first_and_only_ticked_names_are_made(owner):
    league, teacher = make_league(owner), pages(owner)
    base = f"/leagues/{league.slug}/class/"
    assert teacher.get(base).url == f"{base}add/"
    file = SimpleUploadedFile("5b.csv", "Name;Age\nZoë;10\nBen;9".encode("cp1252"))
    assert teacher.post(f"{base}add/", {"file": file}).context["roster"].names == ["Zoë", "Ben"]
    assert not progress_of(league)
    sheet = teacher.post(f"{base}make/", {"name": ["Name", "Zoë", "Benny"], "wanted": [1, 2]}, follow=True)
    assert [slip.membership.name for slip, _link in sheet.context["sheets"][0]] == ["Zoë", "Benny"]
    sheet = teacher.post(f"{base}make/", {"name": ["Late"], "wanted": [0]}, follow=True)
    assert [slip.membership.name for slip, _link in sheet.context["sheets"][0]] == ["Late"]


def test_a_refusal_keeps_what_the_teacher_typed(owner):
    league, _slips = make_class(owner)
    base = f"/leagues/{league.slug}/class/"
    page = pages(owner).post(f"{base}make/", {"name": ["Cy", "ada"], "wanted": [0, 1]})
    assert "There is a “ada” already" in page.text
    assert page.context["roster"].names == ["Cy", "ada"]
    page = pages(owner).post(f"{base}add/", {"text": "Cy\nDi", "file": SimpleUploadedFile("a.xlsx", b"PK\x03\x04")})
    assert "not a CSV" in page.text
    assert "Cy\nDi" in page.text


def test_the_board_shows_each_pupils_stage_and_who_shares_a_problem(owner):
    league, slips = make_class(owner, ["Away", "Here", "Stuck", "Relapsed", "Ready", "Mended", "Reading"])
    _away, _here, stuck, relapsed, ready, mended, reading = (slip.membership.user for slip in slips)
    tablet_with(slips[1])
    enter(league, relapsed)
    for pupil in stuck, relapsed, mended:
        message = failed_photo(pupil).problems[0]["message"]
    make_version(ready)
    enter(league, mended, "rest")
    run_jobs()
    create_bot_from_photo(owner=reading, name="Slow", photo=SimpleUploadedFile("a.jpg", jpeg(bare_table())))
    board = progress_of(league)
    assert [(each.stage, each.has_working_bot, each.rank) for each in board] == [
        ("absent", False, None),
        ("building", False, None),
        ("stuck", False, None),
        ("stuck", True, 1),
        ("ready", True, None),
        ("entered", True, 2),
        ("reading", False, None),
    ]
    assert shared_problems(board) == [(message, board[2:4])]
    assert not any(each.newest_is_left_out for each in board)
    make_version(mended, bot=board[5].entry.bot)
    assert [each.pupil.name for each in progress_of(league) if each.newest_is_left_out] == ["Mended"]


@pytest.mark.parametrize("scoring", ["everyone", "summit"])
def test_the_board_makes_as_many_queries_for_28_pupils_as_for_2(owner, scoring):
    def queries(size):
        league, slips = make_class(owner, [f"Kid {n}" for n in range(size)], scoring=scoring)
        for slip in slips:
            enter(league, slip.membership.user)
        for slip in slips[: size // 14 + 1]:
            failed_photo(slip.membership.user)
        teacher = pages(owner)
        with CaptureQueriesContext(connection) as made:
            board = teacher.get(f"/leagues/{league.slug}/class/").text
        assert f"Kid {size - 1}" in board
        assert board.count("rank&nbsp;1") == size
        return len(made)

    assert queries(2) == queries(28)


def test_the_board_is_sent_again_only_when_it_has_changed(owner):
    league, [ada, _ben] = make_class(owner)
    teacher, path = pages(owner), f"/leagues/{league.slug}/class/"
    seen = {"seen": teacher.get(path).context["stamp"]}
    assert teacher.get(path, seen, HTTP_HX_REQUEST="true").status_code == 204
    tablet_with(ada)
    assert 'class="pupil stage-building"' in teacher.get(path, seen, HTTP_HX_REQUEST="true").text


def test_names_stay_text_in_every_page_and_the_csv(owner):
    league, slips = make_class(owner, ['"><b>x', "=1+1"], name="<b>x")
    for slip in slips:
        enter(league, slip.membership.user, name=slip.membership.name)
        failed_photo(slip.membership.user)
    teacher, base = pages(owner), f"/leagues/{league.slug}/class/"
    shown = [teacher.get(base + end) for end in ("", "add/", "slips/", "delete/", f"{slips[0].pk}/")]
    shown.append(teacher.post(f"{base}add/", {"text": '<b>x\t"><b>x\n<b>x\t<b>x'}))
    shown.append(teacher.post(f"{base}make/", {"name": '"><b>x', "wanted": 0}))
    shown.append(pages().post("/slip/", {"code": slips[0].code}, follow=True))
    for page in shown:
        assert "&lt;b&gt;x" in page.text
        assert "<b>x" not in page.text
    rows = list(csv.reader(io.StringIO(teacher.get(f"{base}status.csv").content.decode("utf-8-sig"))))
    assert [(row[0], row[3]) for row in rows[1:]] == [('"><b>x', '"><b>x'), ("'=1+1", "'=1+1")]


@pytest.mark.parametrize("with_league", [False, True])
def test_deleting_the_class_deletes_its_accounts_bots_and_photos(
    owner, teammate, photo_store, django_capture_on_commit_callbacks, with_league
):
    (league, [ada, ben]), (other, _slips) = make_class(owner), make_class(owner, ["Cy"])
    enter(league, ben.membership.user)
    helpers_bot = enter(league, teammate).bot
    failed_photo(ada.membership.user)
    tablet = tablet_with(ada)
    assert list(photo_store.glob("copies/*"))
    with django_capture_on_commit_callbacks(execute=True):
        pages(owner).post(f"/leagues/{league.slug}/class/delete/", {"league": "on"} if with_league else {})
    run_jobs()
    assert [user.name for user in User.objects.order_by("pk")] == ["olive", "theo", "Cy"]
    assert list(Bot.objects.all()) == [helpers_bot]
    assert not list(photo_store.glob("copies/*"))
    assert who_is_on(tablet) is None
    assert League.objects.filter(pk=league.pk).exists() != with_league
    assert len(services.current_slips(league=other)) == 1
