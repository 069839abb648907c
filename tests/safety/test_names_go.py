"""A name that has been changed, taken down or deleted is in no column and on no page.

If this fails for a new table, have it look names up when they are shown, or follow them: see `kit.renaming`.
"""

import html

import pytest
from django.urls import reverse

from leagues.classes.services import delete_class
from leagues.models import League, Season
from leagues.services import remove_entry, rename_entry, rename_member
from leagues.tournaments.models import Schedule, Tournament
from tablebots.bots.models import Bot
from tablebots.bots.services import copy_version
from tablebots.party.models import Team
from tablebots.site.operations.admin import site
from tablebots.site.operations.models import Report
from tablebots.site.privacy.deletion import delete_account
from tests.fixtures.cast import PASSWORD, api, make_user, pages, run_jobs
from tests.fixtures.traces import columns_holding
from tests.safety.table import API, PAGES, rows
from tests.safety.visits import Visitors
from tests.safety.world import MARKUP, awkward

pytestmark = pytest.mark.slow


def pages_showing(words, world, staff):
    """Every page and route of the access table, at the address that it first had, and the staff's lists."""
    visitors, shown = Visitors(world), {}
    for row in [*rows(API, world.values), *rows(PAGES, world.values)]:
        if row.method == "GET" and row.insider:
            visit = visitors.visit(row.insider, "GET", row.url, {})
            assert visit.status != 500, row.text
            if moved := visit.headers.get("Location"):
                visit = visitors.visit(row.insider, "GET", moved, {})
            # An error page may lead back to the address that was asked for.
            shown[row.url] = visit.everything if visit.status < 400 else ""
    for address in ["/admin/", *(staffs_page(model(), "changelist") for model in site._registry)]:
        shown[address] = html.unescape(staff.get(address).text)
    return {(word, address) for address, text in shown.items() for word in words if word.lower() in text.lower()}


def staffs_page(row, view="change"):
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_{view}", args=[row.pk] * (view == "change"))


def typed(*words):
    """As the world's names begin."""
    return [word + MARKUP for word in words]


@pytest.fixture
def staff(world):
    """Logged in. Everything has been reported, and the staff's history tells of it."""
    values, client = world.values, pages(make_user("sam", is_staff=True))
    entries = [{"entry": entry.pk} for entry in League.objects.get(slug=values["league"]).entries.all()]
    for about in [*entries, {"league": values["league"]}, {"team": values["team"]}, {"player": values["member_id"]}]:
        assert api(world.users["member"]).post("/api/v1/reports/", about).status_code == 204
    for report in Report.objects.all():
        Report.objects.filter(pk=report.pk).update(note=f"It says {report.name.upper()}")
    for model, action in [(Bot, "unpublish"), (type(world.users["owner"]), "reinstate"), (League, "rebuild")]:
        chosen = [row.pk for row in model.objects.all() if not row.name.startswith("Published")]
        client.post(staffs_page(model(), "changelist"), {"action": action, "_selected_action": chosen}, follow=True)
    run_jobs()
    return client


def test_a_name_that_staff_or_a_teacher_replace_is_gone_from_everywhere(world, staff):
    users, league = world.users, League.objects.get(slug=world.values["league"])
    Season.objects.filter(league=league, number=1).update(name=awkward("Spring"))
    copy_version(version=Bot.objects.get(name=awkward("Published")).current_version, player=users["member"])
    words = typed("PrivateLeague", "PrivateBot", "RivalBot", "Published", "PupilsName", "PupilsBot", "Team")
    words += typed("Knockout", "Weekly", "Spring", "member", "Leader", "Leading", "Dare")
    words.append(league.slug)
    for look in (columns_holding(words), pages_showing(words, world, staff)):
        assert {word for word, _place in look} == set(words)

    pupils = league.entries.get(bot__owner=users["pupil"])
    rename_entry(entry=pupils, name="Kind Bot")
    rename_member(membership=pupils.membership, name="Kind Child")
    remove_entry(entry=league.entries.get(bot__owner=users["member"]))
    named = [league, league.seasons.get(number=1), Schedule.objects.get(name=awkward("Weekly"))]
    named += [Tournament.objects.get(name=awkward("Knockout")), users["member"].bots.get(name=awkward("RivalBot"))]
    named += [users["owner"].bots.get(name=awkward("Published"))]
    leader = Bot.objects.get(name=awkward("Leader"))
    named += [leader, Bot.objects.get(name=awkward("Dare"))]
    changes = [(users["member"], "nickname"), (leader.owner, "nickname")]
    changes += [(league.entries.get(bot__owner=users["owner"]), "alias")]
    for number, (row, field) in enumerate(changes + [(row, "name") for row in named]):
        assert staff.post(staffs_page(row), {field: f"Kind {number}"}, follow=True).redirect_chain
    unlist = {"action": "unlist", "_selected_action": world.values["team"]}
    staff.post(staffs_page(Team(), "changelist"), unlist, follow=True)
    run_jobs()

    # A player still logs in with their old name, which only they and the staff see.
    logins, columns = typed("member", "Leading"), ("accounts.User.username", "accounts.User.username_key")
    assert columns_holding(words) == {(login, column) for login in logins for column in columns}
    assert pages_showing(words, world, staff) == {(login, "/admin/accounts/user/") for login in logins}


def test_the_names_of_a_deleted_class_account_and_league_are_gone_from_everywhere(world, staff):
    users, league = world.users, League.objects.get(slug=world.values["league"])
    words = typed("PupilsName", "PupilsBot", "Remark", "member", "RivalBot")
    delete_class(league=league)
    delete_account(user=users["member"], password=PASSWORD)
    run_jobs()
    users.update(pupil=None, member=None)
    assert columns_holding(words) | pages_showing(words, world, staff) == set()

    for role in ("owner", "organiser"):
        delete_account(user=users[role], password=PASSWORD)
    words = typed("owner", "organiser", "Bot", "Cup", "Family", "Grandma", "Team", "PrivateLeague")
    assert columns_holding([*words, league.slug]) == set()
