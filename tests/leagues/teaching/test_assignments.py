import datetime as dt
import uuid
from unittest import mock

import pytest

from leagues import services
from leagues.classes.services import add_pupils
from leagues.models import League
from leagues.teaching.assignments import set_work
from robots.missions import CHAPTERS
from tests.fixtures.cast import api, markup, pages
from tests.leagues.cast import later, refusal
from tests.leagues.classes.cast import make_class
from tests.leagues.teaching.lesson import solve

MOVING = [each.slug for each in CHAPTERS[0].missions]


def set_for(pupil):
    return {row["mission"]: row["due"] for row in api(pupil.user).get("/api/v1/assignments/").json()["results"]}


def test_work_is_set_once_for_everyone_or_a_few_and_can_be_moved_and_taken_back(owner):
    league, slips = make_class(owner)
    (ada, ben), teacher = [slip.membership for slip in slips], api(owner)
    path, (soon, after) = f"/api/v1/leagues/{league.slug}/assignments/", ["2998-01-01", "2999-01-01"]
    chapter = teacher.post(path, {"chapters": ["moving"], "due": soon}).json()
    assert (chapter["missions"], chapter["pupils"]) == (MOVING, None)
    assert teacher.post(path, {"missions": MOVING[::-1] * 2}).json() == chapter
    extra = teacher.post(path, {"missions": ["lookout", "crab-walk"], "pupils": [ben.pk], "due": after}).json()
    assert teacher.get(path).json()["results"] == [chapter, extra]

    [latecomer] = add_pupils(league=league, organiser=owner, names=["Cleo"])
    assert set_for(ada) == set_for(latecomer.membership) == dict.fromkeys(MOVING, soon)
    assert set_for(ben) == set_for(ada) | {"crab-walk": after, "lookout": after}
    assert list(set_for(ben))[-2:] == ["crab-walk", "lookout"]
    assert teacher.patch(f"{path}{chapter['id']}/", {}).json()["due"] == soon
    assert teacher.patch(f"{path}{chapter['id']}/", {"due": None}).json()["due"] is None
    assert teacher.delete(f"{path}{chapter['id']}/").status_code == 204
    services.remove_member(membership=ben)
    assert (set_for(ada), league.assignments.count()) == ({}, 0)


def test_what_cannot_be_set_is_refused_with_its_cause_and_the_form_keeps_its_ticks(owner, settings):
    league, [slip, _other] = make_class(owner)
    _league, [stranger] = make_class(owner, ["Zed"], name="Other")
    path, teacher = f"/api/v1/leagues/{league.slug}/assignments/", api(owner)
    for body, code, words in [
        ({"missions": []}, "no-missions", "at least one mission"),
        ({"missions": ["lookout", "nope"]}, "no-such-mission", "“nope”"),
        ({"chapters": ["nope"]}, "no-such-chapter", "“nope”"),
        ({"missions": "lookout"}, "invalid", "list"),
        ({"missions": ["lookout"] * 2001}, "invalid", "2000"),
        ({"missions": ["lookout"], "pupils": []}, "no-pupils", "at least one pupil"),
        ({"missions": ["lookout"], "pupils": [slip.pk, stranger.pk]}, "no-such-pupil", "not in this class"),
        ({"missions": ["lookout"], "due": "2001-01-01"}, "past-date", "has passed"),
    ]:
        answer = teacher.post(path, body)
        assert (answer.status_code, answer.json()["code"], words in answer.json()["detail"]) == (400, code, True)
    form = {"chapters": "coins", "missions": "lookout", "pupils": [slip.pk, uuid.uuid4()]}
    page = markup(pages(owner).post(f"/leagues/{league.slug}/class/work/", form))
    assert "not in this class" in page
    assert all(f'value="{ticked}" checked' in page for ticked in ("coins", "lookout", slip.pk))
    assert not league.assignments.exists()

    settings.QUOTAS = {"assignments": 1}
    assert set_work(league=league, missions=["lookout"]) == set_work(league=league, missions=["lookout"])
    with refusal("too-many-assignments"):
        set_work(league=league, missions=["peekaboo"])
    League.objects.update(visibility="public")
    assert teacher.post(path, {"missions": ["lookout"]}).json()["code"] == "public-league"


@pytest.mark.parametrize(("zone", "words"), [("Pacific/Auckland", "For today"), ("America/Denver", "By tomorrow")])
def test_a_pupil_arrives_at_what_to_do_next_with_dates_in_the_leagues_zone(owner, zone, words):
    league, [slip] = make_class(owner, ["Ada"], time_zone=zone)
    with mock.patch("django.utils.timezone.now", return_value=dt.datetime(2040, 3, 1, 20, tzinfo=dt.UTC)):
        set_work(league=league, missions=["first-steps"])
        set_work(league=league, missions=["lookout"], due=dt.date(2040, 3, 2))
        tablet = pages()
        home = markup(tablet.post("/slip/", {"code": slip.spaced_code}, follow=True))
        assert "<h2><bdi>Lookout</bdi></h2>" in home
        assert words in home
        assert 'href="/missions/first-steps/" data-next-set' in markup(tablet.get("/missions/lookout/"))
        with later(days=2):
            assert "Was due on Fri 2 Mar" in pages(slip.membership.user).get("/missions/").text
            assert "It is late." in pages(owner).get(f"/leagues/{league.slug}/class/progress/").text
        solve(slip.membership.user, "lookout")
        assert "You have passed 1 of 2." in tablet.get("/").text
        solve(slip.membership.user, "first-steps")
        assert "You have done all the work" in tablet.get("/").text
