"""What a bot's pages say when it has several versions: some public, some failed, one on a ladder."""

import pytest

from leagues.classes.board import Stage, progress_of
from tablebots.bots.models import BotVersion
from tablebots.bots.services import confirm_version, create_bot, set_published
from tests.fixtures.cast import api, make_version, markup, pages, run_jobs
from tests.leagues.cast import enter, make_league
from tests.leagues.classes.cast import make_class

pytestmark = pytest.mark.usefixtures("seeded")

NEEDS_A_LOOK = "Your newest photo needs a look"


def failed(bot, status="unsure"):
    problems = [{"code": "no-cards", "message": "No cards."}]
    guess = {"program_json": {"card": "rest"}, "digest": "1" * 64} if status == "unsure" else {}
    number = bot.versions.count() + 1
    return bot.versions.create(number=number, status=status, source="photo", problems=problems, **guess)


def seen(user, page):
    return markup(pages(user).get(page if isinstance(page, str) else page.get_absolute_url()))


def test_a_secret_version_names_the_public_ones_and_can_take_them_back(owner):
    first = set_published(version=make_version(owner), published=True)
    make_version(owner, "forward", bot=first.bot)
    page = seen(owner, first.bot)
    assert "The cards of version 2 are your secret" in page
    assert "Version 1 is public" in page
    assert f"{first.get_absolute_url()}publish/" in page
    pages(owner).post(f"{first.get_absolute_url()}publish/")
    assert "is public" not in seen(owner, first.bot)


def test_cards_that_are_public_in_another_version_are_no_secret(owner):
    first = set_published(version=make_version(owner), published=True)
    page = seen(owner, make_version(owner, bot=first.bot))
    assert "your secret" not in page
    assert "A public version has the same cards" in page


def test_publishing_and_taking_back_each_show_their_result(owner):
    url = make_version(owner).get_absolute_url()
    published = pages(owner).post(f"{url}publish/", {"publish": ""}, follow=True)
    assert published.redirect_chain == [(f"{url}#share", 302)]
    assert "Version 1 is public now" in published.text
    assert "Version 1 is secret again" in pages(owner).post(f"{url}publish/", follow=True).text


def test_a_copy_says_that_it_is_one(owner, outsider):
    url = set_published(version=make_version(owner), published=True).get_absolute_url()
    assert "This copy is yours" in pages(outsider).post(f"{url}copy/", follow=True).text


def test_a_tile_says_whose_rank_it_shows(owner):
    entry = enter(make_league(owner, house_bots=False), owner)
    run_jobs()
    assert "Rank 1 of 1" in seen(owner, "/bots/")
    make_version(owner, "forward", bot=entry.bot)
    for page in ("/", "/bots/"):
        assert "Version 2" in seen(owner, page)
        assert "Version 1: rank 1 of 1" in seen(owner, page)


def test_correcting_a_photo_to_the_current_cards_settles_it_for_pupil_and_teacher(owner):
    league, [slip] = make_class(owner, ["Ada"])
    ada = slip.membership.user
    bot = enter(league, ada).bot
    failed(bot)
    assert NEEDS_A_LOOK in seen(ada, bot)
    assert progress_of(league)[0].stage == Stage.STUCK
    saved = pages(ada).post("/editor/save/", {"bot": bot.pk, "program": "attack"}, content_type="application/json")
    assert NEEDS_A_LOOK not in seen(ada, saved.json()["url"])
    assert "Check the last photo" not in seen(ada, "/bots/")
    [progress] = progress_of(league)
    assert (progress.stage, progress.newest_is_entered, progress.problems) == (Stage.ENTERED, True, [])


@pytest.mark.parametrize("status", ["unsure", "rejected"])
def test_failed_photos_can_be_put_aside_and_twice_does_no_harm(owner, status):
    bot = make_version(owner).bot
    failed(bot, status)
    last = failed(bot, status)
    dismiss = f"{last.get_absolute_url()}dismiss/"
    assert dismiss in seen(owner, bot)
    assert dismiss in seen(owner, last)
    for _time in range(2):
        page = pages(owner).post(dismiss, follow=True).text
        assert NEEDS_A_LOOK not in page
        assert "Version 3 is put aside" in page
    assert dismiss not in seen(owner, last)
    assert "newer version" not in seen(owner, last)
    failed(bot, status)
    assert NEEDS_A_LOOK in seen(owner, bot)


def test_a_bot_whose_only_photo_is_put_aside_has_no_cards_until_that_is_confirmed(owner):
    version = failed(create_bot(owner=owner, name="Bolt"))
    answer = api(owner).post(f"/api/v1/versions/{version.pk}/dismiss/").json()
    assert (answer["status"], answer["dismissed"]) == ("unsure", True)
    assert "no cards yet" in seen(owner, version.bot)
    assert "No cards yet" in seen(owner, "/bots/")
    assert not confirm_version(version=version).dismissed
    assert "Version 1" in seen(owner, "/bots/")


@pytest.mark.parametrize("status", ["ok", "reading"])
def test_only_a_failed_version_can_be_put_aside(owner, status):
    version = make_version(owner)
    BotVersion.objects.filter(pk=version.pk).update(status=status)
    refused = api(owner).post(f"/api/v1/versions/{version.pk}/dismiss/")
    assert (refused.status_code, refused.json()["code"]) == (409, f"version-{status}")


def test_a_photo_that_is_being_read_is_not_called_a_newer_version(owner):
    bot = make_version(owner).bot
    failed(bot, "reading")
    assert "Your newest photo is being read" in seen(owner, bot)
