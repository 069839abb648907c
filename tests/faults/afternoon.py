"""A club's afternoon, which can be played on any copy of one site: uploads, a tournament and a party game."""

from robots.engine import HOUSE_BOTS
from tests.faults.trouble import picture
from tests.fixtures.live import Player
from tests.fixtures.servers import wait_for
from vision.samples import SAMPLES

PROGRAMS = [*HOUSE_BOTS.values(), *(sample.program for sample in SAMPLES.values())][:6]
PHOTOGRAPHED = (list(HOUSE_BOTS) * 2)[:6]


def set_the_scene(site):
    """Six players in a league whose tournament has its seed, and waits. Returns what an `Afternoon` needs."""
    players = [site.register(f"player {number}") for number in range(len(PROGRAMS))]
    host = players[0]
    slug = host.call("POST", "leagues/", {"name": "Club", "visibility": "public"})["slug"]
    for number, (player, program) in enumerate(zip(players, PROGRAMS, strict=True)):
        player.enter(player.add_bot(f"Typed {number}", program=program.to_json()), slug)
    host.settled_standings(slug)
    plan = {"name": "Cup", "format": "round-robin", "starts_at": "2900-01-01T00:00:00Z"}
    return {
        "tokens": [player.headers["Authorization"] for player in players],
        "bots": [player.call("POST", "bots/", {"name": f"Snap {n}"})["id"] for n, player in enumerate(players)],
        "tournament": host.call("POST", f"leagues/{slug}/tournaments/", plan)["id"],
        "game": host.call("POST", "party/games/", {"mode": "team", "players": ["Ann", "Bo", "Cy"]})["id"],
        "league": slug,
    }


class Afternoon:
    def __init__(self, site, scene):
        self.scene = scene
        self.players = [Player(site) for _ in scene["tokens"]]
        for player, token in zip(self.players, scene["tokens"], strict=True):
            player.headers["Authorization"] = token
        self.host = self.players[0]
        self.accepted = []

    def start_tournament(self):
        self.host.call("POST", f"tournaments/{self.scene['tournament']}/start/")

    def tournament(self, part=""):
        return self.host.call("GET", f"tournaments/{self.scene['tournament']}/{part}")

    def send_photo(self, trouble=b""):
        """The next player's upload, whatever the site answers."""
        turn = len(self.accepted)
        photo = {"photo": ("bot.jpg", picture(PHOTOGRAPHED[turn], trouble))}
        return self.players[turn].post(f"bots/{self.scene['bots'][turn]}/versions/", files=photo)

    def take_a_turn(self, trouble=b""):
        """The next player uploads a photo, and a round of the party game is entered."""
        answer, turn = self.send_photo(trouble), len(self.accepted)
        assert answer.is_success, answer.text
        self.accepted.append(answer.json())
        self.host.call("PUT", f"party/games/{self.scene['game']}/rounds/{turn + 1}/", {"off": turn % 3})
        return answer.json()

    def outcome(self):
        """Play the remaining turns, let all work finish, and return everything that a fault might have changed."""
        while len(self.accepted) < len(self.players):
            self.take_a_turn()
        programs = []
        for player, bot, version in zip(self.players, self.scene["bots"], self.accepted, strict=True):
            programs.append(player.wait_until_read(version)["program"])
            assert [found["id"] for found in player.call("GET", f"bots/{bot}/versions/")["results"]] == [version["id"]]
            assert player.get(f"versions/{version['id']}/photo/").content.startswith(b"\xff\xd8")
            player.enter(version)
        wait_for(lambda: self.tournament()["status"] == "finished", what="the tournament")
        return {
            "programs": programs,
            "open": _table(self.host.settled_standings()),
            "club": _table(self.host.settled_standings(self.scene["league"])),
            "placings": self.tournament()["placings"],
            "matches": self.tournament("matches/")["results"],
            "party": [self.host.call("GET", f"party/games/{self.scene['game']}/")[key] for key in ("chips", "rounds")],
        }


def _table(rows):
    return sorted((row["rank"], row["bot_name"], row["score"]) for row in rows)
