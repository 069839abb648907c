"""No page has a word that a translator can't get at."""

from copy import deepcopy
from urllib.parse import urlsplit

import pytest
from django.http import HttpResponse
from django.template import Context, Template
from django.urls import reverse

from leagues.models import League
from leagues.tournaments.models import Schedule
from tablebots.accounts.models import User
from tablebots.bots.models import Bot
from tablebots.jobs.models import Job
from tablebots.site.operations.admin import site
from tablebots.site.operations.models import Report
from tests.fixtures.cast import api, make_user, pages
from tests.fixtures.languages import READER, Cyrillic, speaking
from tests.safety.table import PAGES, rows
from tests.safety.untranslated import untranslated
from tests.safety.visits import undone, with_photo
from tests.safety.world import SEATED_COOKIE, awkward

DRAWN = (".pdf", ".jpg", ".png", ".svg")
FOR_MACHINES = ("/healthz", "/readyz", ".json", ".bgsplay", ".zip", ".js")
DJANGOS_ICONS = ("Search", "True", "False")  # Its admin leaves their `alt` in English.


def visits_of(table):
    """A page as each of these sees it: one who made it, runs it, learns in it, or is a stranger. A form is sent once
    filled in and once empty, and each kind of refusal is met once."""
    refusals = set()
    for row in table:
        if urlsplit(row.url).path.endswith(DRAWN + FOR_MACHINES):
            continue
        let_in = [role for role in ("owner", "organiser", "pupil", "visitor") if row.expected[role] == "yes"]
        if row.expected["outsider"] == "yes" and {"owner", "organiser"} <= {*let_in}:
            let_in.remove("organiser")  # Outside the league, that is one more player with no bots.
        for role in let_in if row.method == "GET" and let_in else filter(None, [row.insider]):
            yield row, role, row.body
        if row.body and row.insider:
            yield row, row.insider, {}
        for role, answer in row.expected.items():
            if answer != "yes" and (kind := (row.source.split()[1], row.method, answer)) not in refusals:
                refusals.add(kind)
                yield row, role, row.body


def typed_in(body):
    if isinstance(body, dict | list):
        return [text for part in (body.values() if isinstance(body, dict) else body) for text in typed_in(part)]
    return [body] if isinstance(body, str) and len(body) > 1 else []


@pytest.mark.slow
def test_no_page_of_the_access_table_has_an_untranslated_word(world):
    browsers = {role: pages(user) for role, user in world.users.items()}
    browsers["owner"].cookies.load(SEATED_COOKIE)
    found, translated = {}, 0
    for row, role, body in visits_of(rows(PAGES, world.values)):
        browser = browsers[role]
        cookies = deepcopy(browser.cookies)
        with undone(), speaking(READER, Cyrillic):
            if row.method == "GET":
                response = browser.get(row.url, follow=True)
            else:
                response = browser.post(row.url, with_photo(body), follow=True)
        browser.cookies = cookies
        translated += "⟦".encode() in response.content
        if response.status_code == 400 and response["Content-Type"] == "application/json":
            continue  # It names the key that a script left out, for that script's author.
        for words, text in untranslated(response, typed_in(body)).items():
            found.setdefault(words, f"{words[:60]}: in {text.strip()[:100]!r} at {row.text} as {role}")
    assert not found, "\n".join(found.values())
    assert translated > 500


def staffs_pages(browser):
    """The first page, and of each kind of row: its list, one row's page and history, and each action on that row."""
    yield browser.get(reverse("admin:index"))
    for model, admin in site._registry.items():
        listed = browser.get(address := reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"))
        yield listed
        rows = listed.context["cl"].result_list
        for row in rows if model is Report else rows[:1]:
            yield browser.get(f"{address}{row.pk}/change/")
        for action in admin.actions:
            with undone():
                yield browser.post(address, {"action": action, "_selected_action": rows[0].pk}, follow=True)
        yield browser.get(f"{address}{rows[0].pk}/history/")


@pytest.mark.slow
def test_no_page_of_the_staffs_has_an_untranslated_word(world):
    for about in ({"name": awkward("Rude")}, {"team": world.values["team"]}, {"entry": world.values["public_entry"]}):
        api().post("/api/v1/reports/", about)
    Job.objects.update(state=Job.State.FAILED)
    # Staff see names as they are stored, and the codes of jobs and problems.
    columns = [(League, "name"), (League, "slug"), (Bot, "name"), (Schedule, "name"), (User, "username"), (Job, "kind")]
    stored = [text for model, column in columns for text in model.objects.values_list(column, flat=True)]
    known = sorted({*stored, "unsure-card", *DJANGOS_ICONS}, key=len, reverse=True)
    browser, found = pages(make_user(awkward("Staff"), is_staff=True, is_superuser=True)), {}
    with speaking(READER, Cyrillic):
        for page in staffs_pages(browser):
            assert page.status_code == 200
            for words, text in untranslated(page, known).items():
                found.setdefault(words, f"{words[:60]}: in {text.strip()[:100]!r} at {page.request['PATH_INFO']}")
    assert not found, "\n".join(found.values())


def shown(source, content_type="text/html"):
    with speaking(READER, Cyrillic):
        page = Template(source).render(Context({"name": awkward("Ada")}))
    return set(untranslated(HttpResponse(page, content_type=content_type)))


@pytest.mark.parametrize(
    "source",
    [
        "<title>Oops</title>",
        "<p><bdi>{{ name }}</bdi> wins</p>",
        '<p translate="no">ABCD</p><p>wins</p>',
        '<html lang="xr"><p lang="fr">Français</p><ul lang="xr"><li>slip</li></ul></html>',
        '{% blocktranslate with thing="apple" %}It was the {{ thing }}!{% endblocktranslate %}',
        '<svg><text>{% translate "Turn" %} one</text></svg>',
        *(f'<img {name}="robot">' for name in ("alt", "title", "aria-label", "placeholder", "data-confirm")),
        '<p data-lost="It did not get through.">',
        '<script type="application/json">{"words": {"slow": "slow"}}</script>',
        '<script type="application/json">{"frames": [[{"says": "Rests."}]]}</script>',
    ],
)
def test_an_untranslated_word_would_be_found(source):
    assert len(shown(source)) == 1


def test_an_untranslated_cell_would_be_found():
    assert shown('{% translate "Rank" %},score\n1,0.5', "text/csv") == {"score"}


def test_names_codes_and_addresses_are_not_taken_for_words():
    source = """<p title="{{ name }}" data-tool="turn-left">
        {% blocktranslate %}<b>{{ name }}</b> wins{% endblocktranslate %}
        <code>tablebots serve</code> <b translate="no">WXYZ</b> http://testserver/join/ games.csv</p>"""
    assert shown(source) == set()
