import csv
import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from leagues import services
from leagues.classes.board import progress_of, tallies
from leagues.classes.services import add_pupils
from leagues.teaching.assignments import set_work, take_back
from leagues.teaching.models import Comment
from leagues.teaching.work import STUCK_TRIES
from robots.missions import MISSIONS
from tablebots.missions.models import Progress
from tests.fixtures.cast import api, make_version, markup, pages
from tests.leagues.cast import make_league
from tests.leagues.classes.cast import make_class
from tests.leagues.teaching.lesson import fail, progress, solve

NOTHING = {"passed": False, "stars": 0, "tries": 0}


def test_the_grid_its_file_and_the_api_tell_each_state_whether_or_not_the_mission_was_set(owner):
    league, slips = make_class(owner, ["=Ada", "Ben", "Cleo"])
    ada, ben, _cleo = (slip.membership.user for slip in slips)
    set_work(league=league, missions=["behind-you"])
    teacher, path = pages(owner), f"/leagues/{league.slug}/class/progress"
    fail(ada, "behind-you", STUCK_TRIES)
    solve(ada, "behind-you")
    solve(ada, "lookout")
    fail(ben, "behind-you", STUCK_TRIES - 1)

    def poll(seen):
        return teacher.get(f"{path}/", {"seen": seen}, headers={"HX-Request": "true"})

    def cells(page):
        return re.findall(r'class="cell [^"]*" aria-label="([^"]*)">([^<]*)', page.text)

    page = teacher.get(f"{path}/")
    states = [("Passed with 3 stars.", "3★"), ("Trying: 3 tries so far.", "…"), ("Not started. It is set.", "")]
    assert cells(page) == states
    assert poll(page.context["stamp"]).status_code == 204
    fail(ben, "behind-you")
    news = poll(page.context["stamp"])
    assert (cells(news)[1], "Stuck now: 1" in news.text) == (("Stuck after 4 tries.", "!"), True)
    solve(ben, "first-steps")
    assert "Nobody is stuck just now." in poll("").text
    assert len(cells(teacher.get(f"{path}/?show=all"))) == 3 * len(MISSIONS)

    rows = progress(owner, league)
    assert rows["Cleo"]["missions"] == dict.fromkeys(MISSIONS, NOTHING)
    assert rows["=Ada"]["missions"]["lookout"] == {"passed": True, "stars": 3, "tries": 1}
    assert [row["stuck"] for row in rows.values()] == [[], ["behind-you"], []]
    lines = list(csv.reader(teacher.get(f"{path}.csv").content.decode("utf-8-sig").splitlines()))
    titles = [each.mission.title for each in MISSIONS.values()]
    assert lines[0][5:] == titles
    assert [line[:8] for line in lines[1:]] == [
        ["'=Ada", "2", "6", "6", "", "", "", "3"],
        ["Ben", "1", "3", "5", titles[2], "3", "", "0"],
        ["Cleo", "0", "0", "0", "", "", "", ""],
    ]


def test_a_cell_opens_the_kept_attempts_in_order_each_with_its_game(owner, settings):
    settings.QUOTAS = {"attempts": 3}
    league, [slip] = make_class(owner, ["Ada"])
    first = fail(slip.membership.user, "behind-you")
    fail(slip.membership.user, "behind-you", 3)
    solve(slip.membership.user, "behind-you")
    teacher, path = pages(owner), f"/leagues/{league.slug}/class/progress/{slip.pk}/behind-you/"
    latest = markup(teacher.get(path))
    assert re.findall(r">Attempt (\d)</a>", latest) == ["1", "4", "5"]
    assert "Mission done!" in latest

    attempts = f"/api/v1/leagues/{league.slug}/progress/{slip.pk}/behind-you/attempts/"
    assert [row["passed"] for row in api(owner).get(attempts).json()["results"]] == [False, False, True]
    failure = api(owner).get(f"{attempts}{first.pk}/").json()["failure"]
    assert failure["message"] in teacher.get(path, {"attempt": first.pk}).context["game"]["message"]
    settings.QUOTAS = {"mission-seconds": 0}
    assert "The judge needs a rest." in teacher.get(path).text


