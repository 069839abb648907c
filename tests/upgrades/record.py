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
from pathlib import Path

from tests.upgrades.stored import DATABASE, RELEASES, VERSION, Reader, prepare, set_up_django, write_json


def addresses():
    """What to ask the API for. Nothing here may depend on today's date."""
    from leagues.challenges.models import Challenge
    from leagues.models import League
    from leagues.teaching.models import Comment, OwnMission
    from tablebots.accounts.models import User
    from tablebots.party.models import Game

    teacher = User.objects.get(username="demo")
    yield from ["account/", "bots/", f"players/{teacher.public_id}/trophies/"]
    yield from ["challenges/", "missions/first-steps/attempts/", "party/groups/"]
    yield from [f"challenges/{row.pk}/winners/" for row in Challenge.objects.filter(version__bot__owner=teacher)]
    for bot in teacher.bots.all():
        yield f"bots/{bot.pk}/versions/"
        yield from [f"versions/{version.pk}/photo/" for version in bot.versions.exclude(photo="")]
    for league in League.objects.joined_by(teacher):
        base = f"leagues/{league.slug}/"
        yield from [base + part for part in ("", "members/", "standings/", "seasons/")]
        yield f"entries/{league.entries.best_first()[0].pk}/opponents/"
        if league.is_summit:
            yield from [f"{base}standings/?weight={weight}" for weight in ("light", "middle")]
            yield from [f"entries/{entry.pk}/wall/" for entry in league.entries.filter(bot__owner=teacher)]
        if league.is_class:
            yield from [base + part for part in ("blocked/", "assignments/", "progress/", "own-missions/")]
            yield from [f"{base}own-missions/{own.slug}/" for own in OwnMission.objects.filter(league=league)]
            for pupil, mission in Comment.objects.filter(pupil__league=league).values_list("pupil", "mission"):
                yield from [f"{base}progress/{pupil}/{mission}/{part}/" for part in ("attempts", "comments")]
        for season in league.seasons.exclude(closed_at=None):
            yield f"{base}seasons/{season.number}/standings/"
        for pupil in league.memberships.filter(user__is_pupil=True):
            yield f"{base}pupils/{pupil.pk}/versions/"
            for bot in pupil.user.bots.exclude(versions__photo=""):
                yield f"{base}pupils/{pupil.pk}/versions/{bot.current_version.pk}/photo/"
                yield f"{base}pupils/{pupil.pk}/versions/{bot.current_version.pk}/marked-photo/"
        for tournament in league.tournaments.filter(status="finished"):
            yield from [f"tournaments/{tournament.pk}/{part}" for part in ("", "matches/")]
            for match in tournament.matches.filter(slot=1):
                if game := len(match.winners):
                    yield f"tournaments/{tournament.pk}/matches/{match.round}/{match.slot}/games/{game}/"
    games = Game.objects.visible_to(teacher)
    yield from [f"party/games/{game.pk}/" for game in games]
    for group in {game.group_id for game in games}:
        yield from [f"party/groups/{group}/{part}/" for part in ("players", "teams")]
    yield f"party/games/{games.get(without_box=True, mode='team').pk}/rounds/1/peek/"


def pack(folder, target):
    """The database and the photos: not the key, and nothing that tells where it was made."""
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        database.execute("VACUUM INTO ?", [str(folder / "packed")])
    files = {DATABASE: folder / "packed"}
    files |= {str(path.relative_to(folder)): path for path in sorted(folder.glob("photos/*/*"))}
    with zipfile.ZipFile(target, "w") as archive:
        for name, path in files.items():
            content = path.read_bytes()
            assert not [place for place in (folder, Path.cwd(), sys.prefix) if str(place).encode() in content], name
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)


def main():
    if (release := RELEASES / VERSION).exists():
        sys.exit(f"Release {VERSION} is stored already. Raise the version in pyproject.toml first.")
    with tempfile.TemporaryDirectory() as folder:
        set_up_django(folder)
        prepare()
        from drf_spectacular.generators import SchemaGenerator

        from leagues.classes.models import Slip
        from tests.upgrades.filling import empty_tables, fill

        fill()
        if empty := empty_tables():
            sys.exit(f"No later release would be tested on {', '.join(empty)}. Add rows in tests/upgrades/filling.py.")
        reader = Reader()
        expected = {
            "answers": {address: reader.answer(address) for address in addresses()},
            "slips": {slip.spaced_code: slip.membership.name for slip in Slip.objects.all()},
        }
        release.mkdir()
        pack(Path(folder), release / "data.zip")
        write_json(release / "expected.json", expected)
        schema = json.loads(json.dumps(SchemaGenerator().get_schema(public=True), default=str))
        write_json(release / "openapi.json", {"paths": schema["paths"], "schemas": schema["components"]["schemas"]})
    for file in sorted(release.iterdir()):
        print(f"{file.relative_to(RELEASES.parent)}: {file.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main()
