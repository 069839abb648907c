from datetime import timedelta

import pypdfium2
import pytest
from django.utils import timezone

from robots.party import boards
from robots.party.stack import THINGS
from tablebots.party import words
from tablebots.party.api.answers import PartyGameSerializer, PartyRoundSerializer
from tablebots.party.art.sprite import sprite
from tablebots.party.models import Game
from tests.fixtures.cast import api, pages


def step(table, game, method, name, body=None, number=1):
    return table.send(method, f"games/{game['id']}/rounds/{number}/{name}/", body)


def peek(table, game, number=1):
    return step(table, game, "post", "peek", number=number).json()["target"]


def test_a_pick_is_scored_by_its_steps_from_the_target_and_the_time_is_only_kept(table):
    game = table.start(without_box=True)
    for number in range(1, 12):
        things, target = boards()[game["turn"]["board"]].track.things, peek(table, game, number)
        speed, steps = game["turn"]["speed"], number - things.index(target)
        assert step(table, game, "put", "beeps", {"seconds": number / 2}, number).json()["turn"]["arrived"]
        game = table.score(game, number, pick=things[number])
        played = game["rounds"][-1]
        assert (played["off"], played["chips"]) == (abs(steps), max(0, 3 - abs(steps)))
        assert (played["target"], played["pick"], played["speed"]) == (target, things[number], speed)
        assert played["seconds"] == number / 2
    assert game["finished"]


def test_six_play_versus_through_the_reshuffle_and_may_pick_the_same_object(table):
    game = table.start("versus", list("ABCDEF"), without_box=True, normal_speed_only=True)
    while number := game["round"]:
        assert game["turn"]["speed"] == "normal"
        guessers = [name for name in game["players"] if name != game["robot"]]
        game = table.score(game, number, picks=dict.fromkeys(guessers, peek(table, game, number)))
    assert (len(game["rounds"]), set(game["scores"].values())) == (18, {45})


def test_nothing_but_a_peek_tells_the_target(table, owner):
    game = table.start(without_box=True)
    row, visitor, member = Game.objects.get(), pages(), pages(owner)

    def everything_shown():
        paths = [f"/api/v1/party/games/{game['id']}/", f"/api/v1/party/groups/{game['group']}/records/"]
        paths += [f"/party/groups/{game['group']}/export/{file}" for file in ("group.json", "rounds.csv")]
        shared = [f"/party/tv/{row.screen_code}/", f"/api/v1/party/screens/{row.screen_code}/"]
        return [member.get(path).content for path in paths] + [visitor.get(path).content for path in shared]

    before, first = everything_shown(), row.deal(1)
    row.seed = next(
        seed
        for seed in range(10_000)
        if (other := Game(seed=seed).deal(1)).shown is first.shown
        and other.task.speed == first.task.speed
        and other.task.target != first.task.target
    )
    row.save()
    assert everything_shown() == before
    response = step(table, game, "post", "peek")
    assert (response.json()["target"], response["Cache-Control"]) == (row.deal(1).task.target, "no-store")


def test_there_is_no_peek_ahead_after_the_beeps_or_with_the_box(table):
    game = table.start(without_box=True)
    assert step(table, game, "post", "peek", number=2).status_code == 409
    step(table, game, "put", "beeps", {"seconds": None})
    assert step(table, game, "post", "peek").status_code == 409
    assert step(table, table.start(), "post", "peek").status_code == 409


def test_a_botched_or_undone_round_gets_a_new_target(table):
    game = table.start(without_box=True)
    targets = [peek(table, game)]
    step(table, game, "put", "beeps", {"seconds": 2})
    assert step(table, game, "post", "replay").json()["turn"]["arrived"] is False
    targets.append(peek(table, game))
    table.score(game, 1, pick=targets[-1])
    table.ok("delete", f"games/{game['id']}/rounds/1/")
    assert len({*targets, peek(table, game)}) == 3


@pytest.mark.parametrize("seconds", [0, -1, 1e9, "NaN", "inf", "soon"])
def test_an_impossible_time_is_refused(table, seconds):
    game = table.start(without_box=True)
    assert step(table, game, "put", "beeps", {"seconds": seconds}).status_code == 400
    assert table.fetch(game) == game


def test_a_second_screen_needs_no_account_gets_no_ids_to_write_with_and_expires(table):
    game = table.start(without_box=True)
    path = f"/api/v1/party/screens/{game['screen_code']}/"
    assert not {"id", "group"} & set(api().get(path).json())
    Game.objects.update(changed_at=timezone.now() - timedelta(hours=13))
    assert api().get(path).status_code == 404


def test_the_schema_names_every_field_of_a_game(table):
    team, versus = table.start(without_box=True), table.start("versus")
    games = [table.score(team, 1, off=0), table.score(versus, 1, guesses={"Ben": 0, "Cléo": 1})]
    assert {key for game in games for key in game} == set(PartyGameSerializer().fields)
    assert {key for game in games for key in game["rounds"][0]} == set(PartyRoundSerializer().fields)


def test_every_object_and_player_picture_has_a_drawing_and_a_name():
    assert set(words.THINGS) == set(THINGS)
    for name in [*THINGS, *words.Picture.values, *words.SPEEDS]:
        assert f'<symbol id="{name}"' in sprite()


@pytest.mark.parametrize(("paper", "size"), [("a4", (842, 595)), ("letter", (792, 612))])
def test_the_boards_print_one_to_a_sheet_inside_the_margins(db, paper, size):
    document = pypdfium2.PdfDocument(api().get(f"/api/v1/party/boards/{paper}.pdf").content)
    assert [tuple(map(round, page.get_size())) for page in document] == [size] * 12
    left, top, right, bottom = document[0].render().to_pil().convert("L").point(lambda v: v < 250).getbbox()
    assert min(left, top, size[0] - right, size[1] - bottom) > 18  # A quarter of an inch.
