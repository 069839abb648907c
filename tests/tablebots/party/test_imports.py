import csv
import html
import io
import json
import re
from datetime import date
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tablebots.party.imports import read_archive
from tablebots.party.models import Game, Group, Player
from tests.fixtures.cast import pages
from tests.tablebots.party.evenings import play_evenings, without_ids

RELEASED = Path(__file__).with_name("exported_by_0.1.0")
HEADINGS = "game,date,mode,variant,status,players,chips\n"
LOOKS = ("colour", "picture")  # CSV holds none.


def released(file):
    return (RELEASED / file).read_bytes()


def new_group(table):
    return table.ok("post", "groups/", {"name": "Empty"})["id"]


def exported(table, group, file):
    return table.send("get", f"groups/{group}/export/{file}").content


def as_file(content):
    return SimpleUploadedFile("file", content.encode() if isinstance(content, str) else content)


def send(table, group, content, **fields):
    body = {"file": as_file(content), **fields}
    return table.client.post(f"/api/v1/party/groups/{group}/import/", body, format="multipart")


def imported(table, group, content, **fields):
    response = send(table, group, content, **fields)
    assert response.status_code == 200, response.content
    return response.json()


def records(table, group):
    return without_ids(table.records({"group": group}))


def by_names(found):
    """As far as CSV can give them: it has no looks, and doesn't say in which order the players joined."""
    found = without_ids(found, *LOOKS)
    for record in found["teams"]:
        record["team"]["players"].sort(key=str)
    return found


def test_every_export_gives_an_empty_group_the_same_records_and_adds_nothing_twice(table):
    group = play_evenings(table, games=16)
    game = Game.objects.filter(typed_totals=[]).first()
    table.ok("patch", f"games/{game.pk}/", {"place": "-Gran's", "note": 'Rain;\n"cake", too'})
    table.ok("post", f"groups/{group}/players/", {"name": "Never Played"})
    table.ok("delete", f"players/{game.players[0].pk}/")
    files = {file: exported(table, group, file) for file in ("group.json", "games.csv", "rounds.csv")}
    wanted = records(table, group)
    assert all(wanted.values())

    copy = new_group(table)
    assert imported(table, copy, files["group.json"], preview=True)["new_games"] == 16
    assert not Player.objects.filter(group=copy).exists()
    imported(table, copy, files["group.json"])
    assert records(table, copy) == wanted
    again = exported(table, copy, "group.json")
    own = ("group", "team", "origin", "revision", "turn", "teams")
    for part in ("players", "games"):
        assert without_ids(json.loads(again)[part], *own) == without_ids(json.loads(files["group.json"])[part], *own)
    assert exported(table, copy, "rounds.csv") == files["rounds.csv"]

    from_sheets = new_group(table)
    imported(table, from_sheets, files["games.csv"])
    assert imported(table, from_sheets, files["rounds.csv"])["filled_games"] == 12
    assert by_names(records(table, from_sheets)) == by_names(wanted)
    assert exported(table, from_sheets, "rounds.csv") == files["rounds.csv"]

    for target in (group, copy, from_sheets):
        for content in (files["games.csv"], files["rounds.csv"], *[again] * (target != from_sheets)):
            answer = imported(table, target, content)
            assert (answer["new_games"], answer["filled_games"], answer["new_players"]) == (0, 0, [])


def test_the_files_of_the_first_release_give_its_records(table):
    wanted = without_ids(json.loads(released("records.json")))
    imported(table, group := new_group(table), released("group.json"))
    assert records(table, group) == wanted

    imported(table, group := new_group(table), released("games.csv"))
    assert "times are left out" in imported(table, group, released("rounds.csv"))["notes"][0]
    assert by_names(records(table, group)) == by_names(wanted) | {"paces": []}

    alone = imported(table, group := new_group(table), released("rounds.csv"))
    assert alone["new_games"] + alone["left_out"] == 6
    assert alone["new_games"] >= 3
    assert "import games.csv" in alone["notes"][-1]
    for file in ("games.csv", "rounds.csv"):
        imported(table, group, released(file))
    assert by_names(records(table, group))["versus"] == by_names(wanted)["versus"]
    assert sorted(map(str, by_names(records(table, group))["pairs"])) == sorted(map(str, by_names(wanted)["pairs"]))