def test_a_club_sees_only_what_a_member_did_at_its_missions_since_they_were_set_and_since_joining(
    owner, teammate, outsider
):
    league = make_league(owner)
    member = services.join(league=league, player=teammate)
    for player in teammate, outsider:
        solve(player, "behind-you")
    assert progress(owner, league)["theo"]["missions"] == {}

    assignment = set_work(league=league, missions=["behind-you"])
    shared = fail(teammate, "behind-you", 2)
    fail(outsider, "behind-you")
    newcomer = services.join(league=league, player=outsider)
    services.join(league=make_league(owner, name="Another"), player=teammate)
    set_work(league=league, missions=["lookout"], pupils=[newcomer.pk])
    solve(teammate, "lookout")
    rows = progress(owner, league)
    assert rows["theo"]["missions"] == {"behind-you": {"passed": False, "stars": 0, "tries": 2}}
    assert rows["otto"]["missions"] == {"behind-you": NOTHING, "lookout": NOTHING}
    teacher = api(owner)
    assert b"theo,0,0,2," in teacher.get(f"/api/v1/leagues/{league.slug}/progress/csv/").content
    assert "organisers see the cards" in pages(teammate).get("/missions/behind-you/").text

    def attempts(slug):
        path = f"/api/v1/leagues/{league.slug}/progress/{member.pk}/{slug}/attempts/"
        return [row["id"] for row in teacher.get(path).json()["results"]]

    assert (attempts("behind-you")[1:], attempts("lookout")) == ([str(shared.pk)], [])
    take_back(assignment=assignment)
    assert attempts("behind-you") == []


def test_the_grid_makes_as_many_queries_for_200_pupils_as_for_10(owner):
    league = make_league(owner)
    page, program = pages(owner), api(owner)
    paths = [f"/leagues/{league.slug}/class/{end}" for end in ("progress/?show=all", "progress.csv", "work/")]
    visits = [*((page, path) for path in paths), (program, f"/api/v1/leagues/{league.slug}/progress/")]
    program.get("/api/v1/account/")  # A token's first use is noted.

    def queries_with(numbers, slug):
        pupils = [
            slip.membership for slip in add_pupils(league=league, organiser=owner, names=[f"P{n}" for n in numbers])
        ]
        set_work(league=league, missions=[slug])
        set_work(league=league, chapters=["coins"], pupils=[pupil.pk for pupil in pupils])
        Progress.objects.bulk_create(Progress(owner=pupil.user, mission=slug, tries=5) for pupil in pupils)
        Comment.objects.bulk_create(Comment(pupil=pupil, mission=slug, body="Look!") for pupil in pupils)
        counts = []
        for client, path in visits:
            with CaptureQueriesContext(connection) as queries:
                assert "P1" in client.get(path).text
            counts.append(len(queries))
        return counts

    assert queries_with(range(10), "lookout") == queries_with(range(10, 200), "peekaboo")


def test_the_status_board_names_whoever_is_stuck_on_a_mission(owner):
    league, [ada, _ben] = make_class(owner)
    teacher, path = pages(owner), f"/leagues/{league.slug}/class/"
    assert "Nobody is." in teacher.get(path).text
    fail(ada.membership.user, "behind-you", times=STUCK_TRIES)
    board = teacher.get(path).text
    assert f"{ada.membership.pk}/behind-you/" in board
    assert "Nobody is." not in board


def test_a_pupil_needs_help_while_their_latest_work_is_a_mission_that_they_are_stuck_on(owner):
    league, slips = make_class(owner, ["Stuck", "Trying", "Passed", "Left it", "Built since", "Built before"])
    stuck, trying, passed, left, built_since, built_before = (slip.membership.user for slip in slips)
    make_version(built_before, "forward")
    for pupil in stuck, passed, left, built_since, built_before:
        fail(pupil, "behind-you", times=STUCK_TRIES)
    fail(trying, "behind-you", times=STUCK_TRIES - 1)
    solve(passed, "behind-you")
    fail(left, "first-steps")
    make_version(built_since, "forward")
    board = progress_of(league)
    assert [each.pupil.name for each in board if each.stage == "stuck"] == ["Stuck", "Built before"]
    assert dict(tallies(board))["stuck"] == 2
    assert not any(each.problems for each in board)
