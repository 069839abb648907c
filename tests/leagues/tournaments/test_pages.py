import csv
import html
import re
from datetime import UTC, date, datetime, time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from leagues.services import join, rename_entry, rename_member
from leagues.tournaments import services, urls
from leagues.tournaments.models import Schedule, Tournament
from leagues.tournaments.rules.formats import Format
from leagues.tournaments.scoresheet import Scoresheet
from tests.fixtures.cast import api, delete_user, markup, pages, run_jobs
from tests.leagues.cast import make_league
from tests.leagues.tournaments.cast import fill, finish, held, play_round, started

FORM = {"name": "Cup", "format": "knockout", "when": "now", "games": 4}


def walk(client, tournament):
    """Every page of a tournament that links lead to, by its address."""
    root = tournament.get_absolute_url()
    found, waiting = {}, [root]
    while waiting:
        if (path := waiting.pop()) not in found:
            response = client.get(path)
            assert response.status_code == 200, path
            found[path] = response.text
            for link in re.findall(r'href="([^"#]+)', response.text):
                link = html.unescape(link if link[0] == "/" else path.partition("?")[0] + link)
                waiting += [link] if link.startswith(root) and not link.endswith(".csv") else []
    return found


@pytest.mark.parametrize("format", Format)
def test_the_podium_leads_to_the_final_where_there_is_one(league, owner, format):
    fill(league, 7)
    tournament = held(league, format)
    links = re.findall(
        r'href="([^"]+)">(?:(?!<a ).)*Watch the final', markup(pages(owner).get(tournament.get_absolute_url()))
    )
    finals = tournament.matches.filter(round=tournament.rounds) if format in (Format.KNOCKOUT, Format.MELEE) else []
    assert links == [match.get_absolute_url() for match in finals]


@pytest.mark.parametrize("format", Format)
def test_results_that_were_seen_before_follow_the_viewer_and_changes_of_name(league, owner, format):
    renamed, deleted, kept = fill(league, 3)
    url = held(league, format).get_absolute_url()
    before = pages(owner).get(url).text
    assert all(name in before for name in (renamed.name, deleted.player_name))
    assert ('mine"' in before, 'mine"' in pages(kept.player).get(url).text) == (False, True)
    rename_entry(entry=renamed, name="Tidied")
    assert "Bot-0-" not in pages(owner).get(url).text
    delete_user(deleted.player)
    assert deleted.player_name not in pages(owner).get(url).text


def test_a_long_reveal_can_skip_to_its_last_round(league, owner):
    fill(league, 6)
    path, client = f"{held(league, Format.ROUND_ROBIN).get_absolute_url()}projector/", pages(owner)
    first_results = markup(client.get(path, {"step": 2}))
    assert "Show the table" in first_results
    last_draw = client.get(path + re.search(r'href="([^"]+)">Skip to the last round', first_results)[1]).text
    assert "Play the final" in last_draw
    assert "Skip to the last round" not in last_draw


@pytest.mark.parametrize("format", Format)
def test_every_game_has_a_replay_and_every_page_keeps_names_as_text_and_cards_secret(league, owner, format):
    entries = fill(league, 7 if format is Format.MELEE else 3)
    for number, entry in enumerate(entries):
        rename_entry(entry=entry, name=f'=1+1"><u>{number}')
        rename_member(membership=entry.membership, name=f"=2+2<u>{number}")
    tournament, client = held(league, format, name="<u>Cup"), pages(owner)
    found = walk(client, tournament)
    for match in tournament.matches.all():
        for game in range(len(match.winners)):
            assert "<robot-replay" in found[f"{match.get_absolute_url()}?game={game + 1}"]
    lists = [client.get(f"/leagues/{league.slug}/tournaments/{end}").text for end in ("", "panel/")]
    for page in [*found.values(), *lists, pages(entries[0].player).get("/").text.partition('id="news"')[2]]:
        assert "&lt;u&gt;Cup" in page
        assert "<u>" not in page
    everything = "".join(found.values())
    assert not any(secret in everything for secret in ["data-card", '"path"', *(e.version.digest for e in entries)])
    rows = list(csv.reader(client.get(f"{tournament.get_absolute_url()}results.csv").text.splitlines()))
    assert [(row[1][:5], row[2][:5]) for row in rows[1:]] == [("'=1+1", "'=2+2")] * len(entries)


@pytest.mark.parametrize("format", Format)
def test_the_pages_work_for_tiny_running_and_cancelled_tournaments(league, owner, format):
    client = pages(owner)
    assert "No bot was on the ladder" in "".join(walk(client, held(league, format)).values())
    lone = make_league(owner)
    fill(lone, 1)
    assert "Only one bot" in "".join(walk(client, held(lone, format)).values())
    fill(league, 3)
    tournament = started(league, format)
    assert "still fighting" in "".join(walk(client, tournament).values())
    services.cancel_tournament(tournament=tournament)
    assert "counts against no bot" in "".join(walk(client, tournament).values())


