import pytest

from robots.engine import Program
from robots.missions import MISSIONS, Mission, judge
from tablebots.missions import playing
from tablebots.missions.models import Progress
from tests.fixtures.cast import api, pages
from tests.tablebots.site.workshop.visits import embedded

pytestmark = pytest.mark.django_db
IN_THE_LINE_OF_FIRE = {
    "title": "Out of the line of fire",
    "turns": 10,
    "start": {"squares": [[2, 1], [2, 2], [2, 3]], "life": 2},
    "rivals": [{"program": "attack", "squares": [[2, 0]], "headings": "S"}],
    "goal": {"survive": True, "life": 5},
}
SIDESTEP = Program.from_text("threatened\n yes: step-left\n no: rest")


def test_every_missions_page_opens_on_one_of_its_starts_with_its_flags_and_cards():
    for slug, built_in in MISSIONS.items():
        mission, setup = built_in.mission, embedded(pages().get(f"/missions/{slug}/"))
        [frame] = setup["opening"]["frames"]
        assert len({(move["x"], move["y"]) for move in frame}) == len(mission.robots)
        for move, robot in zip(frame, mission.robots, strict=True):
            assert (move["x"], move["y"]) in robot.squares
            assert (move["heading"] in robot.headings, move["life"]) == (True, robot.life)
        assert [(flag["x"], flag["y"]) for flag in setup["opening"]["flags"]] == list(mission.goal.visit)
        assert (setup["offered"], setup["solution"]) == (list(mission.cards), None)


def test_a_bot_that_works_from_some_starts_is_shown_one_where_it_does_not():
    mission = Mission.from_json(IN_THE_LINE_OF_FIRE)
    shown = playing.run(mission, SIDESTEP, judge(mission, SIDESTEP))
    assert (shown["summary"], shown["leading"]) == ("It works from 8 of 12 starts.", "Here is one where it doesn't.")
    frames = shown["story"]["frames"]
    assert (frames[0][0]["life"], frames[-1][0]["life"], shown["good"]) == (2, 0, False)
    assert frames[-1][0]["why"][0] == ("yes", "Threatened? Yes")


def test_a_nameless_rival_has_a_name_that_fits_in_a_sentence():
    mission, program = MISSIONS["target-practice"].mission, Program.from_text("attack")
    assert playing.run(mission, program, judge(mission, program))["story"]["frames"][1][0]["says"] == "Hits Rival!"


def test_a_bot_that_passes_without_being_sure_can_be_watched_failing():
    mission = Mission.from_json(IN_THE_LINE_OF_FIRE | {"pass": 0.5})
    verdict = judge(mission, SIDESTEP)
    shown = [playing.run(mission, SIDESTEP, verdict, failing=failing) for failing in (False, True)]
    assert [(one["good"], one["can_fail"]) for one in shown] == [(True, True), (False, False)]


def test_a_run_counts_as_a_try_and_watching_it_fail_again_does_not(owner):
    def run(program, **more):
        return api(owner).post("/api/v1/missions/first-steps/run/", {"program": program, **more})

    passed = run("forward").json()
    assert (passed["stars"], passed["story"]["flags"][0]["reached"]) == (3, len(passed["story"]["frames"]) - 1)
    assert "progress" not in run("forward", failing=True).json()
    assert run("attack").status_code == 400
    assert Progress.objects.get().tries == 1
    assert embedded(pages(owner).get("/missions/first-steps/"))["latest"] == {"card": "forward"}
