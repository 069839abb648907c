import json
from pathlib import Path

import pytest

from leagues.tournaments.rules import formats, matches
from leagues.tournaments.rules.formats import Format
from leagues.tournaments.rules.results import Progress, Result
from robots.engine import HOUSE_BOTS
from tests.fixtures.live import BACK_ENDS, running_site
from tests.fixtures.servers import wait_for
from tests.leagues.tournaments.live import ended, every, hold, league_of

pytestmark = pytest.mark.slow

PROGRAMS = {f"{name} {copy}": program for name, program in HOUSE_BOTS.items() for copy in "ABC"}
GAMES = 30


@pytest.fixture(scope="module", params=BACK_ENDS)
def club(request, tmp_path_factory):
    """A site, an organiser, and the slug of their league."""
    env = {"PYTHONPATH": str(Path(__file__).parents[2])}
    with running_site(tmp_path_factory.mktemp("site"), request.param, env=env) as site:
        organiser = site.register()
        yield site, organiser, league_of(organiser, PROGRAMS, time_zone="Europe/Berlin")


def undisturbed(programs, rounds, seed):
    """A Swiss tournament's results, from the rules alone."""
    results = []
    for number in range(1, rounds + 1):
        for slot, lineup in formats.draw(Format.SWISS, Progress(len(programs), rounds, list(results)), number).items():
            seeds = matches.seeds_for(seed, number, slot, seats=2, games=GAMES)
            outcome = matches.play_match(Format.SWISS, lineup, [programs[entrant - 1] for entrant in lineup], seeds)
            results.append(Result(number, slot, lineup, outcome.wins, outcome.places))
    return results


def kill_in_mid_chunk(site):
    """Kill the match workers at a moment when one holds the tournament's job. Returns the tournament's seed."""
    look = (
        "print(Tournament.objects.get(status='running', name='Long Cup').seed,"
        " Job.objects.get(kind='play-tournament').state)"
    )
    while True:
        workers = site.children("worker", "matches")
        for worker in workers:
            worker.suspend()
        seed, state = site.shell(look).split()
        for worker in workers:
            worker.kill() if state == "running" else worker.resume()
        if state == "running":
            return int(seed)


def test_a_worker_killed_in_mid_tournament_changes_no_result(club):
    site, organiser, slug = club
    path = hold(organiser, slug, "swiss", name="Long Cup", games=GAMES, swiss_rounds=6)
    wait_for(lambda: organiser.call("GET", path)["rounds_played"], what="the first round")
    seed = kill_in_mid_chunk(site)

    tournament = ended(organiser, path)
    programs = [PROGRAMS[entrant["bot_name"]] for entrant in every(organiser, f"{path}entrants/")]
    expected = undisturbed(programs, 6, seed)
    assert [
        Result(match["round"], match["slot"], *(tuple(match[part]) for part in ("lineup", "wins", "places")))
        for match in every(organiser, f"{path}matches/")
    ] == expected
    ranks = {placing["seeding"]: placing["rank"] for placing in tournament["placings"]}
    assert ranks == formats.ranks(Format.SWISS, len(programs), expected)


def race(club, name):
    site, _organiser, slug = club
    return json.loads(site.shell(f"from tests.leagues.tournaments import races; races.{name}({slug!r})"))


def test_results_that_arrive_at_once_give_the_tables_of_a_serial_run(club):
    serial, raced = race(club, "results_at_once")
    assert raced == serial
    assert 1 in raced[1]


def test_two_schedulers_at_once_hold_a_0230_event_once_on_both_days_when_the_clocks_change(club):
    assert race(club, "two_schedulers") == ["2099-03-29T03:30:00+02:00", "2099-10-25T02:30:00+02:00"]
