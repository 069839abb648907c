import html
import json
import re

import pytest

from leagues import services as leagues
from leagues.models import Entry, League
from robots.engine import GUARDS, HOUSE_BOTS, Program, coach, odds, play, trial
from tablebots.accounts.quotas import COACH_SECONDS
from tablebots.jobs.models import Job
from tablebots.kit.tags import whole_percent
from tablebots.site.workshop import coaching
from tablebots.site.workshop.models import Consultation
from tests.fixtures.cast import api, make_user, make_version, markup, pages, run_jobs
from tests.leagues.cast import enter, make_league, make_pupil
from tests.leagues.summit.field import CLIMBER
from tests.tablebots.kit.test_wording import exported
from tests.tablebots.site.workshop.visits import embedded, shown_seats, turns_of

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


def change_of(client, consultation, number=0):
    """The addresses of Try it and Keep it."""
    place = consultation["advice"]["hints"][number]["place"]
    page = markup(client.get(f"/coach/{consultation['id']}/cards/{place}/change/"))
    return address(page, r'href="([^"]+)"[^>]*>Try it'), address(page, r'action="(/coach/keep/[^"]+)"')


def test_a_hint_can_be_tried_in_the_editor_or_kept(owner, outsider):
    version = make_version(owner, WASTEFUL)
    result = answer(owner, ask(owner, version))
    best, (tried, kept) = result["advice"]["hints"][0], change_of(pages(owner), result)
    assert embedded(pages(owner).get(tried))["hint"]["program"] == best["program"]
    without = address(markup(pages(owner).get(version.get_absolute_url())), r'href="([^"]+)">Try without it')
    assert embedded(pages(owner).get(without))["hint"]["program"] == {"card": "forward"}
    assert pages(outsider).post(kept).status_code == 404
    for _double_click in range(2):
        pages(owner).post(kept)
    assert [one.program_json for one in version.bot.versions.filter(number__gt=1)] == [best["program"]]


def test_a_second_hint_is_kept_on_top_of_the_first_and_never_undoes_newer_cards(owner):
    version, client = make_version(owner, "enemy 1-3\n yes: step-back\n no: forward"), pages(owner)
    result = answer(owner, api(owner).post(f"/api/v1/versions/{version.pk}/coach/", {"guards": True}))
    labels = {hint["place"]: hint["after"] for hint in result["advice"]["hints"]}
    both = Program.from_text(f"enemy 1-3\n yes: {labels[1]}\n no: {labels[2]}").to_json()
    client.post(change_of(client, result, list(labels).index(1))[1])
    tried, kept = change_of(client, result, list(labels).index(2))
    assert embedded(client.get(tried))["hint"]["program"] == both
    client.post(kept)
    assert version.bot.versions.get(number=3).program_json == both
    assert "about older cards" in client.get(version.get_absolute_url()).text

    make_version(owner, "dodger", bot=version.bot)
    assert "would undo them" in client.post(kept).text
    assert version.bot.versions.count() == 4


def test_a_hint_that_no_longer_helps_the_newest_cards_is_not_kept(owner):
    version, client = make_version(owner, "enemy 1 2 3\n yes: attack\n no: forward"), pages(owner)
    result = answer(owner, ask(owner, version))
    [number] = [number for number, hint in enumerate(result["advice"]["hints"]) if hint["place"] == 0]
    make_version(owner, "enemy 1 2 3\n yes: attack\n no: attack", bot=version.bot)  # Now the question is of no use.
    assert "doesn&#x27;t help" in client.post(change_of(client, result, number)[1]).text
    assert version.bot.versions.count() == 2


def test_the_page_shows_a_lost_game_and_its_card_and_keeps_the_change_back(owner):
    version, client = make_version(owner, "forward"), pages(owner)
    client.post(f"/coach/{version.pk}/", {"league": "*"})
    run_jobs()
    page, stored = client.get(version.get_absolute_url()), Consultation.objects.get().advice
    [hint], [mistake] = stored["hints"], stored["mistakes"]
    assert f'guards, you score<b class="figure">{whole_percent(trial(version.program))}</b>' in markup(page)
    guard = list(GUARDS.values())[mistake["opponent"]]
    lost, won = (
        play([one, guard], seed=mistake["seed"]) for one in (version.program, Program.from_json(hint["program"]))
    )
    assert (lost.winner, won.winner) == (1, 0)
    assert turns_of(page) == lost.to_json()["turns"]
    assert f"In turn {mistake['turn']}, your robot played this card." in page.text
    for given_away in ("points", "Try it", "Keep it", "hint=", "New score"):
        assert given_away not in re.sub(r'points="[^"]*"', "", markup(page).partition('id="coach"')[2])


def test_advice_from_before_there_were_games_still_names_the_card(owner):
    version = make_version(owner, "forward")
    result = answer(owner, ask(owner, version))
    stored = Consultation.objects.get().advice
    del stored["mistakes"]
    Consultation.objects.update(advice=stored)
    assert "A card that could do better" in pages(owner).get(version.get_absolute_url()).text
    assert pages(owner).get(f"/coach/{result['id']}/cards/7/").headers["HX-Refresh"] == "true"


