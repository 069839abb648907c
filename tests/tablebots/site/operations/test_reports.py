import uuid

import pytest

from tablebots.site.operations.models import Report
from tests.fixtures.cast import api, pages
from tests.leagues.cast import enter, make_league, open_league


@pytest.fixture
def entry(seeded, owner):
    return enter(open_league(), owner, name="<b>Rude</b>")


def test_a_visitor_reports_an_entry_from_its_link(entry, owner):
    link = f"/report/?entry={entry.pk}"
    assert "&lt;b&gt;Rude&lt;/b&gt;, by olive" in pages().get(link).text
    assert "Thank you" in pages().post(link, {"note": "Not nice"}, follow=True).text
    report = Report.objects.get()
    assert (report.kind, report.target, report.player, report.note) == ("entry", str(entry.pk), owner, "Not nice")


def test_leagues_and_players_are_reported_through_the_api(entry, owner, teammate):
    league = make_league(teammate, name="Rude Club", visibility="public")
    for about in ({"league": league.slug}, {"player": str(owner.public_id)}, {"name": " Some  season "}):
        assert api().post("/api/v1/reports/", about).status_code == 204
    assert list(Report.objects.order_by("pk").values_list("kind", "name", "player")) == [
        ("league", "Rude Club", teammate.pk),
        ("player", "olive", owner.pk),
        ("other", "Some season", None),
    ]


def test_a_report_without_a_link_needs_a_name(db):
    assert pages().post("/report/", {"note": "Somewhere"}).context["form"].errors.keys() == {"name"}
    assert api().post("/api/v1/reports/", {}).json()["code"] == "no-name"
    assert not Report.objects.exists()


def test_the_page_shows_no_name_that_its_visitor_cannot_see(owner, outsider):
    league = make_league(owner)
    entry = enter(league, owner)
    for query in (f"entry={entry.pk}", f"league={league.slug}", f"player={owner.public_id}"):
        assert pages(outsider).get(f"/report/?{query}").status_code == 404
        assert pages(owner).get(f"/report/?{query}").status_code == 200


@pytest.mark.parametrize("parameter", ["entry", "league", "player", "team"])
def test_a_mangled_link_is_a_404(db, parameter):
    for value in ("nonsense", "%00", uuid.uuid4()):
        assert pages().get(f"/report/?{parameter}={value}").status_code == 404


def test_reports_have_a_quota(db, settings):
    settings.QUOTAS = {"reports": 1}
    assert [api().post("/api/v1/reports/", {"name": "Rude"}).status_code for _ in range(2)] == [204, 429]
