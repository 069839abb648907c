"""Short ways to fill a ladder with bots of every weight, and to close its season."""

from leagues import services
from leagues.ladder.closing import current_season
from tests.fixtures.cast import make_user, run_jobs
from tests.leagues.cast import enter
from tests.leagues.summit.field import PROGRAMS


def filled(league):
    for name, program in PROGRAMS.items():
        enter(league, make_user(f"{name}-player"), program, name=name)
    run_jobs()
    return league


def close(league, organiser):
    season = services.close_season(season=current_season(league), organiser=organiser)
    run_jobs()
    league.refresh_from_db()
    return season
