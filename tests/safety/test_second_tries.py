"""Every form of the access table, sent twice, and sent after its session has ended."""

import pytest
from django.contrib.sessions.models import Session

from tablebots.accounts.returning import is_door
from tests.fixtures.tabs import Tab, new_tablet
from tests.safety.table import PAGES, rows
from tests.safety.visits import contents, undone, with_photo

pytestmark = pytest.mark.slow
BACKEND = "django.contrib.auth.backends.ModelBackend"


def forms_of(world):
    """Each row that changes something, with someone whom it lets in and a page that was drawn for them."""
    for row in rows(PAGES, world.values):
        if row.changes and row.insider and not is_door(row.url) and "password" not in row.body:
            with undone():
                user, tablet = world.users[row.insider], new_tablet()
                tablet.force_login(user, BACKEND)
                yield row, user, Tab(tablet, "/privacy/")


def test_no_form_does_anything_the_second_time(world):
    faults = []
    for row, _user, tab in forms_of(world):
        before, first = contents(), tab.send(with_photo(row.body), to=row.url)
        after, second = contents(), tab.send(with_photo(row.body), to=row.url)
        if before == after or contents() != after or first.get("Location") != second.get("Location"):
            faults.append(f"{row.text}: {first.status_code}, then {second.status_code}")
    assert not faults, "\n".join(faults)


def test_every_form_waits_for_its_sender_to_log_in_again(world):
    faults = []
    for row, user, tab in forms_of(world):
        Session.objects.all().delete()
        before, door = contents(), tab.send(with_photo(row.body), to=row.url).get("Location", "")
        waited = contents() == before and door.startswith(("/account/login/", "/slip/"))
        tab.tablet.force_login(user, BACKEND)
        before, waiting = contents(), Tab(tab.tablet, "/account/waiting/")
        answer = waiting.send(to=row.url)
        if not waited or answer.status_code >= 400 or contents() == before:
            faults.append(f"{row.text}: {door!r}, then {answer.status_code}")
    assert not faults, "\n".join(faults)
