"""How house bots count, in a class and elsewhere."""

import re
from types import SimpleNamespace

import pytest

from leagues import services
from leagues.classes.services import delete_class
from leagues.models import Trophy
from leagues.tournaments.rules.formats import Format
from leagues.trophies import fill_podium
from tests.fixtures.cast import make_user, markup, pages, run_jobs
from tests.leagues.cast import enter, make_league, make_pupil
from tests.leagues.tournaments.cast import held

SET_ASIDE, COUNTED = "don’t count for trophies", "nobody moves up"
BEGINNERS = {"Ada": "coin\n  yes: forward\n  no: turn-left", "Ben": "coin\n  yes: forward\n  no: rest", "Cy": "forward"}


def league_of_beginners(founder, *, pupils):
    league = make_league(founder, house_bots=True)
    for name, program in BEGINNERS.items():
        enter(league, make_pupil(league, name) if pupils else make_user(name), program, name=f"{name}bot")
    run_jobs()
    return league


def podium_on(page):
    return re.findall(r'<li class="rank-(\d)">.*?<bdi>(.*?)</bdi>', page)


def trophies():
    return sorted((str(place), name) for place, name in Trophy.objects.values_list("place", "bot_name"))


@pytest.mark.parametrize(
    ("is_class", "field", "places"),
    [
        (False, "h1 p2 h3 p3 p5", [1, 2, 3, 3, None]),
        (True, "h1 p2 h3 p3 p5 p6", [None, 1, None, 2, 3, None]),
        (True, "h1 h2 p3 p3 p3 p6", [None, None, 1, 1, 1, None]),
        (True, "h1 h2", [1, 2]),
        (True, "", []),
    ],
)
def test_equals_share_a_place_and_only_a_class_counts_without_its_house_bots(is_class, field, places):
    rows = [SimpleNamespace(is_house=kind == "h", rank=int(rank), podium_place=None) for kind, rank in field.split()]
    fill_podium(SimpleNamespace(is_class=is_class), rows)
    assert [row.podium_place for row in rows] == places


def test_a_classs_season_gives_its_trophies_to_pupils_and_says_so_for_good(seeded, owner):
    league, client = league_of_beginners(owner, pupils=True), pages(owner)
    root = league.get_absolute_url()
    for tab in "", "seasons/", "projector/", "tournaments/new/":
        assert SET_ASIDE in client.get(root + tab).text, tab
    season = services.close_season(season=league.seasons.get(), organiser=owner)
    pupils = list(season.rows().filter(is_house=False))
    assert pupils[0].rank > 3
    assert trophies() == [(str(place), row.bot_name) for place, row in enumerate(pupils, 1)]
    assert all(row.bot_name in client.get(f"{root}seasons/").text for row in pupils)
    assert "Without the house bots that is 1st" in pages(pupils[0].player).get("/").text
    delete_class(league=league)
    page = client.get(season.get_absolute_url()).text
    assert (SET_ASIDE in page, page.count("badge place-")) == (True, 3)


@pytest.mark.parametrize("format", Format)
def test_a_classs_podium_shows_the_pupils_who_get_the_trophies(seeded, owner, format):
    league, client = league_of_beginners(owner, pupils=True), pages(owner)
    cup = held(league, format, games=10)
    assert cup.entrants.get(rank=1).is_house
    pupils = cup.entrants.filter(is_house=False)
    last = [entrant.bot_name for entrant in pupils.filter(rank=pupils.latest("rank").rank)]
    assert {name for _place, name in trophies()} == {f"{name}bot" for name in BEGINNERS}
    # The projector leaves out whoever is the last of the three.
    for path, shown in ("", trophies()), ("projector/?step=999", [each for each in trophies() if each[1] not in last]):
        page = markup(client.get(cup.get_absolute_url() + path))
        assert (sorted(podium_on(page)), SET_ASIDE in page) == (shown, True)
    assert trophies()[0][1] in client.get(f"{league.get_absolute_url()}tournaments/").text


def test_elsewhere_house_bots_keep_their_places_and_the_pages_say_so(seeded, owner):
    league, client = league_of_beginners(owner, pupils=False), pages(owner)
    cup = held(league, "round-robin", games=10)
    season = services.close_season(season=league.seasons.get(), organiser=owner)
    assert trophies() == []
    for thing in league, season, cup:
        assert COUNTED in client.get(thing.get_absolute_url()).text


def test_nobody_who_shares_a_place_is_left_off_the_podium(owner):
    league = make_league(owner)
    for number in range(6):
        enter(league, make_user(f"twin-{number}"), "rest", name=f"Twin{number}")
    run_jobs()
    page = markup(pages(owner).get(held(league, "round-robin").get_absolute_url()))
    assert (len(podium_on(page)), page.count("shares place 1 too")) == (4, 2)


@pytest.mark.parametrize("pupils", [True, False])
def test_leaving_a_classs_projector_shows_the_room_no_whole_table(seeded, owner, pupils):
    league, client = league_of_beginners(owner, pupils=pupils), pages(owner)
    for root in league.get_absolute_url(), held(league, games=2).get_absolute_url():
        way_out = re.search(r'href="([^"]*)"\s*>\s*Leave\s*<', client.get(f"{root}projector/").text)[1]
        assert way_out == (f"{league.get_absolute_url()}tournaments/" if pupils else root)
