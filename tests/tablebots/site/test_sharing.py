"""Every address that is meant for another device."""

import html

import pytest

from tablebots.bots.services import set_published
from tablebots.kit.tags import qr_code
from tablebots.party.models import Game
from tests.fixtures.cast import make_user, make_version, pages
from tests.leagues.cast import make_league
from tests.tablebots.party.table import Table

WARNING = "works on this computer only"
SITUATIONS = pytest.mark.parametrize(
    ("host", "public", "network", "origin"),
    [
        ("192.168.1.9:8000", "", "http://10.0.0.2:8000", "http://192.168.1.9:8000"),
        ("localhost:8000", "", "http://10.0.0.2:8000", "http://10.0.0.2:8000"),
        ("127.0.0.1:8000", "https://bots.example", "", "https://bots.example"),
        ("localhost:8000", "", "", "http://localhost:8000"),
        # With a public address, the site refuses every other name.
        ("localhost:8000", "http://localhost:8000", "http://10.0.0.2:8000", "http://localhost:8000"),
    ],
)


@SITUATIONS
def test_links_and_their_qr_codes_lead_where_a_phone_can_go_or_say_so(
    seeded, owner, settings, monkeypatch, host, public, network, origin
):
    settings.SITE_URL = public
    monkeypatch.setattr("tablebots.kit.sharing.network_url", lambda: network)
    league, version = make_league(owner), set_published(version=make_version(owner), published=True)
    game = Game.objects.get(pk=Table(owner).start(without_box=True)["id"])
    client, invitation = pages(owner), f"/join/{league.spaced_code}/"
    for page, shared in {
        f"/leagues/{league.slug}/players/": invitation,
        f"/leagues/{league.slug}/projector/": invitation,
        f"/party/groups/{game.group_id}/players/": f"/party/join/{game.group.invite_code}/",
        f"/party/games/{game.pk}/": f"/party/tv/{game.screen_code}/",
        version.get_absolute_url(): version.get_absolute_url(),
    }.items():
        text = client.get(page, HTTP_HOST=host).text
        assert f'href="{origin}{shared}"' in text, page
        assert qr_code(origin + shared, "").partition(">")[2] in text, page
        assert (WARNING in text) == ("localhost" in origin), page
    fight = client.get(f"/simulator/?version={version.pk}", HTTP_HOST=host, follow=True)
    assert f'href="{origin}{fight.wsgi_request.get_full_path()}"' in html.unescape(fight.text)


@SITUATIONS
def test_a_reset_link_from_staff_leads_there_too(owner, settings, monkeypatch, host, public, network, origin):
    settings.SITE_URL = public
    monkeypatch.setattr("tablebots.kit.sharing.network_url", lambda: network)
    staff = pages(make_user("sam", is_staff=True, is_superuser=True))
    action = {"action": "reset_link", "_selected_action": owner.pk}
    text = staff.post("/admin/accounts/user/", action, HTTP_HOST=host, follow=True).text
    assert f"For olive: {origin}/" in text
    assert (WARNING in text) == ("localhost" in origin)
