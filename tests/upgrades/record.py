"""Store this release's data folder, the answers that it gives, and its OpenAPI schema.

    python -m tests.upgrades.record

Run it once for each release. What an earlier release stored never changes.
"""

import json
import sqlite3
import sys
import tempfile
import zipfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from unittest import mock

from tests.fixtures.cast import PASSWORD, run_jobs
from tests.upgrades.stored import RELEASES, TOKEN, Reader, open_site, write_json


def fill():
    """The demo site, a class with a photo and a tournament, and a party game whose boards come from a seed."""
    from django.core.files import File

    from leagues import services as leagues
    from leagues.classes.services import add_pupils
    from leagues.tournaments.services import create_tournament
    from tablebots.accounts.models import User
    from tablebots.accounts.tokens import issue_token
    from tablebots.bots import services as bots
    from tablebots.party.services import games
    from tablebots.site.operations.demo import ORGANISER, fill_demo
    from tests.leagues.cast import enter
    from vision.samples import SAMPLES

    fill_demo(password=PASSWORD)
    teacher = User.objects.get(username=ORGANISER)
    with mock.patch("secrets.token_urlsafe", return_value=TOKEN):
        issue_token(user=teacher)
    league = leagues.found_league(founder=teacher, name="Class 5 ü", visibility="private", time_zone="Europe/Berlin")
    slips = add_pupils(league=league, organiser=teacher, names=["Zoë", "小明", "Team Rocket"])
    first, *others = [slip.membership.user for slip in slips]
    with SAMPLES["trickster"].path.open("rb") as photo:
        photographed = bots.create_bot_from_photo(owner=first, name="Coin", photo=File(photo))
    run_jobs()
    leagues.enter_league(league=league, version=bots.confirm_version(version=photographed), player=first)
    for pupil, program in zip(others, ["dodger", "veteran"], strict=True):
        enter(league, pupil, program, name=program.title())
    run_jobs()
    create_tournament(league=league, organiser=teacher, name="Class Cup", format="round-robin")
    run_jobs()
    games.start_game(by=teacher, mode="versus", players=["Mum", "Bean", "Pickle"], without_box=True)


def addresses():
    """What to ask the API for. Nothing here may depend on today's date."""
    from leagues.models import League
    from tablebots.accounts.models import User
    from tablebots.party.models import Game

    teacher = User.objects.get(username="demo")
    yield from ["account/", "bots/", f"players/{teacher.public_id}/trophies/"]
    for bot in teacher.bots.all():
        yield f"bots/{bot.pk}/versions/"
        yield f"versions/{bot.current_version.pk}/photo/"
    for league in League.objects.joined_by(teacher):
        base = f"leagues/{league.slug}/"
        yield from [base + part for part in ("", "members/", "standings/", "seasons/")]
        yield f"entries/{league.entries.best_first()[0].pk}/opponents/"
        for season in league.seasons.exclude(closed_at=None):
            yield f"{base}seasons/{season.number}/standings/"
        for pupil in league.memberships.filter(user__is_pupil=True):
            yield f"{base}pupils/{pupil.pk}/versions/"
            for bot in pupil.user.bots.exclude(versions__photo=""):
                yield f"{base}pupils/{pupil.pk}/versions/{bot.current_version.pk}/photo/"
                yield f"{base}pupils/{pupil.pk}/versions/{bot.current_version.pk}/marked-photo/"
        for tournament in league.tournaments.filter(status="finished"):
            yield from [f"tournaments/{tournament.pk}/{part}" for part in ("", "matches/")]
            for match in tournament.matches.all():
                for game in {1, len(match.winners)} if match.winners else ():
                    yield f"tournaments/{tournament.pk}/matches/{match.round}/{match.slot}/games/{game}/"
    yield from [f"party/games/{game.pk}/" for game in Game.objects.all()]
    yield f"party/games/{Game.objects.get(without_box=True).pk}/rounds/1/peek/"


def pack(folder, target):
    """The database and the photos: not the key, and nothing that tells where it was made."""
    with closing(sqlite3.connect(folder / "tablebots.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(folder / "packed")])
    files = {"tablebots.sqlite3": folder / "packed"}
    files |= {str(path.relative_to(folder)): path for path in sorted(folder.glob("photos/*/*"))}
    with zipfile.ZipFile(target, "w") as archive:
        for name, path in files.items():
            content = path.read_bytes()
            assert not [place for place in (folder, Path.cwd(), sys.prefix) if str(place).encode() in content], name
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)


def main():
    release = RELEASES / version("tablebots")
    release.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        open_site(folder)
        from drf_spectacular.generators import SchemaGenerator

        from leagues.classes.models import Slip

        fill()
        reader = Reader()
        expected = {
            "answers": {address: reader.answer(address) for address in addresses()},
            "slips": {slip.spaced_code: slip.membership.name for slip in Slip.objects.all()},
        }
        pack(Path(folder), release / "data.zip")
        write_json(release / "expected.json", expected)
        schema = json.loads(json.dumps(SchemaGenerator().get_schema(public=True), default=str))
        write_json(release / "openapi.json", {"paths": schema["paths"], "schemas": schema["components"]["schemas"]})
    for file in sorted(release.iterdir()):
        print(f"{file.relative_to(RELEASES.parent)}: {file.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main()
