import os
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from tablebots.site.workshop import drafts
from tablebots.site.workshop.models import Draft
from tests.fixtures.cast import PASSWORD, pages, run_jobs
from tests.fixtures.photos import SAMPLE, bare_table, has_metadata, with_gps
from tests.tablebots.site.workshop.visits import embedded, shown_seats, turns_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("photo_store")]


def try_out(client, program="attack"):
    response = client.post("/editor/try/", {"program": program, "against": "dodger"}, follow=True)
    return response, response.redirect_chain[-1][0]


def send(client, data):
    return client.post("/simulator/photos/?bot=dodger&bot=veteran&seat=1", {"photo": SimpleUploadedFile("a.jpg", data)})


def files(store):
    return [path for path in store.rglob("*") if path.is_file()]


def age(days):
    Draft.objects.update(made_at=timezone.now() - timedelta(days=days))
    drafts.tidy_drafts.request()
    run_jobs()


def test_a_drafts_link_shows_its_game_to_all_and_its_cards_to_its_maker(outsider):
    maker = pages()
    response, link = try_out(maker)
    assert "attack" not in link
    assert shown_seats(response) == [0, 1]
    editor = f"/editor/?draft={Draft.objects.get().pk}"
    assert embedded(maker.get(editor))["program"] == {"card": "attack"}
    for other in (pages(), pages(outsider)):
        assert (turns_of(other.get(link)), shown_seats(other.get(link))) == (turns_of(response), [1])
        assert other.get(editor).status_code == 404
        assert "Draft" not in other.get("/simulator/pick/").text


def test_a_visitors_draft_is_theirs_when_they_log_in_and_say_so_and_not_when_they_log_out(owner):
    client = pages()
    _, link = try_out(client)
    client.post("/account/login/", {"username": owner.username, "password": PASSWORD})
    assert shown_seats(client.get(link)) == [1]
    client.post("/account/visitor/me/")
    assert "Signed in as" in client.get(link).text
    assert shown_seats(client.get(link)) == [0, 1]
    client.post("/account/logout/")
    assert shown_seats(client.get(link)) == [1]


def test_the_same_cards_are_kept_once_and_expire_plainly(owner):
    try_out(pages(owner))
    _, link = try_out(pages(owner))
    assert Draft.objects.count() == 1
    age(days=8)
    assert not Draft.objects.exists()
    assert "for 7 days" in pages(owner).get(link).text


@pytest.mark.slow
def test_a_visitors_photo_is_read_by_a_worker_and_deleted(photo_store, django_capture_on_commit_callbacks):
    client = pages()
    waiting = send(client, SAMPLE.path.read_bytes()).url
    assert "Reading your cards" in client.get(waiting).text
    assert pages().get(waiting).status_code == 404
    assert len(files(photo_store)) == 1
    with django_capture_on_commit_callbacks(execute=True):
        run_jobs()
    assert Draft.objects.get().program == SAMPLE.program
    assert client.get(waiting).url == f"/simulator/?bot=dodger&bot=d.{Draft.objects.get().pk.hex}"
    assert not files(photo_store)


@pytest.mark.slow
def test_a_rejected_photo_is_explained_to_its_sender_for_a_day(photo_store, django_capture_on_commit_callbacks):
    client = pages()
    waiting = send(client, with_gps(bare_table())).url
    with django_capture_on_commit_callbacks(execute=True):
        run_jobs()
    assert "No cards were found" in client.get(waiting).text
    photo = f"/simulator/photos/{Draft.objects.get().pk}/marked.jpg"
    assert not has_metadata(b"".join(client.get(photo)))
    assert pages().get(photo).status_code == 404
    [kept] = files(photo_store)
    os.utime(kept, (0, 0))
    age(days=0.5)
    assert files(photo_store) == [kept]
    age(days=1.5)
    assert not files(photo_store)
    assert client.get(photo).status_code == 404


def test_deleting_an_account_deletes_its_waiting_photo(owner, photo_store, django_capture_on_commit_callbacks):
    assert send(pages(owner), with_gps(bare_table())).status_code == 302
    with django_capture_on_commit_callbacks(execute=True):
        owner.delete()
    assert not files(photo_store)


@pytest.mark.parametrize(("quota", "status"), [("simulator-photos", 429), ("waiting-photos", 409)])
def test_photos_are_limited(quota, status, settings, photo_store):
    settings.QUOTAS = {quota: 1}
    assert [send(pages(), with_gps(bare_table())).status_code for _ in range(2)] == [302, status]
    assert len(files(photo_store)) == 1


def test_a_file_that_is_no_picture_is_refused_at_once(photo_store):
    assert "not a picture" in send(pages(), b"hello").text
    assert "Choose a photo first" in pages().post("/simulator/photos/").text
    assert not files(photo_store)
