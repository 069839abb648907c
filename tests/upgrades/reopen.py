"""Open a stored data folder over a year later, and print what it answers: `python -m … FOLDER < expected.json`."""

import json
import sys

from tests.fixtures.cast import PASSWORD, pages, run_jobs
from tests.upgrades.stored import Reader, open_site


def main(folder):
    expected = json.load(sys.stdin)
    open_site(folder)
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

        teacher = pages()
        assert teacher.post("/account/login/", {"username": "demo", "password": PASSWORD}).status_code == 302
        user = User.objects.get(username="demo")
        rows = [*League.objects.all(), *Tournament.objects.all(), *BotVersion.objects.visible_to(user)]
        for address in ["/", "/party/", *(row.get_absolute_url() for row in [*rows, *Match.objects.filter(slot=1)])]:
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
    json.dump({"answers": answers, "slips": slips}, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1])
