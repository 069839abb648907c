"""A robot whose look was picked has it on every page. If this fails, give `{% portrait %}` or the seat its `look`."""

import pytest

from leagues.models import FinalStanding
from tablebots.accounts.models import User
from tablebots.bots.models import Bot
from tablebots.kit.portraits import face, look_for
from tests.safety.table import PAGES, rows
from tests.safety.visits import Visitors

pytestmark = pytest.mark.slow


def test_no_page_shows_the_face_that_a_dressed_robot_had_before(world):
    dressed = [Bot.objects.exclude(owner=None), User.objects.all()]
    earlier = {face(look_for(row.name)): row.name for table in dressed for row in table}
    for table in dressed:
        table.update(look="000000")  # No name gives one colour twice.
    FinalStanding.objects.update(kept_look="000000")
    visitors, faults, showing = Visitors(world), [], 0
    for row in rows(PAGES, world.values):
        if row.method == "GET" and row.insider:
            visit = visitors.visit(row.insider, "GET", row.url, {})
            assert visit.status != 500, row.text
            # A replay has its faces in JSON.
            page = visit.body.replace("\\u003C", "<").replace("\\u003E", ">").replace('\\"', '"')
            faults += [f"{row.text}: {name}" for drawing, name in earlier.items() if drawing in page]
            showing += page.count(face("000000")) > 1  # One is in the header.
    assert not faults, "\n".join(faults)
    assert showing > 30
