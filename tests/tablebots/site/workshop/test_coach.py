import html
import json
import re

import pytest

from leagues import services as leagues
from leagues.models import Entry, League
from robots.engine import HOUSE_BOTS, Program, coach, odds
from tablebots.accounts.quotas import COACH_SECONDS
from tablebots.jobs.models import Job
from tablebots.site.workshop import coaching
from tablebots.site.workshop.models import Consultation
from tests.fixtures.cast import api, make_user, make_version, markup, pages, run_jobs
from tests.leagues.cast import enter, make_league, make_pupil
from tests.tablebots.site.workshop.visits import embedded

pytestmark = pytest.mark.django_db
WASTEFUL = "coin\n yes: forward\n no: forward"


def ask(player, version, league=None):
    return api(player).post(f"/api/v1/versions/{version.pk}/coach/", {"league": league and league.slug})


def answer(player, asked):
    run_jobs()
    return api(player).get(f"/api/v1/consultations/{asked.json()['id']}/").json()


def address(page, pattern):
    return html.unescape(re.search(pattern, page)[1])


def test_a_worker_answers_and_each_gain_is_true(owner):
    version = make_version(owner, "wall-walker")
    asked = ask(owner, version)
    assert (asked.status_code, asked.json()["status"], asked.json()["advice"]) == (202, "waiting", None)
    assert "<progress" in pages(owner).get(version.get_absolute_url()).text
    advice = answer(owner, asked)["advice"]
    assert [matchup["name"] for matchup in advice["matchups"]] == list(HOUSE_BOTS)
    assert advice["hints"]
    for hint in advice["hints"]:
        score = sum(odds(Program.from_json(hint["program"]), rival).score(0) for rival in HOUSE_BOTS.values()) / 4
        assert score - advice["score"] == pytest.approx(hint["gain"])


def test_advice_is_reused_for_the_same_players_same_cards_only(owner, outsider):
    first = answer(owner, ask(owner, make_version(owner)))
    again = ask(owner, make_version(owner, name="Twin"))
    assert (again.status_code, again.json()["advice"]) == (200, first["advice"])
    assert not Job.objects.filter(kind="consult-coach").exists()
    assert ask(outsider, make_version(outsider)).status_code == 202


def test_short_stints_give_the_same_advice_as_one_sitting(owner, monkeypatch):
    monkeypatch.setattr(coaching, "STINT_SECONDS", 0)
    monkeypatch.setattr(coaching, "MOST_STINTS", 2)
    version = make_version(owner, "wall-walker")
    assert not answer(owner, ask(owner, version))["advice"]["complete"]
    assert "Time ran out" in pages(owner).get(version.get_absolute_url()).text
    monkeypatch.setattr(coaching, "STINT_SECONDS", 0.02)
    monkeypatch.setattr(coaching, "MOST_STINTS", 1000)
    assert answer(owner, ask(owner, version))["advice"]["hints"] == coach(version.program).to_json()["hints"]
    assert Consultation.objects.get().notes == {}


def test_a_starved_machine_does_not_use_up_the_coachs_time(owner, monkeypatch):
    monkeypatch.setattr(coaching, "STINT_SECONDS", 0.001)
    monkeypatch.setattr(coaching, "MOST_STINTS", 1)
    monkeypatch.setattr(coaching.time, "thread_time", lambda: 0)  # Only the clock moves on.
    assert answer(owner, ask(owner, make_version(owner)))["advice"]["complete"]


def test_a_hint_can_be_tried_in_the_editor_or_kept(owner, outsider):
    version = make_version(owner, WASTEFUL)
    best = answer(owner, ask(owner, version))["advice"]["hints"][0]
    page = markup(pages(owner).get(version.get_absolute_url()))
    tried, kept = address(page, r'href="([^"]+)">Try it'), address(page, r'action="(/coach/keep/[^"]+)"')
    assert embedded(pages(owner).get(tried))["hint"]["program"] == best["program"]
    without = address(page, r'href="([^"]+)">Try without it')
    assert embedded(pages(owner).get(without))["hint"]["program"] == {"card": "forward"}
    assert pages(outsider).post(kept).status_code == 404
    for _double_click in range(2):
        pages(owner).post(kept)
    assert [one.program_json for one in version.bot.versions.filter(number__gt=1)] == [best["program"]]


@pytest.mark.slow
def test_a_ladders_top_ten_are_the_opponents_and_keep_their_cards(owner):
    league = make_league(owner)
    mine = enter(league, owner, "attack", name="Mine")
    for number in range(11):
        program = "forward" if number == 0 else "set 2 3 4\n then: rest"
        enter(league, make_user(f"rival{number}"), program, name=f"Rival {number}")
    run_jobs()
    result = answer(owner, ask(owner, mine.version, league))
    assert {matchup["name"] for matchup in result["advice"]["matchups"]} == {f"Rival {n}" for n in range(1, 11)}
    for secret in ("[2, 3, 4]", Entry.objects.get(bot__name="Rival 1").version.digest, "notes"):
        assert secret not in json.dumps(result)

    leagues.remove_entry(entry=Entry.objects.get(bot__name="Rival 1"))
    page = pages(owner).get(mine.version.get_absolute_url()).text
    assert "Rival 1<" not in page
    assert "A retired bot" in page
    assert "The opponents have changed" in page


def test_the_coach_is_off_where_a_league_says_so(owner, teammate):
    league = make_league(owner)
    pupil, entry = make_pupil(league, "Pia"), enter(league, teammate)
    pupils, spare = make_version(pupil), make_version(teammate, name="Spare")
    earlier = answer(pupil, ask(pupil, pupils))
    League.objects.update(coach=False)
    league.refresh_from_db()
    for refused in (ask(pupil, pupils), ask(teammate, entry.version), ask(teammate, spare, league)):
        assert (refused.status_code, refused.json()["code"]) == (403, "no-coach")
    assert api(pupil).get(f"/api/v1/consultations/{earlier['id']}/").status_code == 403
    page = pages(pupil).get(pupils.get_absolute_url()).text
    assert ("switched the coach off" in page, "Try it" in page) == (True, False)
    assert ask(teammate, spare).status_code == 202


def test_only_the_owner_may_ask_and_only_about_a_ladder_in_sight(owner, outsider):
    version, hidden = make_version(owner), make_league(outsider)
    assert ask(outsider, version).status_code == ask(owner, version, hidden).status_code == 404
    assert api(outsider).get(f"/api/v1/consultations/{ask(owner, version).json()['id']}/").status_code == 404
    assert ask(owner, version, make_league(owner)).json()["code"] == "no-rivals"


def test_questions_that_arrive_together_cannot_pass_the_limit(owner):
    COACH_SECONDS.record(owner, COACH_SECONDS.limit - 1e-6)
    versions = [make_version(owner, program) for program in ("attack", "rest", "forward")]
    results = [answer(owner, asked) for asked in [ask(owner, version) for version in versions]]
    assert [result["status"] for result in results] == ["done", "failed", "failed"]
    assert "needs a rest" in results[1]["fault"]
    assert [ask(owner, version).status_code for version in versions] == [200, 429, 429]