def test_a_lesson_shows_a_rivals_moves_alone_and_no_game_that_has_stopped_being_true(owner, teammate):
    league = make_league(owner)
    mine, rival = enter(league, owner, "forward"), enter(league, teammate, "dodger", name="Rival")
    answer(owner, ask(owner, mine.version, league))
    assert shown_seats(pages(owner).get(mine.version.get_absolute_url())) == [0]
    stored = Consultation.objects.get().advice
    mended, seed = Program.from_json(stored["hints"][0]["program"]), stored["mistakes"][0]["seed"]
    stronger = next(guard for guard in GUARDS.values() if play([mended, guard], seed=seed).winner == 1)
    enter(league, teammate, stronger, bot=rival.bot)
    page = pages(owner).get(mine.version.get_absolute_url()).text
    assert ("<robot-replay" in page, "A card that could do better" in page) == (False, True)


@pytest.mark.slow
def test_on_a_summit_the_coachs_figures_are_the_ladders(owner, teammate):
    league = make_league(owner, scoring="summit")
    mine, leader = enter(league, owner, "forward"), enter(league, teammate, CLIMBER, name="Chief")
    run_jobs()
    assert re.search(
        rf'<option value="{league.slug}" selected', markup(pages(owner).get(mine.version.get_absolute_url()))
    )
    for entry in mine, leader:
        advice, row = (
            answer(entry.player, ask(entry.player, entry.version, league))["advice"],
            Entry.objects.get(pk=entry.pk).place,
        )
        assert [matchup["name"] for matchup in advice["matchups"]] == [*GUARDS, "Chief"]
        assert (advice["score"], advice["trial"]) == pytest.approx((row.score, trial(entry.version.program)), abs=1e-9)
    asked = api(owner).post(f"/api/v1/versions/{mine.version_id}/coach/", {"guards": True})
    assert answer(owner, asked)["advice"]["score"] == pytest.approx(trial(mine.version.program), abs=1e-9)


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
    assert ("switched the coach off" in page, "Show me the change" in page) == (True, False)
    assert ask(teammate, spare).status_code == 202


def test_a_class_can_keep_the_coachs_explanations_and_withhold_its_changes_on_every_route(owner, teammate):
    league = make_league(owner)
    pupil, entry = make_pupil(league, "Pia"), enter(league, teammate, WASTEFUL)
    version, client = make_version(pupil, WASTEFUL), pages(pupil)
    before = answer(pupil, ask(pupil, version))
    lesson = f"/coach/{before['id']}/cards/{before['advice']['weak_cards'][0]}/"
    change = client.get(f"{lesson}change/").text
    try_it, keep_it = address(change, r'href="([^"]+)"'), address(change, r'action="([^"]+)"')
    without_it = address(client.get(version.get_absolute_url()).text, r'href="([^"]+)">Try without it')

    api(owner).patch(f"/api/v1/leagues/{league.slug}/", {"coach_changes": False})
    after = ask(pupil, version).json()
    idle_cards = [idle | {"keep": None} for idle in before["advice"]["idle_cards"]]
    assert after == before | {
        "changes_withheld": True,
        "advice": before["advice"] | {"hints": [], "idle_cards": idle_cards},
    }
    assert json.loads(exported(pupil))["coach"][0]["advice"] == after["advice"]
    for page in client.get(version.get_absolute_url()).text, client.get(lesson).text:
        assert all(kept in page for kept in ("<robot-replay", "Try my own idea", "you find the change"))
        assert not any(gone in page for gone in ("Show me the change", "hint="))
    assert client.get(f"{lesson}change/").headers["HX-Refresh"] == "true"
    for stale in client.get(try_it), client.get(without_it), client.post(keep_it, follow=True):
        assert "try your own idea" in stale.text
    assert version.bot.versions.count() == 1
    others = [(teammate, entry.version), (teammate, make_version(teammate, name="Spare")), (owner, make_version(owner))]
    assert [ask(*asking).json()["changes_withheld"] for asking in others] == [True, False, False]

    settings = {"name": "5b", "visibility": "private", "time_zone": "UTC", "entries_per_player": 1, "coach": "on"}
    pages(owner).post(f"{league.get_absolute_url()}settings/", settings | {"coach_changes": "on"})
    assert ask(pupil, version).json() == before


def test_a_gain_is_in_whole_points_and_one_under_a_point_says_so(owner):
    id = answer(owner, ask(owner, make_version(owner, "forward")))["id"]
    stored, client = Consultation.objects.get().advice, pages(owner)
    for gain, words in (0.004, "Less than 1 point better"), (0.01, "+1 point<"), (0.104, "+11 points"):
        stored["hints"][0] |= {"gain": gain, "score": 0.527}
        Consultation.objects.update(advice=stored)
        change = markup(client.get(f"/coach/{id}/cards/0/change/"))
        assert (words in change, "<b>53%</b>" in change) == (True, True)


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


def test_a_long_list_of_idle_cards_is_folded_after_the_first_two(owner):
    rows = (f"threatened\n{' ' * row}yes: rest\n{' ' * row}no: " for row in range(1, 6))
    version = make_version(owner, "".join(rows) + "forward")
    idle_cards = answer(owner, ask(owner, version))["advice"]["idle_cards"]
    shown, folded = pages(owner).get(version.get_absolute_url()).text.split(f"{len(idle_cards) - 2} more card")
    assert (shown.count('class="idle"'), folded.count('class="idle"')) == (2, len(idle_cards) - 2)
