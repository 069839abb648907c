from dataclasses import replace

from leagues.teaching.own import services
from leagues.teaching.own.forms import MissionForm
from robots.missions import MISSIONS, Mission
from tests.fixtures.cast import markup, pages
from tests.leagues.cast import make_league

TYPED = {"title": "Mine", "turns": 5, "flags": "2,2", "cards": ["forward"], "robot0-headings": "N", "robot0-life": 5}
RIVAL = {"robot2-bot": "typed", "robot2-program": "attack", "robot2-headings": "S", "robot2-life": 1}


def untouched(form):
    """What a browser sends of a form that nobody has changed."""
    parts = [form, form.robot, *(rival for rival in form.rivals if rival.seat in form.seated)]
    return {field.html_name: field.value() for part in parts for field in part if field.value() not in (None, False)}


def test_saving_any_built_in_mission_untouched_changes_nothing():
    def in_order(mission):
        return mission.rules, replace(mission, stars=set(mission.stars), cards=(), start=None, rivals=(), goal=None)

    for built_in in MISSIONS.values():
        before = built_in.mission
        form = MissionForm(untouched(MissionForm(before=before)), before=before)
        assert form.is_valid(), (built_in.slug, form.errors)
        after = Mission.from_json(form.mission_json())
        assert in_order(after) == in_order(before), built_in.slug
        assert [rival.name for rival in after.rivals] == [rival.name for rival in before.rivals]


def test_a_mistake_is_named_and_nothing_typed_is_lost(owner):
    league, client = make_league(owner), pages(owner)
    for change, words in [
        ({"flags": "", "unharmed": "on"}, "has no goal yet"),
        ({"flags": "5,0"}, "Choose the squares on the board again"),
        ({"defeat": "on"}, "There is no rival"),
        ({"cards": ["edge"]}, "at least one card that does something"),
        ({"hints": "a\n" * 6}, "can have 5 hints"),
        ({"starter": "attack"}, "This mission has no"),
        ({"three_stars": 4, "two_stars": 3}, "no bigger than this one"),
        ({"robot0-headings": []}, "at least one way"),
        (RIVAL | {"robot2-program": "atack"}, "There is no card"),
        (RIVAL | {"robot2-squares": "1,1", "robot0-squares": "1,1"}, "no legal start"),
    ]:
        page = markup(client.post(f"/leagues/{league.slug}/class/missions/new/", TYPED | change))
        assert words in page
        assert all(f'value="{(TYPED | change)[name]}"' in page for name in ("title", "turns")), words
    assert ('value="1,1"' in page, "attack</textarea>" in page, league.own_missions.count()) == (True, True, 0)


def test_a_stale_tab_is_told_once_before_it_replaces_a_newer_change(owner):
    given = {"title": "First", "turns": 3, "goal": {"survive": True}}
    own = services.write_mission(league=make_league(owner), organiser=owner, given=given)
    services.change_mission(own=own, organiser=owner, given=given | {"title": "Second"})
    send = pages(owner).post
    told = send(f"{own.get_absolute_url()}change/", TYPED | {"revision": 1})
    assert "changed elsewhere" in told.text
    send(f"{own.get_absolute_url()}change/", TYPED | {"revision": told.context["form"]["revision"].value()})
    own.refresh_from_db()
    assert own.mission.title == "Mine"