def resaved(content, *, separator=",", day="%Y-%m-%d", encoding="utf-8", above="", backwards=False):
    def cell(text):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
            return date.fromisoformat(text).strftime(day)
        return text.replace(".", ",") if separator == ";" and re.fullmatch(r"[\d.]+", text) else text.lstrip("'")

    headings, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    out = io.StringIO()
    rows = [[heading.title() for heading in headings], *([cell(text) for text in row] for row in rows), [""] * 5]
    csv.writer(out, delimiter=separator).writerows(row[:: -1 if backwards else 1] for row in rows)
    return (above + out.getvalue()).encode(encoding)


@pytest.mark.parametrize("file", ["games.csv", "rounds.csv"])
@pytest.mark.parametrize(
    "way",
    [
        {"separator": ";", "day": "%d.%m.%Y", "above": "sep=;\r\n"},
        {"separator": "\t", "day": "%m/%d/%y 00:00", "encoding": "utf-16"},
        {"day": "%d/%m/%Y", "above": "Our games, 2024\n\n", "backwards": True},
        {"day": "%d-%b-%y"},
    ],
)
def test_a_file_reads_the_same_once_a_spreadsheet_has_saved_it(file, way):
    clean = re.sub(rb"20\d\d-\d\d-\d\d", b"2024-05-17", released(file))
    assert read_archive(as_file(resaved(clean, **way))) == read_archive(as_file(clean))


def test_accents_spelled_in_two_parts_and_scientific_numbers_read_the_same():
    clean = released("group.json").decode()
    assert read_archive(as_file(clean.replace('én",', 'e\u0301n",').replace('éo",', 'e\u0301o",'))) == read_archive(
        as_file(clean)
    )
    assert read_archive(as_file(HEADINGS + ROW.replace(",21", ",2.10E+01"))).games[0].totals == [21]


def test_dates_that_read_two_ways_are_asked_about_on_the_page_and_by_the_api(table, owner):
    sheet = f'{HEADINGS}1,01/02/2024,team,standard,finished,"Zoë, Ben",21\n2,45413,team,,,"ben, zoë",30.0\n'
    group = new_group(table)
    assert send(table, group, sheet).json()["code"] == "unclear-dates"
    client, address = pages(owner), f"/party/groups/{group}/import/"
    preview = client.post(address, {"file": as_file(sheet.encode("cp1252"))}).text
    assert all(words in preview for words in ("2 new games", "Zoë", "1 February 2024", "2 January 2024"))
    archive = html.unescape(re.search(r'name="archive" value="([^"]+)"', preview)[1])
    assert "Say whether the day" in client.post(address, {"archive": archive}).text
    assert "too old" in client.post(f"/party/groups/{new_group(table)}/import/", {"archive": archive}).text
    assert not Game.objects.exists()
    assert client.post(address, {"archive": archive, "dates": "month-first"}).status_code == 302
    (team,) = records(table, group)["teams"]
    assert team["scores"] == [{"played_on": "2024-01-02", "chips": 21}, {"played_on": "2024-05-01", "chips": 30}]
    assert "nothing to add" in client.post(address, {"file": as_file(sheet)}).text


def test_a_later_file_finds_players_who_were_renamed_since(table):
    group = table.enter(20, players=["Ann", "Ben"])["group"]
    imported(table, copy := new_group(table), exported(table, group, "games.csv"))
    table.ok("patch", f"players/{Player.objects.get(group=copy, name='Ann').pk}/", {"name": "Annie"})
    table.enter(25, players=["Ann", "Ben"])
    answer = imported(table, copy, exported(table, group, "group.json"))
    assert (answer["new_games"], answer["already_here"], answer["new_players"]) == (1, 1, [])
    assert len(records(table, copy)["teams"]) == 1


def test_warm_ups_come_along_but_replace_none(table):
    group = table.enter(20, players=["Ann", "Ben"])["group"]
    Player.objects.update(warm_up={"slow": 12.5, "fast": 4.0})
    table.ok("post", f"groups/{(copy := new_group(table))}/players/", {"name": "ann"})
    Player.objects.filter(group=copy).update(warm_up={"fast": 3.0})
    imported(table, copy, exported(table, group, "group.json"))
    warm_ups = dict(Player.objects.filter(group=copy).values_list("name", "warm_up"))
    assert warm_ups == {"ann": {"slow": 12.5, "fast": 3.0}, "Ben": {"slow": 12.5, "fast": 4.0}}


