import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest

from leagues import services as leagues
from robots.engine import BOSSES, GUARDS, HOUSE_BOTS, Program, forecast, play
from tablebots.bots import services as bots
from tablebots.bots.models import BotVersion
from tests.fixtures.cast import api, make_version, markup, pages
from tests.leagues.cast import enter, make_league, make_pupil
from tests.tablebots.site.workshop.visits import embedded, shown_seats, turns_of, watch

pytestmark = pytest.mark.django_db
SECRET = "set 2 3 4\n then: enemy 1 2\n  yes: attack\n  no: turn-left"


@pytest.fixture
def club(owner, teammate):
    league = make_league(owner)
    leagues.join(league=league, player=teammate)
    return league


def test_a_visitor_gets_a_link_that_shows_the_same_game_to_anyone():
    names = ["dodger", *BOSSES, "veteran", "dodger", "wall-walker"]
    first, link = watch(pages(), bot=names)
    seed = int(parse_qs(urlsplit(link).query)["seed"][0])
    expected = play([(HOUSE_BOTS | BOSSES)[name] for name in names], seed=seed).to_json()["turns"]
    assert turns_of(first) == turns_of(pages().get(link)) == expected


def test_a_game_of_my_own_bot_leads_to_its_coach(club, owner, teammate):
    rival, mine, benched = enter(club, owner, "veteran"), enter(club, teammate, "dodger"), make_version(teammate)
    for version in (mine.version, benched):
        response, _link = watch(pages(teammate), bot=[f"e.{rival.pk.hex}", f"v.{version.pk.hex}"])
        assert f'href="{version.get_absolute_url()}#coach"' in response.text
    assert "#coach" not in watch(pages(teammate), bot=f"e.{rival.pk.hex}")[0].text


def test_a_rival_from_the_ladder_fights_my_own_entry_if_i_have_one(club, owner, teammate):
    def names(player, entry):
        return [fighter.name for fighter in watch(pages(player), entry=entry.pk)[0].context["fighters"]]

    rival = enter(club, owner, SECRET)
    assert names(teammate, rival) == [rival.name, "veteran"]
    mine = enter(club, teammate, SECRET, name="Mine")
    assert names(teammate, rival) == [mine.name, rival.name]
    assert names(teammate, mine) == [mine.name, "veteran"]


def test_a_rivals_cards_are_in_neither_the_page_nor_the_link(club, owner, teammate):
    rival, mine = enter(club, owner, SECRET), enter(club, teammate, "dodger")
    response, link = watch(pages(teammate), entry=[rival.pk, mine.pk])
    assert shown_seats(response) == [1]
    assert response.text.count('class="deck-program"') == 1
    for secret in (rival.version.digest[:12], rival.version.pk.hex, str(rival.version.pk), "set 2 3 4", "Set 2 3 4"):
        assert secret not in response.text + link
    assert shown_seats(pages(owner).get(link)) == [0]


def test_publishing_shows_the_cards_and_taking_it_back_hides_them(club, owner, teammate):
    rival = enter(club, owner, SECRET)
    bots.set_published(version=rival.version, published=True)
    response, link = watch(pages(teammate), entry=rival.pk)
    assert shown_seats(response) == [0, 1]
    bots.set_published(version=rival.version, published=False)
    assert shown_seats(pages(teammate).get(link)) == [1]


def test_a_link_keeps_its_game_when_the_entry_gets_a_newer_version(club, owner, teammate):
    entry = enter(club, owner, SECRET)
    before, link = watch(pages(teammate), entry=entry.pk)
    enter(club, owner, "rest", bot=entry.bot)
    after = pages(teammate).get(link)
    assert turns_of(after) == turns_of(before)
    assert "an earlier version" in after.text


def test_changing_the_number_in_a_link_reaches_no_other_version(club, owner, teammate):
    entry = enter(club, owner, SECRET)
    make_version(owner, "rest", bot=entry.bot)
    _, link = watch(pages(teammate), entry=entry.pk)
    assert pages(teammate).get(link.replace(".1.", ".2.")).status_code == 404