@pytest.mark.parametrize("format", Format)
def test_each_step_of_the_reveal_is_the_same_whether_or_not_later_rounds_have_been_played(league, owner, format):
    fill(league, 7)
    tournament, client = started(league, format), pages(owner)

    def scenes():
        for step in range(1, 99):
            page = client.get(f"{tournament.get_absolute_url()}projector/?step={step}").text
            if 'rel="next"' not in page:
                return
            yield page.partition('<div class="scene">')[2].partition("<nav")[0]

    early = []
    while not tournament.is_over:
        early.append(list(scenes()))
        play_round(tournament)
    full = list(scenes())
    assert all(known and known == full[: len(known)] for known in early)
    assert any("<robot-replay" in scene for scene in full)


def test_the_projector_shows_the_room_nobodys_cards(league):
    player = fill(league, 2)[0].player
    root, client = held(league).get_absolute_url(), pages(player)
    assert "data-card" in client.get(f"{root}rounds/1/1/").text
    final = client.get(f"{root}projector/?step=2").text
    assert "<robot-replay" in final
    assert "data-card" not in final


def test_a_secret_tournaments_page_names_no_bot_even_to_its_organiser(league, owner):
    player = fill(league, 2)[0].player
    root = held(league, secret=True).get_absolute_url()
    for path in (root, f"/leagues/{league.slug}/tournaments/"):
        assert "Bot-" not in pages(owner).get(path).text + pages(player).get(path).text
    ends = ["projector/", "results.csv", "entrants/1/", "rounds/1/", "rounds/1/1/"]
    assert {pages(player).get(root + end).status_code for end in ends} == {404}
    pages(owner).post(f"{root}unveil/")
    assert {pages(player).get(root + end).status_code for end in ends} == {200}


def test_every_page_is_a_404_to_an_outsider_and_no_button_works_for_a_member(league, outsider, teammate):
    fill(league, 2)
    join(league=league, player=teammate)
    tournament = held(league)
    schedule = services.create_schedule(league=league, name="S", format="swiss", time=time(9))
    for pattern in (pattern for pattern in urls.urlpatterns if pattern.pattern.converters):
        id = schedule.pk if str(pattern.pattern).startswith("schedules") else tournament.pk
        path = f"/{pattern.pattern}".replace("<slug:slug>", league.slug).replace("<uuid:id>", str(id))
        path = re.sub(r"<int:\w+>", "1", path)
        method = "post" if pattern.callback.__module__.endswith("organising") else "get"
        assert getattr(pages(outsider), method)(path).status_code == 404, path
        assert getattr(pages(teammate), method)(path).status_code in ([403] if method == "post" else [200, 204]), path


@pytest.mark.parametrize("format", Format)
def test_a_tournaments_page_makes_as_many_queries_for_a_large_field_as_for_a_small_one(league, owner, format):
    fill(league, 9)
    client, counts = pages(owner), set()
    for top in (2, 9):
        path = held(league, format, top=top).get_absolute_url()
        with CaptureQueriesContext(connection) as queries:
            client.get(path)
        counts.add(len(queries))
    assert len(counts) == 1


def test_odd_numbers_in_an_address_give_a_page_or_a_404(league, owner):
    fill(league, 2)
    root, client, huge = held(league).get_absolute_url(), pages(owner), 10**30
    for end in ("?page=x", "projector/?step=x", "projector/?step=-4", f"projector/?step={huge}", "rounds/1/1/?game=²"):
        assert client.get(root + end).status_code == 200
    for end in (f"entrants/{huge}/", f"rounds/{huge}/", f"rounds/1/{huge}/", "rounds/1/1/?game=0"):
        assert client.get(root + end).status_code == 404


def test_the_form_sets_up_a_tournament_now_later_or_every_week(league, owner):
    client, path = pages(owner), f"/leagues/{league.slug}/tournaments/new/"
    client.post(path, FORM)
    client.post(path, FORM | {"when": "once", "date": "2099-07-01", "time": "14:00"})
    client.post(path, FORM | {"when": "weekly", "weekday": 0, "time": "09:15"})
    run_jobs()
    now, later = Tournament.objects.order_by("starts_at")
    assert (now.status, now.games, later.starts_at) == ("finished", 4, datetime(2099, 7, 1, 12, tzinfo=UTC))
    assert "Every Monday at 09:15" in client.get(f"/leagues/{league.slug}/tournaments/").text


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"when": "once"}, "Fill this in"),
        ({"games": 5}, "an even number"),
        ({"when": "once", "date": "9999-12-31", "time": "23:59"}, "too far ahead"),
        ({"when": "once", "date": "2001-01-01", "time": "12:00"}, "That day is over"),
    ],
)
def test_the_form_explains_a_bad_choice_and_keeps_what_was_typed(league, owner, change, message):
    page = pages(owner).post(f"/leagues/{league.slug}/tournaments/new/", FORM | {"name": "Kept"} | change).text
    assert message in page
    assert 'value="Kept"' in page


