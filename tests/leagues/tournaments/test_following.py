"""Players follow a secret tournament's reveal, and a class's reveal names nobody last."""

import re

import pytest

from leagues.tournaments import reveal, services
from leagues.tournaments.rules.formats import Format
from leagues.tournaments.scoresheet import Scoresheet
from tests.fixtures.cast import api, markup, pages, run_jobs
from tests.leagues.cast import enter, make_pupil
from tests.leagues.tournaments.cast import fill, held, play_round, started

CLASS = {"Ada": "duelist", "Ben": "turn-left", "Cyd": "forward"}


def bots_in(text):
    return set(re.findall(r"\w+bot\b|Bot-\d+-", text.partition('id="cup"')[2])) - {"robot"}


@pytest.mark.parametrize("format", Format)
def test_a_players_page_and_api_show_the_organisers_step_and_nothing_of_later_rounds(league, owner, format):
    player = fill(league, 7 if format is Format.MELEE else 4)[-1].player
    tournament = started(league, format, secret=True)
    root, browser, program = tournament.get_absolute_url(), pages(player), api(player)
    route, organiser = f"/api/v1{root}reveal/", api(owner)

    def seen():
        page = markup(browser.get(root)).partition("<section")[2].partition("</section>")[0]
        return page, program.get(route).json()

    assert seen() == ("", {"secret": True, "shown": None})
    assert organiser.put(route, {"step": 2}).json()["code"] == "not-played"
    assert [organiser.put(route, {"step": step}).json()["code"] for step in (0, 99)] == ["no-such-step"] * 2
    assert pages(owner).post(f"{root}show/", {"step": "x"}).status_code == 400
    play_round(tournament)
    early = {}
    for step in 2, 1:  # Back is followed too.
        polled = re.search(r'hx-get="([^"]*progress/[^"]*)"', browser.get(root).text)[1]
        assert "HX-Trigger" not in browser.get(polled)
        organiser.put(route, {"step": step})
        assert "HX-Trigger" in browser.get(polled)
        early[step] = seen()
    assert [('class="wins"' in early[step][0], 'mine"' in early[step][0]) for step in (1, 2)] == [(0, 1), (1, 1)]
    assert [early[step][1]["shown"]["matches"][0]["sides"][0]["wins"] is None for step in (1, 2)] == [True, False]
    assert player.name in [side["player_name"] for side in early[1][1]["shown"]["matches"][0]["sides"]]

    while not tournament.is_over:
        play_round(tournament)
    for step in early:
        organiser.put(route, {"step": step})
        assert seen() == early[step]
    steps = reveal.steps(tournament, reveal.final_of(tournament))
    shown = organiser.put(route, {"step": [step.game for step in steps].index(1) + 1}).json()["shown"]
    assert (set(shown["score"]), {side["wins"] for side in shown["matches"][0]["sides"]}) == ({0}, {None})
    assert "<robot-replay" not in browser.get(root).text
    assert organiser.put(route, {"step": len(steps) - 1}).json()["shown"]["podium"] == []
    assert program.get(f"/api/v1{root}matches/").status_code == 404
    assert program.get(f"/api/v1{root}").json()["placings"] == []
    assert organiser.put(route, {"step": len(steps)}).json()["shown"]["podium"][0]["place"] == 1
    assert (program.get(route).json()["secret"], "cup-podium" in browser.get(root).text) == (False, True)
    assert "progress/" not in browser.get(root).text


def test_a_cancelled_reveal_is_followed_no_further(league, owner):
    player = fill(league, 2)[0].player
    tournament = started(league, secret=True)
    services.show_step(tournament=tournament, step=1)
    services.cancel_tournament(tournament=tournament)
    assert bots_in(pages(player).get(tournament.get_absolute_url()).text) == set()


@pytest.mark.parametrize("format", Format)
def test_the_reveal_of_a_class_of_three_ranks_nobody_last_and_shows_no_seeds(league, owner, format):
    for name, program in CLASS.items():
        enter(league, make_pupil(league, name), program, name=f"{name}bot")
    run_jobs()
    tournament, client = held(league, format, games=6), pages(owner)
    ranks = {entrant.bot_name: entrant.rank for entrant in tournament.entrants.all()}
    last = max(ranks, key=ranks.get)
    rankings = 0
    for number, step in enumerate(reveal.steps(tournament, reveal.final_of(tournament)), 1):
        if step.game:
            continue
        page = client.get(f"{tournament.get_absolute_url()}projector/?step={number}").text
        assert 'class="seeding"' not in page
        if step.scene == "table":
            table = Scoresheet(tournament, through=step.round).table
            assert bots_in(page) == {row.entrant.bot_name for row in table if row.rank == 1} != set(ranks)
            rankings += 1
        elif (step.scene, format) == ("results", Format.MELEE):
            assert (bots_in(page), "and 2 more bots" in page) == ({min(ranks, key=ranks.get)}, True)
            rankings += 1
    assert (bots_in(page), bool(rankings)) == (set(ranks) - {last}, format is not Format.KNOCKOUT)
    assert f'href="{league.get_absolute_url()}projector/"' in page
