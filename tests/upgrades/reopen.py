"""Open a stored site over a year later, and print what it answers.

    python -m tests.upgrades.reopen FOLDER [DATABASE_URL BACKUP] < expected.json

With a URL, that database first gets the backup's migrations and rows, so that it is as its release would have left it.
"""

import html
import json
import sys
from zipfile import ZipFile

from tests.fixtures.cast import PASSWORD, pages, run_jobs
from tests.upgrades.stored import READERS, Reader, prepare, set_up_django


def fill_database(backup):
    """`restore` would go on to upgrade it."""
    from django.db import transaction

    from tablebots.site.operations.backups import restoring

    with ZipFile(backup) as archive, transaction.atomic():
        restoring._restore_rows(archive, restoring._checked_manifest(archive))


def database_as_found():
    from django.db import connection
    from django.db.migrations.recorder import MigrationRecorder

    return {"vendor": connection.vendor, "migrations": sorted(MigrationRecorder(connection).applied_migrations())}


def pages_with_stored_words(language):
    """Each version that has a problem, and each winner's trophies, as their own player sees them."""
    from django.urls import reverse

    from tablebots.accounts.models import User
    from tablebots.bots.models import BotVersion

    def read(user, address):
        response = pages(user).get(address, {"language": language})
        assert (response.status_code, response["Content-Language"]) == (200, language), address
        return html.unescape(response.text)

    faulty = [version for version in BotVersion.objects.all() if version.problems]
    winners = User.objects.exclude(trophies=None)
    return {
        "versions": {version.pk.hex: read(version.bot.owner, version.get_absolute_url()) for version in faulty},
        "players": {user.pk: read(user, reverse("leagues:player", args=[user.public_id])) for user in winners},
    }


def main(folder, database_url="", backup=None):
    expected = json.load(sys.stdin)
    set_up_django(folder, database_url)
    if backup:
        fill_database(backup)
    database = database_as_found()
    prepare()
    from django.core.management import call_command

    from leagues.models import League
    from leagues.tournaments.models import Match, Tournament
    from tablebots.accounts.models import User
    from tablebots.bots.models import BotVersion
    from tests.leagues.cast import enter, later, table, table_from_scratch

    with later(days=400):
        reader = Reader()
        answers = {address: reader.answer(address) for address in expected["answers"]}
        slips = {}
        for code in expected["slips"]:
            tablet = pages()
            tablet.post("/slip/", {"code": code})
            slips[code] = tablet.get("/api/v1/account/").json().get("name")
        shown = {language: pages_with_stored_words(language) for language in READERS}

        teacher = pages()
        assert teacher.post("/account/login/", {"username": "demo", "password": PASSWORD}).status_code == 302
        user = User.objects.get(username="demo")
        rows = [*League.objects.all(), *Tournament.objects.all(), *BotVersion.objects.visible_to(user)]
        played = Match.objects.filter(slot=1).exclude(decider__in=["", "bye"]).order_by("round")
        rows += {match.tournament_id: match for match in played}.values()
        for address in ["/", "/party/", "/missions/", *(row.get_absolute_url() for row in rows)]:
            assert teacher.get(address, follow=True).status_code == 200, address

        # The site carries on: a newcomer joins the class's ladder, and the stored pairings still add up.
        league = League.objects.get(visibility="private")
        enter(league, user, "attack")
        run_jobs()
        assert table(league) == table_from_scratch(league)
        tables = [table(league) for league in League.objects.order_by("pk")]
        call_command("rebuild_standings", stdout=sys.stderr)
        run_jobs()
        assert tables == [table(league) for league in League.objects.order_by("pk")]
    json.dump({"answers": answers, "slips": slips, "database": database, "shown": shown}, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
