import csv
import io
import re
from html import escape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from leagues import api as league_api
from leagues import services, urls
from leagues.models import League, Pairing
from tablebots.kit.tags import percent
from tests.fixtures.cast import api, make_user, make_version, markup, pages, run_jobs
from tests.leagues.cast import enter, make_league, make_pupil, open_league

MARKUP = '<b x="1">'


@pytest.fixture
def club(seeded, owner, teammate):
    """A private league with a past season, in which every name is markup."""
    league = make_league(owner, name=f"{MARKUP}club", house_bots=True)
    enter(league, owner, "veteran", name=f"{MARKUP}one")
    enter(league, teammate, "edge 2 3\n yes: rest\n no: attack", name="=1+1")
    enter(league, make_pupil(league, f"{MARKUP}pupil"), "duelist", name=f"{MARKUP}two")
    run_jobs()
    season = services.plan_season(season=league.seasons.get(), name=f"{MARKUP}term", closes_at=None)
    services.close_season(season=season, organiser=owner)
    return league


def addresses(league):
    """Every page and route that is about this league or something in it."""
    pupil = league.memberships.get(user__is_pupil=True)
    entry, rival = pupil.entries.get(), league.entries.get(bot__name="=1+1")
    for namespace, patterns in ("leagues", urls.urlpatterns), ("api", league_api.urlpatterns):
        for pattern in patterns:
            route = str(pattern.pattern)
            ids = {"entries/<": entry.pk, "versions/<": entry.version_id, "slug": pupil.pk, "": pupil.user.public_id}
            known = {"slug": league.slug, "number": 1, "rival": rival.pk}
            known["id"] = next(value for word, value in ids.items() if word in route)
            if (names := set(pattern.pattern.converters)) and names <= set(known):
                yield reverse(f"{namespace}:{pattern.name}", kwargs={name: known[name] for name in names})


def test_a_ladder_that_was_seen_before_follows_its_names_and_scores(club, owner):
    client, entry = pages(owner), club.entries.get(bot__name="=1+1")

    def row():
        rows = client.get(club.get_absolute_url()).text.split("<tr")
        return next(row for row in rows if entry.get_absolute_url() in row)

    before = percent(entry.standing.score)
    assert before in row()
    services.rename_entry(entry=entry, name="Tidied")
    assert "Tidied" in row()
    services.change_league(league=club, house_bots=False)
    run_jobs()
    entry.standing.refresh_from_db()
    assert (before in row(), percent(entry.standing.score) in row()) == (False, True)


def test_to_an_outsider_a_private_league_does_not_exist(club, outsider):
    client, answers = pages(outsider), {}
    for address in addresses(club):
        answers[address] = {getattr(client, verb)(address).status_code for verb in ("get", "post", "patch", "delete")}
    assert len(answers) > 35
    # A route may lack a method, or say that it is read-only, but only before it has looked anything up.
    assert {address: codes for address, codes in answers.items() if codes - {405} != {404}} == {}
    for address in "/", "/leagues/", "/api/v1/leagues/":
        assert club.slug not in client.get(address).text


def test_a_visitor_gets_the_same_answers_for_a_private_league_as_for_none(club):
    client, paths = pages(), list(addresses(club))
    answers = [(client.get(path).status_code, client.post(path).status_code) for path in paths]
    services.delete_league(league=club)
    assert [(client.get(path).status_code, client.post(path).status_code) for path in paths] == answers


def test_names_stay_text_on_every_page(club, owner):
    client = pages(owner)
    shown = [client.get(path) for path in ["/leagues/", *addresses(club)] if not path.startswith("/api/")]
    shown = [page.text for page in shown if page.status_code == 200 and "html" in page["Content-Type"]]
    assert len(shown) >= 13
    for text in shown:
        assert MARKUP not in text
        assert escape(MARKUP) in text


