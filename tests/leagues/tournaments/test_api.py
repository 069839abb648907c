from datetime import UTC, datetime, time

import pytest

from leagues.services import join
from leagues.tournaments import quotas, services
from leagues.tournaments.models import Tournament
from tests.fixtures.cast import api, run_jobs
from tests.leagues.cast import enter, make_league, make_pupil
from tests.leagues.tournaments.cast import fill, held

CUP = {"name": "Cup", "format": "swiss", "starts_at": "2001-01-01T00:00:00Z"}
LATER = CUP | {"starts_at": "2099-01-01T00:00:00Z"}


def create(user, league, body=CUP, kind="tournaments"):
    return api(user).post(f"/api/v1/leagues/{league.slug}/{kind}/", body)


def test_a_past_time_means_now_and_the_table_gives_each_tie_breaks_inputs(league, owner):
    fill(league, 3)
    created = create(owner, league)
    assert (created.status_code, created.json()["status"], created.json()["placings"]) == (201, "scheduled", [])
    run_jobs()
    path, client = f"/api/v1/tournaments/{created.json()['id']}/", api(owner)
    placings, rows = client.get(path).json()["placings"], client.get(f"{path}table/").json()["results"]
    assert [(row["rank"], row["bot_name"]) for row in rows] == [(row["rank"], row["bot_name"]) for row in placings]
    assert [row["buchholz"] for row in rows] == [sum(m["opponent_points"] for m in row["meetings"]) for row in rows]
    assert [len(match["winners"]) for match in client.get(f"{path}matches/").json()["results"]] == [10, 0, 10, 0]
    assert [row["seeding"] for row in client.get(f"{path}entrants/").json()["results"]] == [1, 2, 3]


def test_a_time_without_an_offset_is_the_leagues_own(league, owner):
    create(owner, league, CUP | {"starts_at": "2099-01-01T12:00"})
    assert Tournament.objects.get().starts_at == datetime(2099, 1, 1, 11, tzinfo=UTC)


def test_a_scheduled_tournament_can_be_started_early_or_cancelled(league, owner):
    client = api(owner)
    first, second = (f"/api/v1/tournaments/{create(owner, league, LATER).json()['id']}/" for _ in range(2))
    client.post(f"{first}start/")
    client.post(f"{second}cancel/")
    run_jobs()
    assert [client.get(path).json()["status"] for path in (first, second)] == ["finished", "cancelled"]
    assert client.post(f"{first}cancel/").status_code == client.post(f"{second}start/").status_code == 409
    assert (client.delete(first).status_code, client.get(first).status_code) == (204, 404)


@pytest.mark.parametrize(
    "change",
    [
        {"name": "\u200b"},
        {"name": "x" * 61},
        {"name": "a\0"},
        {"format": "ladder"},
        {"games": 3},
        {"games": 10**30},
        {"top": 1},
        {"top": 65, "format": "round-robin"},
        {"swiss_rounds": 16},
        {"starts_at": "soon"},
        {"starts_at": "9999-12-31T23:59:59-23:00"},
        {"starts_at": "9999-01-01T00:00:00Z"},
    ],
)
def test_a_bad_choice_is_refused_and_named(league, owner, change):
    answer = create(owner, league, CUP | change)
    assert (answer.status_code, list(answer.json()["fields"])) == (400, [next(iter(change))])


def test_a_league_holds_only_so_many_waiting_tournaments(league, owner, settings):
    settings.QUOTAS = {quotas.UNFINISHED_TOURNAMENTS.name: 1}
    assert [create(owner, league, LATER).status_code for _ in range(2)] == [201, 409]


