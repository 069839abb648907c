import pytest
from django.contrib.staticfiles import finders

from robots.missions import MISSIONS
from tablebots.accounts.models import Maker
from tablebots.missions.journey import Journey
from tablebots.missions.models import Progress
from tests.fixtures.cast import api, markup, pages
from tests.leagues.classes.cast import make_class

pytestmark = pytest.mark.django_db

SLUGS = list(MISSIONS)


def solve(client, slug):
    solution = MISSIONS[slug].solution.to_text()
    assert client.post(f"/api/v1/missions/{slug}/attempts/", {"program": solution}).json()["passed"]


def next_for(player):
    stop = Journey(Maker(player)).next
    return stop and stop.built_in.slug


def test_the_map_links_every_mission_and_has_a_picture_for_each_chapter():
    page = pages().get("/missions/")
    assert all(f'href="/missions/{slug}/"' in page.text for slug in SLUGS)
    assert all(finders.find(stage.picture) for stage in page.context["journey"].stages)


def test_what_is_next_follows_on_from_the_last_one_tried_and_comes_round_to_those_left_out(owner):
    client = api(owner)
    assert next_for(owner) == SLUGS[0]
    solve(client, SLUGS[2])
    assert next_for(owner) == SLUGS[3]
    solve(client, SLUGS[-1])
    assert next_for(owner) == SLUGS[0]
    solve(client, SLUGS[1])
    assert next_for(owner) == SLUGS[3]
    client.post(f"/api/v1/missions/{SLUGS[0]}/attempts/", {"program": "step-back"})
    assert next_for(owner) == SLUGS[0]


def test_a_visitor_sees_their_stars_and_is_told_how_to_keep_them():
    browser = pages()
    assert "Join to keep them" not in browser.get("/missions/").text
    solve(browser, SLUGS[0])
    page = markup(browser.get("/missions/"))
    assert f"Stars: 3 of {3 * len(SLUGS)}." in page
    assert page.count("Passed with") == 1
    assert f'href="/missions/{SLUGS[1]}/" aria-current="step"' in page
    assert "Join to keep them" in page


def test_someone_who_has_passed_them_all_is_sent_on_to_build_a_bot(owner):
    for slug in SLUGS:
        Progress.objects.create(owner=owner, mission=slug, stars=1, tries=1)
    assert next_for(owner) is None
    assert "You passed every mission!" in pages(owner).get("/missions/").text


def test_a_photos_cards_are_handed_to_a_mission_only_for_their_maker(owner, outsider):
    link = pages(owner).post("/editor/try/", {"program": "step-back", "back": f"/missions/{SLUGS[0]}/"}).url
    handed = '"handed-cards" type="application/json">{"program": {"card": "step-back"}'
    assert [handed in pages(who).get(link).text for who in (owner, outsider, None)] == [True, False, False]


def test_a_pupil_who_has_begun_the_missions_signs_in_to_the_next_one(owner):
    _league, slips = make_class(owner)
    solve(api(slips[0].membership.user), SLUGS[0])
    assert [pages().post("/slip/", {"code": slip.spaced_code}).url for slip in slips] == ["/", "/bots/new/"]