@pytest.mark.parametrize("route", ["standings/csv/", "seasons/1/standings/csv/"])
def test_a_formula_stays_text_in_a_spreadsheet(club, teammate, route):
    file = api(teammate).get(f"/api/v1/leagues/{club.slug}/{route}").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(file)))
    assert [float(row["score"]) for row in rows] == pytest.approx([row.score for row in club.standings.shown()])
    assert {"'=1+1", f"{MARKUP}one"} < {row["bot"] for row in rows}


def test_rivals_get_no_program_hash_or_version(club, teammate):
    version = club.entries.get(membership__user__is_pupil=True).version
    client = pages(teammate)
    for address in addresses(club):
        if str(version.pk) not in address:
            text = client.get(address).text
            assert not [secret for secret in (version.digest, str(version.pk), "face-to-face") if secret in text]


def test_only_organisers_see_the_join_code(club, owner, teammate):
    def shown_to(user):
        client = pages(user)
        texts = [client.get(address).text for address in addresses(club)]
        return sum(club.join_code in text or club.spaced_code in text for text in texts)

    assert (shown_to(owner), shown_to(teammate)) == (3, 0)


def test_a_player_changes_nothing_that_is_an_organisers(club, teammate):
    client = pages(teammate)
    before = list(League.objects.values()), list(club.memberships.values()), list(club.entries.values())
    for address in addresses(club):
        if not address.endswith("/leave/"):
            client.post(address, {"name": "Mine", "role": "organiser"})
            client.patch(address, {"name": "Mine", "bot_name": "Mine", "role": "organiser"}, "application/json")
            client.delete(address)
    assert (list(League.objects.values()), list(club.memberships.values()), list(club.entries.values())) == before
    assert [season.name for season in club.seasons.order_by("number")] == [f"{MARKUP}term", ""]


def test_a_pupil_sees_their_own_league_and_no_other(club):
    client = pages(club.memberships.get(user__is_pupil=True).user)
    assert client.get("/leagues/").url == club.get_absolute_url()
    home = client.get("/").text
    assert (club.slug in home, "/leagues/open/" in home) == (True, False)
    assert client.get("/leagues/open/").status_code == 404
    assert client.get("/api/v1/leagues/open/standings/").status_code == 404
    assert client.get(f"/api/v1/entries/{open_league().entries.first().pk}/").status_code == 404
    assert [league["slug"] for league in client.get("/api/v1/leagues/").json()["results"]] == [club.slug]


def test_a_profile_shows_only_what_the_viewer_may_see(club, owner, teammate):
    enter(open_league(), owner, name="Showpiece")
    address = reverse("leagues:player", args=[owner.public_id])
    public, private = pages().get(address).text, pages(teammate).get(address).text
    assert "Showpiece" in public
    assert escape(MARKUP) not in public
    assert escape(f"{MARKUP}term") in private


def test_the_standings_page_makes_no_more_queries_for_more_entries(seeded, owner):
    def queries():
        run_jobs()
        client = pages(owner)
        with CaptureQueriesContext(connection) as made:
            for page in "/leagues/open/", "/leagues/open/grid/", "/api/v1/leagues/open/standings/", entry_page:
                assert client.get(page).status_code == 200
        return len(made)

    entry_page = enter(open_league(), owner).get_absolute_url()
    few = queries()
    for number in range(12):
        enter(open_league(), make_user(f"player-{number}"), "rest")
    assert queries() == few


def test_a_cell_of_the_grid_leads_to_its_odds(seeded):
    run_jobs()
    dodger, duelist = (open_league().entries.get(bot__name=name) for name in ("dodger", "duelist"))
    address = reverse("leagues:duel", args=[dodger.pk, duelist.pk])
    assert f'href="{address}" title="dodger – duelist">53%' in markup(pages().get("/leagues/open/grid/"))
    text = pages().get(address).text
    assert text.index("52.8%</dd>") < text.index("10.7%</dd>") < text.index("36.5%</dd>")


