import re
from datetime import timedelta

import pytest
from django.utils import timezone

from tablebots.accounts.models import Token, User
from tablebots.accounts.tokens import issue_token
from tests.fixtures.cast import PASSWORD, api, pages


def works(secret):
    return api().get("/api/v1/account/", HTTP_AUTHORIZATION=f"Token {secret}").status_code == 200


def test_only_a_hash_of_a_token_is_stored_and_it_is_no_key(owner):
    secret = issue_token(user=owner)
    assert works(secret)
    assert secret not in str(list(Token.objects.values()))
    assert not works(Token.objects.get().digest)


def test_a_token_is_listed_and_revoked_through_the_api(owner):
    secret = api().post("/api/v1/tokens/", {"username": "olive", "password": PASSWORD, "name": "Pi"}).json()["token"]
    client = api(owner)
    own, other = client.get("/api/v1/tokens/").json()["results"]
    assert (own["current"], other["current"], other["name"], other["used_at"]) == (True, False, "Pi", None)
    assert client.delete(f"/api/v1/tokens/{other['id']}/").status_code == 204
    assert not works(secret)
    assert client.get("/api/v1/account/").json()["username"] == "olive"


def test_the_page_shows_a_new_token_once_and_revokes_it(owner):
    client = pages(owner)
    secret = re.search(r"readonly>(.+?)<", client.post("/account/tokens/", {"name": "<i>Pi"}).text)[1]
    assert works(secret)
    page = client.get("/account/tokens/").text
    assert secret not in page
    assert "&lt;i&gt;Pi" in page
    client.post(f"/account/tokens/{Token.objects.get().pk}/revoke/")
    assert not works(secret)


def test_a_revoked_token_does_not_stand_in_the_way_of_a_new_one(owner):
    login = {"username": "olive", "password": PASSWORD}
    assert api().post("/api/v1/tokens/", login, HTTP_AUTHORIZATION="Token revoked").status_code == 201


def test_past_the_limit_the_longest_idle_token_goes(settings, owner, teammate):
    settings.QUOTAS = {"tokens": 3}
    theirs, busy, idle, newer = [issue_token(user=user) for user in (teammate, owner, owner, owner)]
    works(busy)
    newest = issue_token(user=owner)
    assert [works(secret) for secret in (theirs, busy, idle, newer, newest)] == [True, True, False, True, True]


def test_a_tokens_use_is_noted_hourly_so_that_reading_is_not_writing(owner):
    secret = issue_token(user=owner)
    for minutes, noted in (59, False), (61, True):
        then = timezone.now() - timedelta(minutes=minutes)
        Token.objects.update(used_at=then)
        works(secret)
        assert (Token.objects.get().used_at > then) == noted


def test_a_suspended_players_token_and_session_stop(owner):
    secret, client = issue_token(user=owner), pages(owner)
    User.objects.update(is_active=False)
    assert not works(secret)
    assert client.get("/account/").status_code == 302


@pytest.mark.parametrize("header", ["Token", "Token a b", "Token \xff", "Bearer x", "Token " + "x" * 5000])
def test_a_malformed_header_is_refused(db, header):
    assert api().get("/api/v1/account/", HTTP_AUTHORIZATION=header).status_code == 401
