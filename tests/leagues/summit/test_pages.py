"""Summit scoring and the weights, as the pages show them."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from leagues.ladder.tables import table_of
from leagues.models import League
from robots.engine import GUARDS, odds
from robots.engine.guards import GUARD_LINES
from tests.fixtures.cast import make_user, markup, pages, run_jobs
from tests.fixtures.forms import form_fields
from tests.leagues.cast import enter, make_league, make_pupil, the_summit
from tests.leagues.summit.cast import close, filled
from tests.leagues.summit.field import PROGRAMS
from tests.robots.engine.guard_recipes import ATTACK, RESTER

SUMMIT_RULE, EVERYONE_RULE = "<b>Summit scoring:</b>", "<b>All against all:</b>"


def page(path, user=None):
    response = pages(user).get(path)
    assert response.status_code == 200
    return markup(response)


def rows_in(html):
    """Each row's markup, by its bot's name."""
    rows = re.findall(r"<tr.*?</tr>", html.partition("<tbody>")[2])
    return {re.search("<bdi>(.*?)</bdi>", row)[1]: row for row in rows}


def ranks_in(html):
    return [(int(re.search(r'class="place place-(\d+)"', row)[1]), name) for name, row in rows_in(html).items()]


@pytest.mark.parametrize(("chosen", "rule"), [({}, SUMMIT_RULE), ({"scoring": "everyone"}, EVERYONE_RULE)])
def test_a_league_started_on_the_pages_has_summit_scoring_unless_its_founder_chooses_otherwise(owner, chosen, rule):
    founder = pages(owner)
    address, fields = form_fields(founder.get("/leagues/new/"), "Start the league")
    founder.post(address, fields | {"name": "Club"} | chosen)
    league = League.objects.get(name="Club")
    assert league.scoring == league.seasons.get().scoring == chosen.get("scoring", "summit")
    assert rule in page(league.get_absolute_url(), owner)


def test_a_new_rule_is_announced_starts_with_the_next_season_and_is_not_undone_by_an_old_tab(owner):
    league = filled(make_league(owner, visibility="public"))
    organiser, ladder = pages(owner), league.get_absolute_url()
    settings = organiser.get(f"{ladder}settings/")
    assert "a new rule starts with the next one" in settings.text
    address, old_tab = form_fields(settings, "Save")
    assert organiser.post(address, old_tab | {"scoring": "summit"}).status_code == 302
    assert organiser.post(address, old_tab).status_code == 302
    assert EVERYONE_RULE in page(ladder)
    assert "From the next season, this ladder has summit scoring" in page(ladder)

    first = close(league, owner)
    assert SUMMIT_RULE in page(ladder)
    assert "From the next season" not in page(ladder)
    assert EVERYONE_RULE in page(first.get_absolute_url())
    assert "Place 1" not in page(f"{first.get_absolute_url()}?weight=light")  # That rule has no light trophies.
    history = page(table_of(league)[0].entry.get_absolute_url())
    assert "This is its personal best" in history
    assert "None" not in history


def test_the_built_in_leagues_offer_no_other_rule(seeded):
    staff = pages(make_user("staff", is_staff=True))
    address, fields = form_fields(staff.get("/leagues/summit/settings/"), "Save")
    assert "scoring" not in fields
    assert staff.post(address, fields | {"scoring": "everyone"}).status_code == 302
    assert (the_summit().scoring, the_summit().next_scoring) == ("summit", "")


@pytest.mark.parametrize("scoring", League.Scoring.values)
def test_each_weight_has_a_table_ranked_afresh_with_card_counts_that_search_and_the_projector_keep(owner, scoring):
    league = filled(make_league(owner, scoring=scoring, visibility="public"))
    ladder, order = league.get_absolute_url(), [row.bot_name for row in table_of(league)]
    for weight, most in ("light", 7), ("middle", 15), ("heavy", 255), ("junk", 255):
        names = [name for name in order if PROGRAMS[name].size <= most]
        shown = page(f"{ladder}?weight={weight}")
        assert ranks_in(shown) == list(enumerate(names, 1))
        assert all(f">{PROGRAMS[name].size} card" in row for name, row in rows_in(shown).items())
        assert ranks_in(page(f"{ladder}?weight={weight}&q=LOOK")) == [(names.index("lookout") + 1, "lookout")]
        assert re.findall("<b><bdi>(.*?)</bdi></b>", page(f"{ladder}projector/?weight={weight}")) == names
    light = page(f"{ladder}?weight=light")
    assert "standings.csv?weight=light" in light
    assert "projector/?weight=light" in light


@pytest.mark.parametrize("scoring", League.Scoring.values)
def test_the_bots_that_beat_a_tables_first_are_marked(owner, scoring):
    league = make_league(owner, scoring=scoring, visibility="public")
    enter(league, owner, RESTER, name="rester")
    filled(league)
    programs, marked = PROGRAMS | {"rester": RESTER}, set()
    for weight in "light", "middle", "heavy":
        rows = rows_in(page(f"{league.get_absolute_url()}?weight={weight}"))
        first, *others = rows
        wins = {name: odds(programs[name], programs[first]).wins for name in others}
        beat_it = {name for name, (ours, theirs) in wins.items() if ours > theirs}
        assert {name for name, row in rows.items() if "Beats no. 1" in row} == beat_it
        marked |= beat_it
    assert marked


def test_where_a_summits_first_holds_no_seat_the_mark_is_for_its_best_leader(owner, teammate):
    league = make_league(owner, scoring="summit", visibility="public", entries_per_player=2)
    enter(league, owner, PROGRAMS["middle"], name="middle")  # It takes its player's one seat.
    enter(league, owner, RESTER, name="rester")
    run_jobs()
    light = f"{league.get_absolute_url()}?weight=light"
    assert "Beats" not in page(light)
    enter(league, teammate, PROGRAMS["climber"], name="climber")
    run_jobs()
    marks = [(name, re.findall(r"Beats no. \d", row)) for name, row in rows_in(page(light)).items()]
    assert marks == [("rester", ["Beats no. 2"]), ("climber", [])]
    assert "Beats no. 2" in page(f"{light}&q=rester")
    assert page(light).count("wins against this table’s best leader") == 1


def test_a_closed_season_shows_each_weights_trophies_and_a_player_keeps_them_apart(owner):
    league = filled(make_league(owner, scoring="summit", visibility="public"))
    climber = league.entries.get(bot__name="climber").player
    season = close(league, owner).get_absolute_url()
    light = page(f"{season}?weight=light")
    assert ranks_in(light) == [(1, "climber"), (2, "lookout"), (3, "attack")]
    assert all(f"Place {rank}" in rows_in(light)[name] for rank, name in ranks_in(light))
    assert "Lightweight" in rows_in(light)["attack"]
    assert "Place" not in rows_in(page(season))["attack"]
    profile = page(f"/leagues/players/{climber.public_id}/")
    assert all(name in profile for name in ("Lightweight", "Middleweight", "Heavyweight", f"{season}?weight=light"))
    past = page(f"{league.get_absolute_url()}seasons/")
    assert re.search("Lightweight.*?<bdi>(.*?)</bdi>", past)[1] == "climber"


def test_the_guards_page_has_twelve_lines_and_the_seats_and_a_pupil_is_led_to_their_own(seeded, owner):
    filled(the_summit())
    shown = markup(pages().get("/guards/", follow=True))
    assert all(f"<h3>{name}</h3>" in shown and escape(GUARD_LINES[name]) in shown for name in GUARDS)
    assert set(re.findall("<b><bdi>(.*?)</bdi></b>", shown)) == {"heavy", "middle", "climber"}
    assert shown.count(">Free<") == 9
    school = make_league(owner)
    theirs = pages(make_pupil(school, "Ada")).get("/guards/", follow=True)
    assert theirs.redirect_chain == [(f"/leagues/{school.slug}/guards/", 302)]
    assert "the guards don’t count here" in theirs.text


def test_the_grid_has_a_square_for_each_guard_and_leader(seeded):
    filled(the_summit())
    squares = re.findall(r'<a href="([^"]*)" title="lookout – (\w+)">(\d+)', page("/leagues/summit/grid/"))
    assert [name for _address, name, _chance in squares[:12]] == list(GUARDS)
    assert {name for _address, name, _chance in squares[12:]} == {"heavy", "middle", "climber"}
    for _address, name, chance in squares:
        assert abs(int(chance) - 100 * odds(PROGRAMS["lookout"], (PROGRAMS | GUARDS)[name]).wins[0]) <= 0.5


def test_no_page_makes_more_queries_for_more_entries(seeded):
    league = filled(the_summit())
    last = table_of(league)[4]
    visitor = pages(last.player)
    within = "", "?weight=light", "grid/", "guards/", "projector/", "players/"
    paths = ["/", "/leagues/", last.entry.get_absolute_url(), *(f"/leagues/summit/{path}" for path in within)]

    def queries():
        made = {}
        for path in paths:
            visitor.get(path)
            with CaptureQueriesContext(connection) as noted:
                assert visitor.get(path).status_code == 200
            made[path] = len(noted)
        return made

    before = queries()
    for number in range(12):
        enter(league, make_user(f"more-{number}"), ATTACK)
    run_jobs()
    assert queries() == before