def test_access_is_checked_on_each_visit(club, owner, teammate, outsider):
    entry = enter(club, owner, SECRET)
    _, link = watch(pages(teammate), entry=entry.pk)
    odds_link = link.replace("/simulator/", "/simulator/odds/")
    assert "Who wins?" in pages(teammate).get(odds_link).text
    for viewer in (outsider, None):
        assert pages(viewer).get(link).status_code == 404
        assert "Who wins?" not in pages(viewer).get(odds_link).text
    leagues.remove_entry(entry=entry)
    assert "has left its ladder" in pages(teammate).get(link).text


def test_a_private_bots_link_shows_its_game_to_all_and_neither_its_cards_nor_its_name(owner, teammate):
    version, other = make_version(owner, SECRET, name="Hush"), make_version(owner, "rest", name="Other")
    response, link = watch(pages(owner), version=version.pk)
    assert "try their own bots against it" in response.text
    assert "bot=veteran" in link
    for viewer in (teammate, None):
        shared = pages(viewer).get(link)
        assert (turns_of(shared), shown_seats(shared)) == (turns_of(response), [1])
        assert "Hush" not in shared.text
        assert shown_seats(pages(viewer).get(link.replace("veteran", "duelist"))) == [1]
        assert watch(pages(viewer), version=version.pk)[0].status_code == 404
        assert pages(viewer).get(link.replace(version.pk.hex, other.pk.hex)).status_code == 404
    version.bot.delete()
    assert pages(teammate).get(link).status_code == 404


def test_a_private_bots_link_names_it_to_a_league_that_it_has_entered(club, owner, teammate):
    version = make_version(owner, SECRET, name="Hush")
    response, link = watch(pages(owner), version=version.pk)
    leagues.enter_league(league=club, version=version, player=owner)
    shared = pages(teammate).get(link, follow=True)
    assert (turns_of(shared), shown_seats(shared), "Hush" in shared.text) == (turns_of(response), [1], True)


def test_no_two_seats_have_the_same_name(owner):
    first = make_version(owner, "attack", name="Bolt")
    second = make_version(owner, "rest", bot=first.bot)
    response, _ = watch(pages(owner), bot=["dodger", "dodger"], version=[first.pk, second.pk])
    names = [fighter.name for fighter in response.context["fighters"]]
    assert names == ["dodger (1)", "dodger (2)", "Bolt v1", "Bolt v2"]


def test_each_seat_of_a_melee_can_be_watched_losing():
    page = pages().get("/simulator/odds/", {"bot": ["dodger", "veteran", "duelist"]}).text
    links = [unescape(link) for link in re.findall(r'href="([^"]*find=lose[^"]*)"', page)]
    assert len(links) == 3
    for seat, link in enumerate(links):
        assert embedded(pages().get(link, follow=True))["winner"] not in (seat, None)


def test_a_pupil_can_pick_and_watch_only_their_own_league(club, owner, outsider):
    pupil = make_pupil(club, "Pia")
    enter(club, owner, name="Homely")
    stranger = enter(make_league(outsider, name="Town", visibility="public"), outsider, name="Stranger")
    bots.set_published(version=stranger.version, published=True)
    picker = pages(pupil).get("/simulator/pick/").text
    assert ("Homely" in picker, "Stranger" in picker) == (True, False)
    picker = pages().get("/simulator/pick/").text
    assert ("Homely" in picker, "Stranger" in picker) == (False, True)
    assert watch(pages(pupil), entry=stranger.pk)[0].status_code == 404
    assert watch(pages(pupil), version=stranger.version_id)[0].status_code == 404


def test_the_picker_offers_two_versions_of_each_bot_and_searches_the_ladders(club, owner, teammate):
    bot = make_version(owner, name="Mine").bot
    for program in ("rest", "forward"):
        make_version(owner, program, bot=bot)
    enter(club, teammate, name="Zapper")
    page = pages(owner).get("/simulator/pick/", {"bot": ["dodger", "duelist"], "seat": 0, "q": "zap"}).text
    assert re.findall(r"Version (\d)", page) == ["3", "2"]
    assert "Zapper" in page
    assert "?bot=veteran&amp;bot=duelist" in page
    assert "Zapper" not in pages(owner).get("/simulator/pick/", {"q": "zip\0"}).text


