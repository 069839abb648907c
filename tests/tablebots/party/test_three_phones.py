"""Three phones tap at random on a bad network. They run the pad's own scripts, in Node, against the real API.

The judge knows nothing of how they merge. It sees what each phone showed at each tap, and what each request changed.
`PARTY_RUNS=200` searches longer.
"""

import json
import os
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from random import Random

import pytest

from robots.party import boards
from tablebots import party
from tablebots.party.models import Game
from tablebots.party.script_data import rules_json
from tests import needs

pytestmark = pytest.mark.slow

STEPS = 130
PHONES = "ABC"
GAMES = [("team", False), ("versus", False), ("versus", False), ("team", True), ("versus", True)]
RUNS = int(os.environ.get("PARTY_RUNS", len(GAMES)))
LOST = {"ok": False, "trouble": "unreachable"}


@pytest.fixture(scope="module")
def node():
    scripts = Path(party.__file__).parent / "static/party"
    command = [needs.program("node"), "--experimental-vm-modules", "--no-warnings"]
    command += [Path(__file__).with_name("phones.js"), scripts]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield process


@dataclass
class Tap:
    """One guess given, or with no `value` taken away."""

    phone: str
    number: int
    guesser: str
    value: object
    over: object  # What the phone showed in its place.
    revision: int
    deal: int
    refused: bool = False
    taken_back: bool = False