def test_a_schedule_is_made_changed_run_and_deleted(league, owner):
    client, body = api(owner), {"name": "Friday Cup", "format": "melee", "time": "15:00", "weekday": 4}
    assert create(owner, league, body | {"weekday": 7}, "schedules").status_code == 400
    path = f"/api/v1/schedules/{create(owner, league, body, 'schedules').json()['id']}/"
    paused = client.patch(path, {"paused": True, "resumes_on": "2099-01-01"}).json()
    assert datetime.fromisoformat(paused["next_at"]) == datetime(2099, 1, 2, 14, tzinfo=UTC)
    assert client.post(f"{path}run/").json()["name"] == "Friday Cup"
    assert client.delete(path).status_code == 204
    assert client.get(f"/api/v1/leagues/{league.slug}/schedules/").json() == {"results": [], "next": None}
    assert len(client.get(f"/api/v1/leagues/{league.slug}/tournaments/").json()["results"]) == 1


def routes(league):
    fill(league, 2)
    cup = f"/api/v1/tournaments/{held(league).pk}/"
    schedule = (
        f"/api/v1/schedules/{services.create_schedule(league=league, name='S', format='swiss', time=time(9)).pk}/"
    )
    lists = [f"/api/v1/leagues/{league.slug}/{kind}/" for kind in ("tournaments", "schedules")]
    reads = [*lists, schedule, *(cup + end for end in ("", "entrants/", "matches/", "table/", "matches/1/1/games/1/"))]
    posts = [*lists, f"{schedule}run/", *(cup + end for end in ("start/", "cancel/", "reveal/"))]
    return reads, [*(("post", path) for path in posts), ("patch", schedule), ("delete", schedule), ("delete", cup)]


def test_to_an_outsider_a_private_leagues_tournaments_do_not_exist(league, outsider):
    (reads, writes), client = routes(league), api(outsider)
    assert {visitor.get(path).status_code for path in reads for visitor in (client, api())} == {404}
    assert {getattr(client, method)(path).status_code for method, path in writes} == {404}


def test_a_member_may_look_but_not_organise(league, teammate):
    join(league=league, player=teammate)
    (reads, writes), client = routes(league), api(teammate)
    assert {client.get(path).status_code for path in reads} == {200}
    assert {getattr(client, method)(path).status_code for method, path in writes} == {403}


def test_a_public_leagues_tournaments_are_for_everyone_but_pupils(league, owner):
    reads, _writes = routes(make_league(owner, visibility="public"))
    pupil = api(make_pupil(league, "Pip"))
    assert {(api().get(path).status_code, pupil.get(path).status_code) for path in reads} == {(200, 404)}


def test_a_replay_gives_paths_only_for_cards_that_the_caller_may_see(league, owner, teammate):
    enter(league, owner, "dodger", name="Mine")
    rival = enter(league, teammate, "forward", name="Theirs")
    path = f"/api/v1/tournaments/{held(league).pk}/matches/1/1/games/"
    game = api(owner).get(f"{path}2/").json()
    assert (game["names"], ["path" in move for move in game["turns"][0]]) == (["Mine", "Theirs"], [True, False])
    rival.bot.versions.update(published=True)
    assert all("path" in move for move in api(owner).get(f"{path}2/").json()["turns"][0])
    assert {api(owner).get(f"{path}{number}/").status_code for number in (0, 3, 10**30)} == {404}


def test_a_secret_tournament_gives_no_results_news_or_trophies_until_it_is_revealed(league, owner):
    fill(league, 3)
    tournament = held(league, secret=True)
    winner = tournament.entrants.get(rank=1).player
    path, client = f"/api/v1/tournaments/{tournament.pk}/", api(winner)

    def seen():
        ends = ("entrants/", "matches/", "table/", "matches/2/1/games/1/")
        lists = [client.get(path).json()["placings"], client.get("/api/v1/news/").json()["placings"]]
        return {
            *map(bool, lists),
            winner.trophies.exists(),
            *(client.get(path + end).status_code == 200 for end in ends),
        }

    assert seen() == {False}
    assert len(api(owner).get(path).json()["placings"]) == 3
    api(owner).post(f"{path}reveal/")
    assert seen() == {True}
