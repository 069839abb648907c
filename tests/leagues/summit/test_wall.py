"""What an entry can aim at."""

import random
import re
from html import unescape

import pytest

from leagues import services
from leagues.models import Climb, Entry
from leagues.summit.opponents import Leader
from leagues.summit.prospects import Status, prospect_of
from leagues.summit.wall import wall_of
from robots.engine import GUARDS, odds, trial
from robots.engine.summit import SEAT_POINTS, Candidate, seat_leaders
from tablebots.kit.guard_faces import GUARD_FACES
from tablebots.site.workshop.coaching import ask_coach
from tests.fixtures.cast import api, make_user, markup, pages, run_jobs
from tests.leagues.cast import enter, make_league
from tests.leagues.summit.cast import filled
from tests.leagues.summit.field import PROGRAMS, padded
from tests.robots.engine.guard_recipes import ATTACK, CLIMBER, LOOKOUT, PATROL, RESTER
from tests.tablebots.site.workshop.visits import embedded


@pytest.fixture
def league(seeded, owner):
    return make_league(owner, scoring="summit", visibility="public", entries_per_player=3, house_bots=True)


def wall(entry):
    return api().get(f"/api/v1/entries/{entry.pk}/wall/").json()


def test_each_face_is_beaten_or_not_yet_and_leads_to_its_odds_and_a_replay(league):
    entry = filled(league).entries.get(bot__name="lookout")
    visitor = pages()
    shown = markup(visitor.get(entry.get_absolute_url()))
    faces = re.findall(r'<li class="(beaten|unbeaten)"><a href="([^"]*)">.*?<bdi>(.*?)</bdi>', shown)
    assert [name for _state, _address, name in faces[:12]] == list(GUARDS)
    assert {name for _state, _address, name in faces[12:]} == {"heavy", "middle", "climber"}
    assert {state for state, _address, _name in faces} == {"beaten", "unbeaten"}
    answer = wall(entry)
    for (state, address, name), meeting in zip(faces, answer["guards"] + answer["leaders"], strict=True):
        ours, theirs = odds(LOOKOUT, (PROGRAMS | GUARDS)[name]).wins
        assert (state == "beaten") == meeting["beaten"] == (ours > theirs)
        assert meeting["odds"]["wins"] == pytest.approx([ours, theirs])
        duel = markup(visitor.get(address))
        assert f">{ours:.1%}<" in duel
        assert ('class="tree"' in duel) == (name in GUARDS)  # A leader's cards are its owner's.
        if name in ("crab", "heavy"):
            replay = visitor.get(
                unescape(re.search(r'class="button primary big" href="([^"]*)"', duel)[1]), follow=True
            )
            assert "<robot-replay" in replay.text
            assert name in replay.text
            assert PROGRAMS["heavy"].digest not in replay.text
    assert f"{sum(state == 'beaten' for state, *_ in faces[:12])} of 12 beaten" in shown
    assert visitor.get(f"{entry.get_absolute_url()}guards/champion/").status_code == 404


def test_a_guards_face_is_never_worn_by_a_bot_or_a_player_of_its_name(league):
    player, face = make_user("crab"), GUARD_FACES["crab"]
    entry = enter(league, player, CLIMBER, name="crab")
    run_jobs()
    ladder, here = league.get_absolute_url(), entry.get_absolute_url()
    ask_coach(player=player, version=entry.version, league=league)
    run_jobs()
    without = ladder, f"{ladder}players/", "/bots/", f"/bots/{entry.bot_id}/look/"
    with_the_guard = here, f"{here}guards/crab/", f"{ladder}guards/", f"{ladder}grid/", entry.bot.get_absolute_url()
    for path in *without, *with_the_guard:
        page = pages(player).get(path)
        assert (path, page.status_code, page.text.count(face)) == (path, 200, path in with_the_guard)
    assert embedded(pages(player).get(f"/editor/?bot={entry.bot_id}"))["opening"]["faces"][0] != face


