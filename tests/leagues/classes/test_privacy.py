"""Pupils see their own league only, and only its organisers see their work."""

import re

import pytest

from leagues import services as leagues
from leagues.classes.models import Slip
from tablebots.accounts.models import User
from tests.fixtures.cast import api, make_user, make_version, pages, run_jobs
from tests.leagues.cast import enter, make_league
from tests.leagues.classes.cast import failed_photo, make_class, tablet_with

pytestmark = pytest.mark.usefixtures("photo_store")


def routes(league, slip, version):
    page, route = f"/leagues/{league.slug}/class/", f"/api/v1/leagues/{league.slug}/"
    work = f"{slip.pk}/{version.pk}/"
    versions = f"pupils/{slip.pk}/versions/"
    return [
        *(("get", page + end) for end in ("", "status.csv", "add/", "slips/", "delete/", f"{slip.pk}/")),
        *(("get", page + work + end) for end in ("photo.jpg", "marked.jpg")),
        *(("get", route + end) for end in ("pupils/", "slips/", versions)),
        *(("get", f"{route}{versions}{version.pk}/{end}/") for end in ("photo", "marked-photo")),
        *(("post", page + end) for end in ("add/", "make/", "sign-out/", "delete/", f"{slip.pk}/new-slip/")),
        *(("post", f"{route}pupils/{end}") for end in ("", "preview/", "sign-out/", f"{slip.pk}/slip/")),
        ("delete", f"{route}pupils/"),
    ]


def crawl(client):
    """Each page that links lead to from the home page, one of each kind, with its text."""
    kinds, waiting = set(), ["/"]
    while waiting:
        path = waiting.pop()
        kind = re.sub(r"[0-9a-f-]{36}|=[^&]*|\d+", "", path)
        if kind not in kinds and not path.startswith("/static/") and not re.search(r"\.(pdf|jpg)\b", path):
            kinds.add(kind)
            page = client.get(path, follow=True)
            if page.streaming:  # A download.
                page.getvalue()
                continue
            yield path, page
            waiting += [link.replace("&amp;", "&") for link in re.findall(r'href="(/[^"#]*)', page.text)]


def test_only_organisers_reach_a_class(owner, teammate, outsider):
    league, [ada, ben] = make_class(owner)
    every = routes(league, ada, failed_photo(ada.membership.user))
    colleague = leagues.join(league=league, player=teammate)
    for viewer, statuses in (teammate, {403}), (ben.membership.user, {403}), (outsider, {404}), (None, {401, 404}):
        client = pages(viewer)
        assert {getattr(client, method)(path).status_code for method, path in every} == statuses
    assert Slip.objects.get(pk=ada.pk).seed == ada.seed
    leagues.set_role(membership=colleague, role="organiser")
    client = pages(teammate)
    assert {client.get(path).status_code for method, path in every if method == "get"} == {200}


def test_an_organiser_sees_the_photos_of_their_own_pupils_only(owner, teammate, outsider):
    (league, [ada, _ben]), (_other, [cy]) = make_class(owner), make_class(outsider, ["Cy"])
    adult = leagues.join(league=league, player=teammate)
    adults_photo, strangers_photo = failed_photo(teammate), failed_photo(cy.membership.user)
    for member, version in (adult, adults_photo), (ada, adults_photo), (cy, strangers_photo), (ada, strangers_photo):
        assert pages(owner).get(f"/leagues/{league.slug}/class/{member.pk}/{version.pk}/photo.jpg").status_code == 404


def test_a_pupil_cannot_publish_found_or_join(seeded, owner, outsider):
    _league, [ada, _ben] = make_class(owner)
    club, version = make_league(outsider), make_version(ada.membership.user)
    client, tablet = api(ada.membership.user), tablet_with(ada)
    answers = [
        client.patch(f"/api/v1/versions/{version.pk}/", {"published": True}),
        client.post("/api/v1/leagues/", {"name": "Mine", "visibility": "private"}),
        client.post("/api/v1/memberships/", {"join_code": club.join_code}),
        client.post("/api/v1/leagues/open/entries/", {"version": version.pk}),
        client.post("/api/v1/leagues/open/members/"),
    ]
    assert [answer.status_code for answer in answers] == [403, 403, 403, 404, 404]
    new = "a-fine-new-password"
    tablet.post("/account/password/", {"old_password": ada.code, "new_password1": new, "new_password2": new})
    assert not User.objects.get(nickname="Ada").has_usable_password()


@pytest.mark.slow
def test_no_link_leads_the_public_to_a_pupil_or_a_pupil_to_the_public(seeded, owner):
    league, slips = make_class(owner, ["Hidden Ada", "Hidden Ben"], name="Hidden class")
    for slip in slips:
        enter(league, slip.membership.user, name="Hidden bot")
    stranger = make_user("Stranger Sue")
    enter(make_league(stranger, name="Stranger club", visibility="public"), stranger, name="Stranger bot")
    run_jobs()
    pupil = slips[0].membership.user
    for client, seen, unseen in (
        (pages(), "Stranger", "Hidden"),
        (pages(stranger), "Stranger", "Hidden"),
        (tablet_with(slips[0]), "Hidden Ben", "Stranger"),
    ):
        found = dict(crawl(client))
        assert any(seen in page.text for page in found.values())
        assert [path for path, page in found.items() if unseen in page.text or pupil.username in page.text] == []
        assert [path for path, page in found.items() if page.status_code != 200] == []
    assert api(stranger).get(f"/api/v1/players/{pupil.public_id}/").status_code == 404
    assert api(owner).get(f"/api/v1/players/{pupil.public_id}/").status_code == 200