def test_an_estimate_is_shown_as_one(seeded):
    run_jobs()
    assert "≈" not in pages().get("/leagues/open/").text
    pairing = Pairing.objects.first()
    Pairing.objects.filter(pk=pairing.pk).update(exact=False)
    services.rebuild_standings(league=open_league())
    run_jobs()
    text = pages().get("/leagues/open/").text
    assert (text.count("≈</abbr>"), text.count("≈ marks an estimate.")) == (2, 1)
    rows = api().get("/api/v1/leagues/open/standings/").json()["results"]
    assert sorted(row["exact"] for row in rows) == [False, False, True, True]


def test_the_ladder_can_be_searched_by_the_names_that_it_shows(seeded, owner):
    entry = enter(open_league(), owner, name="Rude")
    services.rename_entry(entry=entry, name="Polite")
    run_jobs()

    def finds(query):
        return entry.get_absolute_url() in pages().get("/leagues/open/", {"q": query, "page": "x"}).text

    assert [finds(query) for query in ("poli", " OLIVE\0", "rude", "dodger")] == [True, True, False, False]


def test_built_in_bots_and_leagues_are_found_by_what_the_reader_calls_them(seeded, owner):
    namesake = enter(open_league(), owner, name="dodger")
    house = open_league().entries.get(membership=None, bot__name="dodger")
    run_jobs()

    def found(path, query, language):
        return pages().get(path, {"q": query}, headers={"Accept-Language": language}).text

    def finds(query, language):
        return [entry.get_absolute_url() in found("/leagues/open/", query, language) for entry in (house, namesake)]

    assert finds("flitz", "de") == [True, False]
    assert finds("dodger", "de") == [True, True]
    assert finds("flitz", "fr") == [False, False]
    assert 'href="/leagues/summit/"' in found("/leagues/", "gipfel", "de")
    assert 'href="/leagues/summit/"' not in found("/leagues/", "gipfel", "en")


def test_the_version_panel_enters_replaces_and_swaps(seeded, owner):
    league, client = make_league(owner), pages(owner)

    def panel(version):
        return client.get(reverse("leagues:version-panel", args=[version.pk])).text

    first = make_version(owner, name="Bolt")
    assert "Enter <bdi>Robot Club" in panel(first)
    client.post(reverse("leagues:enter", args=[league.slug]), {"version": first.pk})
    assert "Scoring…" in panel(first)
    run_jobs()
    assert "Rank 1 of 1" in panel(first)
    assert "Replace version 1 with version 2" in panel(make_version(owner, "rest", bot=first.bot))
    other = make_version(owner, name="Nut")
    assert "Enter in place of <bdi>Bolt" in panel(other)
    client.post(
        reverse("leagues:enter", args=[league.slug]), {"version": other.pk, "replacing": league.entries.get().pk}
    )
    assert league.entries.get().name == "Nut"


@pytest.mark.parametrize("number", ["0", "2147483648", "9" * 40])
def test_a_season_that_cannot_exist_is_not_found(seeded, number):
    assert pages().get(f"/leagues/open/seasons/{number}/").status_code == 404


def test_a_new_leagues_invitation_comes_before_the_offer_of_a_class(seeded, owner):
    page = pages(owner).get(reverse("leagues:members", args=[make_league(owner).slug])).text
    assert page.index("Invite players") < page.index("Teaching a class?")


@pytest.mark.parametrize("door", ["accounts:login", "accounts:register", "classes:sign-in"])
def test_a_door_says_that_an_invitation_led_to_it_but_not_whether_its_code_is_right(seeded, owner, door):
    league = make_league(owner)

    def notices(wanted):
        page = pages().get(reverse(door), {"next": wanted}).text
        assert league.name not in page
        return re.findall(r"You are invited to ([^.]*)", page)

    assert notices(f"/join/{league.join_code}/") == notices("/join/WRONG/") == ["a league"]
    assert notices("/party/join/wrong/") == ["a party group"]
    assert notices("/bots/") == notices("/nowhere/") == []