def test_an_entry_is_told_what_stands_between_it_and_a_seat(league, teammate):
    seated = enter(league, teammate, RESTER, name="Rester")
    second = enter(league, teammate, CLIMBER, name="Second")
    twin = enter(league, make_user("copier"), padded(RESTER))
    short = enter(league, make_user("beginner"), LOOKOUT)
    assert wall(short)["seat"] is None
    run_jobs()
    for entry, status, rival, needed, words in [
        (seated, "seated", None, None, "It holds a light seat"),
        (second, "player-seated", seated, trial(RESTER), f"needs a trial above<b>{trial(RESTER):.1%}</b>"),
        (twin, "twin", seated, None, "It fights just like<bdi>Rester</bdi>"),
        (short, "free", None, 0.5, "A seat is free!"),
        (league.entries.filter(membership=None)[0], "built-in", None, None, "can’t take a seat"),
    ]:
        seat = wall(entry)["seat"]
        assert (seat["status"], seat["rival"]) == (status, rival and str(rival.pk))
        assert seat["trial_needed"] == pytest.approx(needed)
        assert words in markup(pages().get(entry.get_absolute_url()))
    assert wall_of(Entry.objects.get(pk=short.pk)).prospect.gap == pytest.approx(0.5 - trial(LOOKOUT), abs=0.001)


def test_a_leader_that_has_left_is_still_a_face_but_has_no_name_and_no_link(league, teammate):
    leader, entry = enter(league, teammate, RESTER, name="Gone soon"), enter(league, make_user("stayer"), LOOKOUT)
    run_jobs()
    services.withdraw_entry(entry=leader)
    for path in entry.get_absolute_url(), f"{league.get_absolute_url()}grid/", f"{league.get_absolute_url()}guards/":
        shown = pages().get(path).text
        assert "Has left" in shown
        assert "Gone soon" not in shown
        assert str(leader.pk) not in shown
    assert [(one["entry"], one["bot_name"]) for one in wall(entry)["leaders"]] == [(None, None)]
    assert wall(entry)["seat"]["status"] == "changing"


def test_the_personal_best_is_the_version_with_the_best_trial(league, teammate):
    entry = enter(league, teammate, LOOKOUT)
    for program in PATROL, ATTACK:
        run_jobs()
        assert "This is its personal best" in pages().get(entry.get_absolute_url()).text
        enter(league, teammate, program, bot=entry.bot)
    run_jobs()
    assert f"a trial of<b>{trial(PATROL):.1%}</b>, with version 2." in markup(pages().get(entry.get_absolute_url()))
    assert wall(entry)["personal_best"]["trial"] == pytest.approx(trial(PATROL))


def seats_of(climbs):
    return seat_leaders(
        Candidate(one.pk, one.player_id, one.trial_points, one.cards, one.digest, one.behaviour) for one in climbs
    )


def with_trial(climb, points):
    climb.trial_points = climb.trial_draws = points
    return climb


def test_a_trial_just_above_the_one_that_is_named_wins_a_seat_and_one_just_below_does_not():
    rng, seen = random.Random(1), set()
    for _field in range(60):
        climbs = [
            Climb(pk=pk, player_id=rng.randrange(25), cards=rng.choice([3, 3, 9, 30]), behaviour=str(pk))
            for pk in range(rng.randrange(2, 40))
        ]
        for climb in climbs:
            with_trial(climb, round(SEAT_POINTS * rng.uniform(0.8, 1.4)))
        leaders = [Leader(seat, pk, climbs[pk]) for pk, seat in seats_of(climbs).items()]
        for climb in climbs:
            prospect, points = prospect_of(climb, leaders, changing=False), climb.trial_points
            seen.add(prospect.status)
            if prospect.status != Status.SEATED:
                for step in -1000, 1000:
                    with_trial(climb, round(2 * SEAT_POINTS * prospect.trial_needed) + step)
                    assert (climb.pk in seats_of(climbs)) == (step > 0)
                with_trial(climb, points)
    assert seen == {Status.SEATED, Status.FULL, Status.FREE, Status.PLAYER_SEATED}
