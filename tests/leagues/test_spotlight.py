"""A class's projector shows the top and the climbers, and names nobody last."""

from types import SimpleNamespace

import pytest

from leagues.ladder.tables import table_of
from leagues.models import League
from leagues.spotlight import spotlight_on
from tests.fixtures.cast import pages, run_jobs
from tests.leagues.cast import enter, make_league, make_pupil


def row(number, text):
    """`p3+2` is a player's bot in third place that has won two places, and `h1` a house bot in first."""
    rank, _plus, movement = text[1:].partition("+")
    entry = SimpleNamespace(entered_at=-number)
    return SimpleNamespace(text=text, is_house=text[0] == "h", rank=int(rank), movement=int(movement or 0), entry=entry)


@pytest.mark.parametrize(
    ("table", "top", "climbers"),
    [
        ("", "", ""),
        ("p1", "p1", ""),
        ("p1 p2", "p1", ""),
        ("p1 p2+1 p3+4", "p1", "p2+1"),
        ("p1 p1 p1", "p1 p1 p1", ""),
        ("p1 p2 p2 p2+1", "p1", ""),
        ("h1 p2", "h1", ""),
        ("h1 p2 h3", "h1 p2", ""),
        ("h1 p2 h3+1 p4 p5+1 h6", "h1 p2", ""),
        ("p1 p2+5 p3 p4+1 p5+3 p6", "p1 p2+5 p3", "p5+3 p4+1"),
        (" ".join(f"p{rank}" for rank in range(1, 33)), " ".join(f"p{rank}" for rank in range(1, 11)), ""),
    ],
)
def test_the_top_ends_at_the_middle_and_neither_it_nor_the_climbers_hold_the_last(table, top, climbers):
    spotlight = spotlight_on([row(*each) for each in enumerate(table.split())])
    assert [" ".join(row.text for row in rows) for rows in (spotlight.top, spotlight.climbers)] == [top, climbers]


@pytest.mark.parametrize("scoring", League.Scoring.values)
def test_a_class_of_three_sees_its_climber_and_no_red_arrow_or_last_name(owner, scoring):
    league, client = make_league(owner, scoring=scoring), pages(owner)
    programs = {"Ada": "turn-left", "Ben": "coin\n yes: forward\n no: rest", "Cyd": "forward"}
    entries = {
        name: enter(league, make_pupil(league, name), text, name=f"{name}bot") for name, text in programs.items()
    }
    run_jobs()
    climber = entries["Cyd"]
    enter(league, climber.player, "enemy 1 2 3\n yes: attack\n no: turn-right", bot=climber.bot)
    run_jobs()
    assert [(row.player_name, row.movement) for row in table_of(league)] == [("Cyd", 2), ("Ada", -1), ("Ben", -1)]
    page = client.get(f"{league.get_absolute_url()}projector/").text
    assert all(shown in page for shown in ("Cydbot", "▲2", "Our 3 bots"))
    assert not any(hidden in page for hidden in ("▼", "Adabot", ">Ada<", "Benbot", ">Ben<"))
    ladder = client.get(league.get_absolute_url()).text
    assert (ladder.count("▼1"), ladder.count("Arrows show places won and lost")) == (2, 1)
