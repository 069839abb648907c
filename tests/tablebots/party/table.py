"""Short ways to play through the API."""

from tests.fixtures.cast import api

NAMES = ["Ann", "Ben", "Cléo"]


class Table:
    def __init__(self, user):
        self.client = api(user)

    def send(self, method, path, body=None):
        return getattr(self.client, method)(f"/api/v1/party/{path}", body)

    def ok(self, method, path, body=None):
        response = self.send(method, path, body)
        assert response.status_code < 300, response.content
        return response.json() if response.content else None

    def start(self, mode="team", players=NAMES, **options):
        return self.ok("post", "games/", {"mode": mode, "players": players, **options})

    def fetch(self, game):
        return self.ok("get", f"games/{game['id']}/")

    def score(self, game, number, **body):
        return self.ok("put", f"games/{game['id']}/rounds/{number}/", body)

    def play_team(self, offs, players=NAMES, **options):
        game = self.start("team", players, **options)
        for number, off in enumerate(offs, 1):
            game = self.score(game, number, off=off)
        return game

    def play_versus(self, off_of, players=NAMES):
        """`off_of(guesser, robot)` says how each guess goes."""
        game = self.start("versus", players)
        while robot := game["robot"]:
            game = self.score(game, game["round"], guesses={p: off_of(p, robot) for p in players if p != robot})
        return game

    def enter(self, chips, played_on="2024-05-01", players=NAMES, **options):
        body = {"mode": "team", "players": players, "played_on": played_on, "chips": chips, **options}
        return self.ok("post", "past-games/", body)

    def records(self, game):
        return self.ok("get", f"groups/{game['group']}/records/")

    def invite(self, game, user):
        other = Table(user)
        other.ok("post", "memberships/", {"invite_code": self.ok("get", f"groups/{game['group']}/")["invite_code"]})
        return other
