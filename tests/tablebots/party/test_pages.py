import pytest

from tablebots.party.models import Game, Group, Player, Team
from tests.fixtures.cast import pages

MARKUP = "<i>x</i>"


def test_a_newcomer_starts_a_game_without_making_a_group(owner):
    client = pages(owner)
    response = client.post("/party/", {"mode": "team", "players": ["Ben", "Ann"], "without_box": "false"})
    game = Game.objects.get()
    assert (response.url, game.setup.players, game.without_box) == (f"/party/games/{game.pk}/", ("Ben", "Ann"), False)
    assert "Carry on" in client.get("/party/", follow=True).text


def test_a_refused_set_up_says_why_and_keeps_the_seating(owner):
    response = pages(owner).post("/party/", {"mode": "versus", "players": ["Ben", "Ann"]})
    assert "needs 3 to 6 players" in response.text
    assert response.context["data"]["seated"] == ["Ben", "Ann"]


def test_a_new_game_starts_with_the_last_games_seating_less_those_who_left(table, owner):
    game = table.enter(25, players=["Cléo", "Ann", "Ben"])
    Player.objects.filter(name="Ann").update(retired=True)
    response = pages(owner).get(f"/party/groups/{game['group']}/")
    assert response.context["data"]["seated"] == ["Cléo", "Ben"]


@pytest.mark.parametrize(("totals", "saved"), [([4, 9, 2], [[4, 9, 2]]), ([4, "", 2], []), ([4, 9], []), ([], [])])
def test_a_past_game_needs_every_total(owner, totals, saved):
    form = {"mode": "versus", "players": ["A", "B", "C"], "played_on": "2024-05-01", "totals": totals}
    response = pages(owner).post("/party/past-game/", form)
    assert (response.status_code, [game.typed_totals for game in Game.objects.all()]) == (302 if saved else 200, saved)


def test_every_page_shows_names_as_text(table, owner, teammate):
    names = [MARKUP, "Ben", "Cléo"]
    versus = table.play_versus(lambda guesser, robot: int(guesser != MARKUP), names)
    team, open_game = table.enter(25, players=names), table.start(players=names, without_box=True)
    group = f"groups/{team['group']}/"
    code = table.ok("patch", group, {"name": MARKUP})["invite_code"]
    table.ok("patch", f"teams/{team['team']}/", {"name": MARKUP, "listed": True})
    paths = [group + page for page in ("", "records/", "history/", "players/", "past-game/")]
    paths += [f"games/{game['id']}/" for game in (versus, team, open_game)]
    paths += [f"teams/{team['team']}/", f"players/{team['seats'][0]['id']}/", f"tv/{open_game['screen_code']}/"]
    client = pages(owner)
    for path in [*paths, "best-teams/", f"join/{code}/"]:
        page = client.get(f"/party/{path}").text
        assert "&lt;i&gt;x" in page or "\\u003Ci\\u003Ex" in page, path
        assert MARKUP not in page, path


def test_opening_an_invitation_only_asks_and_accepting_joins(table, teammate):
    group = table.ok("post", "groups/", {"name": "Club"})
    client, path = pages(teammate), f"/party/join/{group['invite_code']}/"
    assert "Club" in client.get(path).text
    assert not Group.objects.visible_to(teammate).exists()
    assert client.post(path).url == f"/party/groups/{group['id']}/"
    assert group["invite_code"] not in client.get(f"/party/groups/{group['id']}/players/").text


def test_the_forms_change_players_teams_and_games(table, owner):
    game, client = table.play_team([0]), pages(owner)
    client.post(f"/party/players/{game['seats'][0]['id']}/", {"name": "Annie", "colour": "teal", "picture": "owl"})
    assert (
        "already a player called Annie"
        in client.post(f"/party/groups/{game['group']}/players/", {"name": "annie"}).text
    )
    assert Player.objects.get(name="Annie").picture == "owl"
    client.post(f"/party/teams/{game['team']}/", {"name": "Beepers", "listed": "on"})
    assert Team.objects.get(listed=True).name == "Beepers"
    client.post(f"/party/games/{game['id']}/abandon/")
    assert Game.objects.get().status == "abandoned"
    client.post(f"/party/games/{game['id']}/delete/")
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("code", "day"), [("en", "3 March 2024"), ("de", "3. März 2024"), ("es", "3 de marzo de 2024")]
)
def test_a_games_picture_is_dated_as_its_readers_language_does(code, day, table, owner):
    game = table.enter(25)
    Game.objects.update(played_on="2024-03-03")
    page = pages(owner).get(f"/party/games/{game['id']}/picture/", headers={"Accept-Language": code})
    assert page.context["data"]["poster"]["nameless"]["foot"][-1] == day