def test_an_imported_game_without_the_box_can_be_corrected_and_played_on(table):
    imported(table, group := new_group(table), released("group.json"))
    game = table.fetch({"id": Game.objects.get(group=group, without_box=True, mode="team").pk})
    assert table.score(game, 1, pick=game["rounds"][0]["target"])["rounds"][0]["off"] == 0
    table.ok("delete", f"games/{game['id']}/rounds/1/")
    target = table.ok("post", f"games/{game['id']}/rounds/1/peek/")["target"]
    assert table.score(game, 1, pick=target)["rounds"][1:] == game["rounds"][1:]


def spoilt(change):
    group = json.loads(released("group.json"))
    change(next(game for game in reversed(group["games"]) if game["finished"] and game["team"] and game["rounds"]))
    return json.dumps(group)


ROW = '1,2024-05-01,team,standard,finished,"Ann, Ben",21\n'
BAD_FILES = {
    "is empty": b" \n",
    "not a CSV or JSON": b"PK\x03\x04" + bytes(range(256)) * 9,
    "none of the site's headings": "name,class\nAda,7B\n",
    "“chips” is missing": HEADINGS.replace(",chips", ""),
    "“chips” is there twice": HEADINGS.replace("chips", "chips,chips"),
    "Line 3: The column “chips” can't hold “lots”": HEADINGS + ROW + "2" + ROW[1:].replace("21", "lots"),
    "33": HEADINGS + ROW.replace("21", "34"),
    "“date” can't hold “31/31/2024”": HEADINGS + ROW.replace("2024-05-01", "31/31/2024"),
    "between the year 2000 and today": HEADINGS + ROW.replace("2024", "2999"),
    "some the month": HEADINGS + ROW.replace("2024-05-01", "13/1/24") + "2" + ROW[1:].replace("2024-05-01", "1/13/24"),
    "has this game already": HEADINGS + ROW + ROW.replace("21", "22"),
    "more cells than": HEADINGS + ROW.replace('"', ""),
    "twice": HEADINGS + ROW.replace("Ben", "ANN"),
    "team, versus": HEADINGS + ROW.replace("team", "solo"),
    "holds too much": HEADINGS + "".join(f"{n}{ROW}" for n in range(3001)),
    "cut short, at line": released("group.json")[:5000],
    "not a group's export": "[" * 5000,
    "some of its rounds are missing": spoilt(lambda game: game["rounds"].pop()),
    "A round is there twice": spoilt(lambda game: game["rounds"].append(game["rounds"][0])),
    "“off” is missing": spoilt(lambda game: game["rounds"][0].update(off=True)),
    "don't belong together": spoilt(lambda game: game["rounds"][0].update(board=12)),
    "time of round 1": spoilt(lambda game: game["rounds"][0].update(seconds=float("nan"))),
}


def test_a_bad_file_gets_its_cause_and_changes_nothing(table):
    group = new_group(table)
    for cause, content in BAD_FILES.items():
        response = send(table, group, content)
        assert (response.status_code, cause in response.json()["detail"]) == (400, True), (cause, response.json())
    assert not Player.objects.exists()


def test_a_file_that_would_overfill_the_group_changes_nothing(table, settings):
    group = table.enter(20)["group"]
    settings.QUOTAS = {"party-games": 8}
    assert send(table, group, released("group.json")).json()["code"] == "too-many-party-games"
    assert (Game.objects.count(), Group.objects.get().players.count()) == (1, 3)


def test_plays_for_bg_stats_refer_to_their_players_and_place_and_keep_their_ids(table):
    team = table.enter(21, place="Gran's", note="Rain")
    versus = table.play_versus(lambda guesser, robot: 0 if guesser == "Ben" else 2)
    table.start()
    content = exported(table, team["group"], "plays.bgsplay")
    file = json.loads(content)
    names = {player["id"]: player["name"] for player in file["players"]}
    first, second = file["plays"]
    scores = [[(names[s["playerRefId"]], s["score"], s["winner"]) for s in p["playerScores"]] for p in (first, second)]
    assert scores == [
        [("Ann", "21", True), ("Ben", "21", True), ("Cléo", "21", True)],
        [("Ann", "3", False), ("Ben", "12", True), ("Cléo", "3", False)],
    ]
    assert (first["playDate"], first["comments"], second["uuid"]) == ("2024-05-01 12:00:00", "Rain", versus["id"])
    assert [(place["id"], place["name"]) for place in file["locations"]] == [(first["locationRefId"], "Gran's")]
    assert first["gameRefId"] == file["games"][0]["id"]
    assert exported(table, team["group"], "plays.bgsplay") == content
