from datetime import timedelta

import pytest
from django.core.files.base import ContentFile

from tablebots.bots import views
from tablebots.bots.models import Bot, BotVersion
from tests.fixtures.cast import make_version, markup, pages, run_jobs
from tests.fixtures.photos import SAMPLE

pytestmark = pytest.mark.usefixtures("seeded", "photo_store")


def test_typed_text_makes_a_bot_whose_page_shows_the_tree(owner):
    typed = {"name": "Walker", "program": "Edge 1\r\n\tYES: turn right\r\n\tNo: forward", "typed": "on"}
    page = pages(owner).post("/bots/new/", typed, follow=True).text
    assert page.count("data-card=") == 3
    assert "edge 1\n  yes: turn-right\n  no: forward" in page


def test_a_typing_mistake_is_named_and_the_text_is_kept(owner):
    page = pages(owner).post("/bots/new/", {"name": "Walker", "program": "coin\n yes: atack", "typed": "on"}).text
    assert "line 2" in page.lower()
    assert "yes: atack</textarea>" in page
    assert not owner.bots.exists()


@pytest.mark.parametrize(("data", "cause"), [({}, "choose a photo"), ({"photo": ContentFile(b"", "a.jpg")}, "empty")])
def test_a_refused_photo_makes_no_bot(owner, data, cause):
    assert cause in pages(owner).post("/bots/new/", data).text
    assert not owner.bots.exists()


def test_a_sample_goes_through_the_reader_and_the_page_learns_when_it_is_read(owner, monkeypatch):
    monkeypatch.setattr(views, "USUAL_READING_TIME", timedelta(hours=1))
    client = pages(owner)
    url = client.post("/bots/new/", {"sample": SAMPLE.name}).url
    assert "Reading your cards" in client.get(url).text
    assert client.get(f"{url}progress/").status_code == 204
    run_jobs()
    assert client.get(f"{url}progress/").headers["HX-Refresh"] == "true"
    assert owner.bots.get().current_version.program == SAMPLE.program


def test_the_page_of_a_photo_that_waits_long_says_so_once_and_asks_less_often(owner, monkeypatch):
    monkeypatch.setattr(views, "USUAL_READING_TIME", timedelta(0))
    client = pages(owner)
    url = client.post("/bots/new/", {"sample": SAMPLE.name}).url
    panel = markup(client.get(f"{url}progress/"))
    assert f'hx-get="{url}progress/?queued" hx-trigger="every 2s"' in panel
    assert "waiting its turn" in panel
    assert client.get(f"{url}progress/?queued").status_code == 204
    run_jobs()
    assert client.get(f"{url}progress/?queued").headers["HX-Refresh"] == "true"


def test_after_a_failed_upload_the_bots_page_still_shows_the_good_version(owner):
    good = make_version(owner, "wall-walker")
    problems = [{"code": "no-cards", "message": "No cards."}]
    failed = BotVersion.objects.create(bot=good.bot, number=2, status="rejected", source="photo", problems=problems)
    page = pages(owner).get(good.bot.get_absolute_url()).text
    assert "edge 1\n" in page
    assert failed.get_absolute_url() in page
    assert "Version 1 still works" in pages(owner).get(failed.get_absolute_url()).text


def test_a_name_stays_text(owner):
    version = make_version(owner, name='<b>"x"</b>')
    BotVersion.objects.filter(pk=version.pk).update(published=True)
    bot_url = version.bot.get_absolute_url()
    visits = [(owner, url) for url in ("/", "/bots/", bot_url, f"{bot_url}new/")] + [(None, version.get_absolute_url())]
    for user, url in visits:
        page = pages(user).get(url).text
        assert "&lt;b&gt;&quot;x&quot;" in page
        assert '<b>"x"' not in page


def test_a_bot_can_be_renamed_and_deleted(owner):
    url = make_version(owner).bot.get_absolute_url()
    pages(owner).post(f"{url}rename/", {"name": "Nut"})
    assert Bot.objects.get(owner=owner).name == "Nut"
    pages(owner).post(f"{url}delete/")
    assert not owner.bots.exists()


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_visitor_can_get_the_deck(paper):
    assert f"/deck/{paper}.pdf" in pages().get("/deck/").text
    assert pages().get(f"/deck/{paper}.pdf").content.startswith(b"%PDF")
