"""A seeded history with some of everything, played through routes that every release has."""

import random

from robots.party import boards

NAMES = ["Ann", "Bén", "=Cléo", 'Zoë "Z", Jr', "李", "D'Arcy"]


def play_evenings(table, seed=1, games=8):
    """The group's id. Its games cycle through team, versus, past and unfinished, with and without the box."""
    luck = random.Random(seed)
    for index in range(games):
        mode, kind = ("team", "versus")[index % 2], index // 2 % 4
        players = luck.sample(NAMES, luck.randint(3, 4) if mode == "versus" else luck.randint(2, 3))
        options = {"normal_speed_only": luck.random() < 0.3, "fixed_robot": mode == "team" and luck.random() < 0.3}
        if kind == 2:
            totals = {"chips": 22} if mode == "team" else {"scores": {name: luck.randint(0, 18) for name in players}}
            past = {"mode": mode, "players": players, "played_on": f"2024-05-{luck.randint(13, 28)}"}
            game = table.ok("post", "past-games/", past | options | totals)
        else:
            game = table.start(mode, players, without_box=kind == 1, **options)
            for _ in range(2 if kind == 3 else game["round_count"]):
                game = _play_round(table, game, luck)
            if kind == 3 and mode == "team":
                table.ok("patch", f"games/{game['id']}/", {"abandoned": True})
        if index == 0:
            table.ok("patch", f"teams/{game['team']}/", {"name": "+Beepers"})
    return game["group"]


def _play_round(table, game, luck):
    number, guessers = game["round"], [name for name in game["players"] if name != game["robot"]]
    if game["without_box"]:
        seconds = luck.choice([None, *[luck.uniform(1, 12)] * 4])
        table.ok("put", f"games/{game['id']}/rounds/{number}/beeps/", {"seconds": seconds})
        picks = {name: luck.choice(boards()[game["turn"]["board"]].track.things) for name in guessers}
        return table.score(game, number, **{"pick": picks[guessers[0]]} if game["team"] else {"picks": picks})
    offs = {name: luck.randint(0, 3) for name in guessers}
    sides = {name: luck.choice(["short", "past", None]) if off else None for name, off in offs.items()}
    speed = None if game["normal_speed_only"] else luck.choice(["slow", "fast", None])
    body = {"off": offs[guessers[0]], "side": sides[guessers[0]]} if game["team"] else {"guesses": offs, "sides": sides}
    return table.score(game, number, speed=speed, **body)


def without_ids(value, *dropped):
    """Records or an export, with only what two groups can share."""
    if isinstance(value, list):
        return [without_ids(item, *dropped) for item in value]
    if not isinstance(value, dict):
        return value
    return {key: without_ids(item, *dropped) for key, item in value.items() if key not in ("id", "game", *dropped)}
