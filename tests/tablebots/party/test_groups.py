import re
import uuid

import pytest

from tablebots.party import api as party_api
from tablebots.party import urls
from tablebots.party.models import Game, Group, Player
from tests.fixtures.cast import api, delete_user, make_user, pages
from tests.tablebots.party.table import Table


def test_twelve_new_players_all_get_a_picture_of_their_own(table):
    assert len({seat["picture"] for seat in table.start(players=list("ABCDEFGHIJKL"))["seats"]}) == 12


def test_a_renamed_player_keeps_their_games(table):
    game = table.play_versus(lambda guesser, robot: 0 if guesser == "Ann" else 9)
    ann = f"players/{game['seats'][0]['id']}/"
    assert table.send("patch", ann, {"name": "ben"}).json()["code"] == "name-taken"
    table.ok("patch", ann, {"name": "Annie", "picture": "owl", "colour": "pink"})
    renamed = table.fetch(game)
    assert (renamed["winners"], renamed["seats"][0]["picture"]) == (["Annie"], "owl")


def test_a_player_who_has_played_is_only_retired_and_returns_by_name(table):
    game = table.start()
    unused = table.ok("post", f"groups/{game['group']}/players/", {"name": "Dev"})
    for player in (unused, game["seats"][0]):
        table.ok("delete", f"players/{player['id']}/")
    assert dict(Player.objects.values_list("name", "retired")) == {"Ann": True, "Ben": False, "Cléo": False}
    assert table.start()["seats"] == game["seats"]
    assert not Player.objects.filter(retired=True).exists()


def test_an_invited_account_plays_but_only_the_keeper_invites_removes_and_deletes(table, owner, teammate):
    game = table.start()
    guest, group = table.invite(game, teammate), f"groups/{game['group']}/"
    assert guest.start(group=game["group"])["seats"] == game["seats"]
    assert guest.start()["group"] != game["group"]
    assert guest.ok("get", group)["invite_code"] is None
    for method, path in [("post", "invitation/"), ("delete", ""), ("delete", f"members/{owner.public_id}/")]:
        assert guest.send(method, group + path).status_code == 403


def test_a_removed_account_loses_access_and_its_invitation(table, teammate):
    game = table.start()
    code = table.ok("get", f"groups/{game['group']}/")["invite_code"]
    guest = table.invite(game, teammate)
    table.ok("delete", f"groups/{game['group']}/members/{teammate.public_id}/")
    assert guest.send("get", f"games/{game['id']}/").status_code == 404
    assert guest.send("post", "memberships/", {"invite_code": code}).status_code == 404


def test_a_group_outlives_its_keeper_and_goes_with_its_last_account(table, owner, teammate):
    game = table.play_team([0])
    assert table.send("delete", f"groups/{game['group']}/members/{owner.public_id}/").json()["code"] == "last-member"
    guest = table.invite(game, teammate)
    delete_user(owner)
    assert guest.ok("get", f"groups/{game['group']}/")["invite_code"]
    delete_user(teammate)
    assert Group.objects.count() == Game.objects.count() == Player.objects.count() == 0


def test_the_keeper_deletes_a_group_with_all_in_it(table, teammate):
    game = table.play_team([0])
    table.invite(game, teammate)
    table.ok("delete", f"groups/{game['group']}/")
    assert Game.objects.count() == Player.objects.count() == 0


def test_a_class_account_plays_but_neither_shares_nor_publishes(table):
    pupil = Table(make_user("pip", is_pupil=True))
    game = pupil.enter(30)
    assert pupil.ok("get", f"groups/{game['group']}/")["invite_code"] is None
    assert pupil.send("patch", f"teams/{game['team']}/", {"name": "Pips", "listed": True}).status_code == 403
    code = table.ok("post", "groups/", {"name": "Club"})["invite_code"]
    assert pupil.send("post", "memberships/", {"invite_code": code}).status_code == 403


@pytest.mark.parametrize(("quota", "limit"), [("party-games", 1), ("party-players", 3)])
def test_a_full_group_says_so(table, settings, quota, limit):
    settings.QUOTAS = {quota: limit}
    table.start()
    response = table.send("post", "games/", {"mode": "team", "players": ["Ann", "Dev"]})
    assert (response.status_code, response.json()["code"]) == (409, f"too-many-{quota}")


def private_paths(patterns, game, owner):
    ids = {"games": game["id"], "groups": game["group"], "teams": game["team"], "players": game["seats"][0]["id"]}
    for pattern in patterns:
        if found := re.search(r"(\w+)/<uuid:id>", route := str(pattern.pattern)):
            values = {"id": ids[found[1]], "number": 1, "member": owner.public_id, "file": "games.csv"}
            values["player"] = ids["players"]
            yield re.sub(r"<\w+:(\w+)>", lambda part, values=values: str(values[part[1]]), route)


def test_an_outsider_can_neither_read_nor_write_anything(table, owner, outsider):
    game = table.start(without_box=True)
    routes = [f"/api/v1/{path}" for path in private_paths(party_api.urlpatterns, game, owner)]
    screens = [f"/party/{path}" for path in private_paths(urls.urlpatterns, game, owner)]
    assert min(len(routes), len(screens)) > 12
    for client, paths, refusal in [(api(outsider), routes, 404), (api(), routes, 401), (pages(outsider), screens, 404)]:
        for path in paths:
            answers = {getattr(client, verb)(path).status_code for verb in ("get", "post", "put", "patch", "delete")}
            assert answers - {405} == {refusal}, path
    stranger = Table(outsider)
    for group in (game["group"], str(uuid.uuid4())):
        assert (
            stranger.send("post", "games/", {"mode": "team", "players": ["A", "B"], "group": group}).status_code == 404
        )
    assert stranger.ok("get", "games/")["results"] == stranger.ok("get", "groups/")["results"] == []
    assert table.fetch(game) == game


def test_a_player_is_the_same_with_any_apostrophe(table):
    game = table.start(players=["D'Arcy", "Ben"])
    assert table.start(players=["d’arcy", "Ben"])["seats"] == game["seats"]
    assert table.send("post", f"groups/{game['group']}/players/", {"name": "DʼArcy"}).json()["code"] == "name-taken"
    assert table.send("post", "games/", {"mode": "team", "players": ["O'Neil", "O’Neil"]}).status_code == 400


def test_stored_namesakes_play_each_other_and_can_be_edited(table):
    names = ["D'Arcy", "D’Arcy", "Cléo"]
    first = table.start(players=["D'Arcy", "Cléo"])
    other = Player.objects.create(group_id=first["group"], name="D’Arcy", name_key="d'arcy", namesake=1)
    game = table.play_versus(lambda guesser, robot: 0 if guesser == "D’Arcy" else 9, names)
    assert game["winners"] == ["D’Arcy"]
    assert table.ok("post", f"games/{game['id']}/rematch/")["players"] == names
    path = f"players/{other.pk}/"
    assert table.ok("patch", path, {"name": "D’Arcy", "colour": "pink"})["colour"] == "pink"
    assert table.send("patch", path, {"name": "D'Arcy"}).json()["code"] == "name-taken"
    table.ok("delete", path)
    assert table.ok("post", f"groups/{game['group']}/players/", {"name": "D’Arcy"})["id"] == str(other.pk)
    assert table.ok("patch", path, {"name": "Darcy B"})["name"] == "Darcy B"