class Evening:
    def __init__(self, node, table, seed, mode, without_box):
        self.node, self.client, self.chance, self.boxless = node, table.client, Random(seed), without_box
        self.game = table.start(mode, ["Ann", "Ben", "Cléo", "Dov"], without_box=without_box)
        self.url = f"/api/v1/party/games/{self.game['id']}/"
        self.rules = json.loads(json.dumps(rules_json(Game.objects.get(pk=self.game["id"]).setup), default=str))
        self.field = "pick" if without_box else "off"
        self.shown, self.cut, self.taps, self.met = {}, set(), [], Counter()
        self.history, self.writer, self.deals = {0: {}}, {}, Counter()
        self.deals_at = {0: Counter()}  # By revision and round: how often it had been started again.
        for phone in PHONES:
            self.load(phone, "forget")

    def tell(self, phone, *act):
        print(json.dumps([phone, *act]), file=self.node.stdin, flush=True)
        self.shown[phone] = json.loads(self.node.stdout.readline())
        for refusal in (each["refusal"] for each in self.shown[phone]["refusals"]):
            for tap in self.taps:
                if (tap.phone, tap.number) == (phone, refusal["number"]):
                    mine = refusal.get("round") and refusal["round"]["guesses"].get(tap.guesser, {}).get(self.field)
                    tap.refused |= mine == tap.value and (mine is None or tap.guesser in refusal["parts"])

    def load(self, phone, how="load"):
        self.tell(phone, how, {"url": self.url, "game": self.game, "rules": self.rules, "account": "one"})

    def guesses(self, game):
        """By round and guesser."""
        ids, many = {seat["name"]: seat["id"] for seat in game["seats"]}, "picks" if self.boxless else "guesses"
        if game["mode"] == "team":
            return {(played["number"], "team"): played[self.field] for played in game["rounds"]}
        return {(r["number"], ids[name]): value for r in game["rounds"] for name, value in r[many].items()}

    # The network

    def carry(self, phone, *, fate="answered"):
        index = self.chance.randrange(len(self.shown[phone]["requests"]))
        request, answer = self.shown[phone]["requests"][index], LOST
        if fate != "lost":
            body = json.dumps(request.get("body") or {})
            response = self.client.generic(request["method"], request["url"], body, "application/json")
            self.met[response.json().get("code", "ok")] += 1
            ok = response.status_code == 200
            if ok and request["method"] != "GET":
                self.judge_write(phone, request, response.json())
            if fate == "answered":
                answer = {"ok": ok, "body": response.json(), "trouble": None if ok else "refused"}
        self.tell(phone, "answer", index, answer)

    def judge_write(self, phone, request, game):
        before, after = self.guesses(self.game), self.guesses(game)
        for key in {*before, *after}:
            if (old := before.get(key)) == (new := after.get(key)):
                continue
            meant = [t for t in self.taps if (t.phone, (t.number, t.guesser), t.value) == (phone, key, new)]
            if new is not None and self.boxless:
                meant = [tap for tap in meant if tap.deal == self.deals[key[0]]]
            last_phone, revision = self.writer.get(key, (phone, 0))
            if old is not None and last_phone != phone:
                meant = [tap for tap in meant if tap.over == old and tap.revision >= revision]
            assert meant, f"{phone} changed {key} from {old} to {new}, and nobody there had asked for that"
            self.writer[key] = (phone, game["revision"])
        if request["method"] == "POST" or len(after) < len(before):
            self.deals[int(request["url"].split("/rounds/")[1].split("/")[0])] += 1
        self.game, self.history[game["revision"]] = game, after
        self.deals_at[game["revision"]] = self.deals.copy()

    # The players

    def note(self, phone, number, values):
        game = self.shown[phone]["game"]
        there = game["rounds"].get(str(number), {"guesses": {}})["guesses"]
        for tap in self.taps:
            tap.taken_back |= (tap.phone, tap.number) == (phone, number) and tap.guesser in values
        for guesser, value in values.items():
            over, deal = there.get(guesser, {}).get(self.field), self.deals_at[game["revision"]][number]
            self.taps.append(Tap(phone, number, guesser, value, over, game["revision"], deal))

    def guessers(self, number):
        if self.game["mode"] == "team":
            return ["team"]
        return [seat["id"] for at, seat in enumerate(self.game["seats"]) if at != self.rules["robots"][number - 1]]

    def score(self, phone):
        game, draft = self.shown[phone]["game"], self.shown[phone]["draft"]
        if not game["next"] or (self.boxless and not game["turn"]):
            return
        values = boards()[game["turn"]["board"]].track.things[:3] if self.boxless else range(3)
        missing = [guesser for guesser in self.guessers(game["next"]) if guesser not in draft["guesses"]]
        given = {guesser: self.chance.choice(values) for guesser in missing[: self.chance.choice([1, 3, 3])]}
        self.note(phone, game["next"], given)
        draft["guesses"] |= {guesser: {self.field: value} for guesser, value in given.items()}
        self.tell(phone, "enter", draft)

    def scored_round(self, phone):
        """One of the last two, so that the phones often meet."""
        numbers = sorted(map(int, self.shown[phone]["game"]["rounds"]))[-2:]
        return numbers and self.chance.choice(numbers)

    def correct(self, phone):
        if self.boxless:
            if (game := self.shown[phone]["game"])["turn"] and self.chance.random() < 0.4:
                self.tell(phone, "ask", "POST", game["next"], "replay")
        elif number := self.scored_round(phone):
            played = self.shown[phone]["game"]["rounds"][str(number)]
            guesser, off = self.chance.choice(self.guessers(number)), self.chance.randrange(3)
            self.note(phone, number, {guesser: off})
            self.tell(
                phone, "correct", number, {**played, "guesses": {**played["guesses"], guesser: {"off": off}}}, guesser
            )

    def note_undo(self, phone, number):
        """It also clears what was half tapped in."""
        shown = self.shown[phone]
        for tap in self.taps:
            in_draft = tap.number == shown["game"]["next"] and tap.guesser in shown["draft"]["guesses"]
            tap.taken_back |= tap.phone == phone and in_draft
        self.note(phone, number, dict.fromkeys(self.guessers(number)))

    def undo(self, phone):
        if number := self.scored_round(phone):
            self.note_undo(phone, number)
            self.tell(phone, "undo", number)

    def choose(self, phone):
        for each in self.shown[phone]["refusals"][:1]:
            refusal, use = each["refusal"], each["usable"] and self.chance.random() < 0.6
            number = refusal["number"]
            if use and (mine := refusal.get("round")):
                is_scored = str(number) in self.shown[phone]["game"]["rounds"]
                parts = refusal["parts"] if is_scored else mine["guesses"]
                self.note(phone, number, {part: mine["guesses"][part][self.field] for part in parts})
            elif use:
                self.note_undo(phone, number)
            self.tell(phone, "use" if use else "drop", refusal)

    def poll(self, phone):
        if not self.shown[phone]["requests"]:
            self.tell(phone, "refresh")

    def cut_or_mend(self, phone):
        self.cut ^= {phone}

    def reload(self, phone):
        if self.shown[phone]["requests"]:
            self.carry(phone, fate="unanswered")
        self.load(phone)

    def play(self):
        acts = {self.score: 5, self.correct: 4, self.undo: 1.5, self.choose: 2, self.poll: 5, self.cut_or_mend: 1}
        acts[self.reload] = 0.7
        for _step in range(STEPS):
            phone = self.chance.choice(PHONES)
            self.chance.choices([*acts], [*acts.values()])[0](phone)
            while self.shown[phone]["requests"] and self.chance.random() < 0.8:
                fate = self.chance.choices(["answered", "unanswered"], [6, 1])[0]
                self.carry(phone, fate="lost" if phone in self.cut else fate)
        for phone in PHONES * 2:
            self.tell(phone, "refresh")
            while self.shown[phone]["requests"]:
                self.carry(phone)

    def lost_taps(self):
        """Those that never stood in the game, and were neither refused, taken back, nor are still half tapped in."""
        for tap in self.taps:
            since = [guesses for revision, guesses in self.history.items() if revision >= tap.revision]
            stood = any(guesses.get((tap.number, tap.guesser)) == tap.value for guesses in since)
            shown = self.shown[tap.phone]
            in_draft = tap.number == shown["game"]["next"] and tap.guesser in shown["draft"]["guesses"]
            if not (stood or tap.refused or tap.taken_back or in_draft):
                yield tap


@pytest.mark.parametrize("seed", range(RUNS))
def test_all_phones_end_on_the_servers_totals_and_no_tap_is_lost_unseen(node, table, seed):
    evening = Evening(node, table, seed, *GAMES[seed % len(GAMES)])
    evening.play()
    game = table.fetch(evening.game)
    totals = {"team": game["chips"]} if "chips" in game else {s["id"]: game["scores"][s["name"]] for s in game["seats"]}
    for shown in evening.shown.values():
        assert (shown["game"]["totals"], shown["game"]["next"], shown["waiting"]) == (totals, game["round"], 0)
    assert not list(evening.lost_taps())
    if seed < len(GAMES):  # The phones did get in each other's way. In a long search, some evenings are calm.
        assert evening.met["round-changed"]
        assert any(tap.refused for tap in evening.taps)
