"""What a version's page, and the teacher's, say of where it came from."""

import re

import pytest
from django.urls import reverse

from robots.engine import BOSSES, Card, Program
from tablebots.bots import services
from tablebots.bots.models import BotVersion
from tests.fixtures.cast import api, make_version, markup, pages
from tests.fixtures.photos import SAMPLE
from tests.leagues.cast import enter
from tests.leagues.classes.cast import make_class
from tests.robots.engine.guard_recipes import PATROL

NEARLY_CHAMPION = BOSSES["champion"].replace(2, Program(Card.REST))
NEARLY_PATROL = PATROL.replace(1, Program(Card.REST))


def page_of(version, viewer):
    return markup(pages(viewer).get(version.get_absolute_url()))


@pytest.fixture
def published(teammate):
    return services.set_published(version=make_version(teammate, PATROL, name="<i>Scout"), published=True)


def test_each_way_in_is_named(owner, photo_store):
    bot, page, client = make_version(owner).bot, pages(owner), api(owner)
    form, route = f"/bots/{bot.pk}/new/", f"/api/v1/bots/{bot.pk}/versions/"
    with SAMPLE.path.open("rb") as first, SAMPLE.path.open("rb") as second:
        ways = {
            "Typed or pasted as text": lambda: page.post(form, {"program": "rest"}),
            "From a photo": lambda: page.post(form, {"photo": first}),
            "From a sample picture": lambda: page.post(form, {"sample": SAMPLE.name}),
            "From the editor": lambda: client.post("/editor/save/", {"bot": bot.pk, "program": "forward"}),
            "Sent through the API": lambda: client.post(route, {"program": "rest"}),
            "From a photo, sent through the API": lambda: client.post(route, {"photo": second}, format="multipart"),
        }
        for number, (words, send) in enumerate(ways.items(), 2):
            assert send().status_code < 400
            assert f"Version {number} · {words}<" in page_of(bot.versions.get(number=number), owner)


def test_text_that_the_first_release_stored_may_have_come_either_way(owner):
    version = make_version(owner)
    BotVersion.objects.update(via="")
    assert "Typed, or sent through the API" in page_of(version, owner)


def test_a_changed_boss_is_named_to_its_owner_and_the_teacher_but_not_to_rivals(owner):
    league, [ada, ben] = make_class(owner)
    pupil = ada.membership.user
    entry = enter(league, pupil, NEARLY_CHAMPION)
    teachers = markup(pages(owner).get(f"/leagues/{league.slug}/class/{ada.membership.pk}/"))
    for page in page_of(entry.version, pupil), teachers:
        assert "Typed or pasted as text" in page
        assert "It is based on champion.<" in page
    assert "based on" not in pages(ben.membership.user).get(entry.get_absolute_url()).text
    assert "based on champion. No card has been changed." in page_of(make_version(pupil, BOSSES["champion"]), pupil)
    assert "based on" not in page_of(make_version(pupil, PATROL, bot=entry.bot), pupil)


def test_a_copy_names_its_original_until_it_has_become_another_bot(owner, published):
    copy = services.copy_version(version=published, player=owner)
    credit = f'based on<a href="{published.get_absolute_url()}"><bdi>&lt;i&gt;Scout</bdi></a>.'
    assert credit in page_of(copy, owner)
    changed = services.set_published(version=make_version(owner, NEARLY_PATROL, bot=copy.bot), published=True)
    assert credit in page_of(changed, owner)
    assert credit in page_of(changed, None)
    assert "based on" not in page_of(make_version(owner, "rest", bot=copy.bot), owner)
    assert "based on" not in page_of(make_version(owner, PATROL), owner)


@pytest.mark.parametrize("fate", ["secret", "deleted", "suspended", "unrecorded"])
def test_an_original_that_may_not_be_seen_is_not_named(owner, teammate, published, fate):
    copy = services.copy_version(version=published, player=owner)
    services.rename_bot(bot=copy.bot, name="Mine")
    address = published.get_absolute_url()
    match fate:
        case "secret":
            services.set_published(version=published, published=False)
        case "deleted":
            services.delete_bot(bot=published.bot)
        case "suspended":
            teammate.is_active = False
            teammate.save()
        case "unrecorded":
            BotVersion.objects.update(copied_from=None)
    page = page_of(copy, owner)
    assert "It is based on a bot that was copied.<" in page
    assert "Scout" not in page
    assert address not in page


def test_a_bot_saved_from_anothers_cards_in_the_editor_names_them(owner, published):
    save = pages(owner).get(f"/editor/?version={published.pk}").context["setup"]["urls"]["save"]
    given = {"bot": None, "name": "Mine", "program": NEARLY_PATROL.to_text()}
    assert "Scout" in pages(owner).get(api(owner).post(save, given).json()["url"]).text
    services.set_published(version=published, published=False)
    assert "based on" not in pages(owner).get(api(owner).post(save, given).json()["url"]).text


def test_a_boss_is_offered_as_a_start_only_to_a_bot_that_beats_it(owner):
    def offered(path):
        return re.findall(r"/editor/\?house=([\w-]+)", pages(owner).get(path, follow=True).text)

    def beside(program):
        return offered(reverse("workshop:version-odds", args=[make_version(owner, program).pk]))

    assert offered("/simulator/?bot=dodger") == ["dodger"]
    assert offered("/simulator/?bot=champion") == beside("rest") == []
    assert not set(offered("/rules/")) & set(BOSSES)
    assert beside(BOSSES["champion"]) == ["ambusher"]
    assert pages().get("/editor/?house=champion").context["setup"]["program"] == BOSSES["champion"].to_json()