def test_a_schedules_page_changes_pauses_resumes_and_deletes_it(league, owner):
    schedule = services.create_schedule(league=league, name="S", format="swiss", time=time(9), weekday=2)
    client, path = pages(owner), f"/schedules/{schedule.pk}/"
    assert 'value="09:00"' in client.get(path).text
    client.post(path, FORM | {"when": "daily", "time": "10:00", "weekday": 2})
    assert Schedule.objects.values_list("time", "weekday").get() == (time(10), None)
    assert "That day is over" in client.post(f"{path}pause/", {"resumes_on": "2001-01-01"}).text
    assert "Paused" in client.post(f"{path}pause/", follow=True).text
    assert "Paused" not in client.post(f"{path}resume/", follow=True).text
    client.post(f"{path}delete/")
    assert not Schedule.objects.exists()


def test_a_crosstable_shows_a_bye_in_the_column_of_the_player_who_was_deleted(league):
    entries, tournament = fill(league, 5), started(league, "round-robin")
    delete_user(entries[0].player)
    sheet = Scoresheet(finish(tournament))
    for row in sheet.table:
        cells = [(cell, other) for cell, other in zip(sheet.cells(row), sheet.table, strict=True) if cell]
        assert sum(cell.meeting.points for cell, _other in cells) == row.line.points
        assert all(other.entrant.is_gone for cell, other in cells if cell.opponent is None)
    assert tournament.matches.filter(decider="bye").count() >= 3


def test_once_later_goes_by_the_leagues_clock_and_only_the_api_takes_the_past_for_now(league, owner, set_clock):
    set_clock("2027-01-01T12:00Z")
    client, path = pages(owner), f"/leagues/{league.slug}/tournaments/"
    once = FORM | {"when": "once", "date": "2027-01-01"}
    assert "That time has passed" in client.post(f"{path}new/", once | {"time": "12:30"}).text
    assert not Tournament.objects.exists()
    assert client.post(f"{path}new/", once | {"time": "13:30"}).status_code == 302
    past = {"name": "Cup", "format": "swiss", "starts_at": "2001-01-01T00:00Z"}
    assert api(owner).post(f"/api/v1{path}", past).json()["starts_at"] == "2027-01-01T12:00:00Z"


@pytest.mark.parametrize("secret", [True, False])
def test_another_like_a_revealed_tournament_is_as_secret_as_that_was(league, owner, secret):
    fill(league, 2)
    client, first = pages(owner), held(league, secret=secret)
    client.post(f"{first.get_absolute_url()}unveil/")
    client.post(f"{first.get_absolute_url()}repeat/")
    assert Tournament.objects.exclude(pk=first.pk).get().secret == secret


def test_a_pause_that_has_ended_is_not_shown_and_blocks_no_change(league, owner, set_clock):
    set_clock("2027-01-01T12:00Z")
    pause = {"paused": True, "resumes_on": date(2027, 1, 5)}
    schedule = services.create_schedule(league=league, name="S", format="swiss", time=time(9), weekday=4, **pause)
    client, path = pages(owner), f"/schedules/{schedule.pk}/"

    def shown():
        answer = api(owner).get(f"/api/v1{path}").json()
        return (
            "Paused" in client.get(f"/leagues/{league.slug}/tournaments/").text,
            answer["paused"],
            answer["resumes_on"],
        )

    set_clock("2027-01-04T22:59Z")
    assert shown() == (True, True, "2027-01-05")
    assert 'value="2027-01-05"' in client.get(path).text
    set_clock("2027-01-04T23:00Z")
    assert shown() == (False, False, None)
    set_clock("2027-01-06T12:00Z")
    assert client.post(path, FORM | {"when": "weekly", "time": "10:00", "weekday": 4}).status_code == 302
    assert Schedule.objects.get().next_at == datetime(2027, 1, 8, 9, tzinfo=UTC)


def test_each_step_of_a_reveal_keeps_the_language_that_was_chosen_for_it(league, owner):
    fill(league, 2)
    page = pages(owner).get(f"{held(league).get_absolute_url()}projector/?language=fr&step=2").text
    steps = [html.unescape(link) for link in re.findall(r'class="button[^>]*href="(\?[^"]*)"', page)]
    assert len(steps) == 3
    assert all(link.startswith("?language=fr&step=") for link in steps)