@pytest.mark.parametrize(("result", "winner"), [("win", 1), ("lose", 0), ("draw", None)])
def test_a_game_with_the_wanted_result_is_found(result, winner):
    response, _ = watch(pages(), bot=["dodger", "veteran"], find=result, seat=1)
    assert embedded(response)["winner"] == winner


def test_a_bot_that_cannot_lose_is_told_so(owner):
    resting = make_version(owner, "rest", name="Sleepy")
    response, _ = watch(pages(owner), bot="wall-walker", version=resting.pk, find="lose")
    assert "Sleepy lost none of the 20,000 games" in response.text


def test_a_square_of_the_map_leads_to_a_game_that_starts_there():
    response, _ = watch(pages(), bot=["dodger", "veteran"], seat=1, x=3, y=1, facing="north")
    start = embedded(response)["frames"][0][1]
    assert (start["x"], start["y"], start["heading"]) == (3, 1, "N")


def test_the_odds_and_the_map_are_the_engines():
    expected = forecast([HOUSE_BOTS["dodger"], HOUSE_BOTS["veteran"]])
    page = markup(pages().get("/simulator/odds/", {"bot": ["dodger", "veteran"], "seat": 1}))
    assert re.findall(r"<b>([\d.]+%)</b>", page) == [f"{p:.0%}" for p in (*expected.odds.wins, expected.odds.draw)]
    cells = [f"{chance:.0%}" for row in expected.squares_facing_north[1] for chance in row]
    assert re.findall(r'facing=north">(\d+%)', page) == cells
    assert f"Average number of turns:<b>{expected.mean_turns:.1f}</b>" in page
    assert "An estimate" not in page


def test_a_melee_is_labelled_as_an_estimate():
    assert "An estimate" in pages().get("/simulator/odds/", {"bot": ["dodger", "veteran", "duelist"]}).text


def test_games_that_never_end_have_odds_too(owner):
    resting = make_version(owner, Program.from_text("rest"))
    page = pages(owner).get("/simulator/odds/", {"version": [resting.pk] * 2}).text
    assert "100.0% of games run out of time" in page


def test_an_unchecked_version_is_explained(owner):
    version = make_version(owner)
    BotVersion.objects.update(status="unsure")
    assert "check it first" in watch(pages(owner), version=version.pk)[0].text


@pytest.mark.parametrize(
    "query",
    [
        {"seed": "-1"},
        {"seed": "9" * 5000},
        {"seed": "²"},
        {"bot": ["dodger"] * 7},
        {"bot": "nobody"},
        {"bot": "e.\0.1.x"},
        {"bot": "d."},
        {"entry": "not-an-id"},
        {"version": ""},
        {"find": "treasure"},
        {"find": "lose", "seat": "2"},
        {"x": "5"},
    ],
)
def test_a_broken_link_is_explained(query):
    response, _ = watch(pages(), **query)
    assert response.status_code in (400, 404)
    assert "data-refusal" in response.text


def test_a_guards_name_works_wherever_a_house_bots_does():
    page, link = watch(pages(), bot=["crab", "warden"])
    seed = int(parse_qs(urlsplit(link).query)["seed"][0])
    game = play([GUARDS["crab"], GUARDS["warden"]], seed=seed).to_json()
    assert turns_of(page) == game["turns"]
    assert shown_seats(page) == [0, 1]
    picker = pages().get("/simulator/pick/").text
    assert all(f"/simulator/?bot={name}" in picker for name in GUARDS)
    assert pages().get("/editor/?house=crab").status_code == 200
    played = api().post("/api/v1/games/", {"bots": [{"house": "crab"}, {"house": "warden"}], "seed": seed}).json()
    assert (played["names"], played["winner"]) == (["crab", "warden"], game["winner"])
