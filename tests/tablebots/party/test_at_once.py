from concurrent.futures import ThreadPoolExecutor

import pytest


@pytest.mark.slow
def test_many_phones_at_once_leave_one_group_one_round_and_one_rematch(fresh_site):
    call = fresh_site.register().call
    with ThreadPoolExecutor(8) as phones:
        setup = {"mode": "team", "players": ["Ann", "Ben"]}
        games = list(phones.map(lambda _: call("POST", "party/games/", setup), range(8)))
        path = f"party/games/{games[0]['id']}/"
        list(phones.map(lambda off: call("PUT", f"{path}rounds/1/", {"off": off}), range(8)))
        rematches = set(phones.map(lambda _: call("POST", f"{path}rematch/")["id"], range(8)))
    game = call("GET", path)
    assert len({(started["group"], started["team"]) for started in games}) == 1
    assert (len(game["rounds"]), game["revision"], len(rematches)) == (1, 8, 1)


@pytest.mark.slow
def test_guesses_at_an_invitation_that_are_sent_at_once_are_counted_one_by_one(site):
    send = site.register().request
    with ThreadPoolExecutor(8) as phones:
        answers = phones.map(lambda _: send("POST", "party/memberships/", json={"invite_code": "wrong"}), range(16))
    assert sorted(answer.status_code for answer in answers) == [404] * 10 + [429] * 6
