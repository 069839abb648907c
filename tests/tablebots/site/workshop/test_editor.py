import re
from html import unescape

import pytest

from robots.engine import HOUSE_BOTS, MAX_ROWS, Card
from tablebots.bots import services
from tablebots.bots.models import BotVersion
from tablebots.kit.bars import in_a_hundred
from tablebots.site.workshop.starts import sketches_from
from tests.fixtures.cast import api, make_version, pages
from tests.tablebots.site.workshop.visits import embedded

pytestmark = pytest.mark.django_db


def found(label, parent=None, branch=None):
    return {"label": label, "parent": parent, "branch": branch}


def test_the_editor_offers_every_card_to_a_visitor():
    assert set(embedded(pages().get("/editor/"))["cards"]) == set(Card)


def test_another_players_cards_open_only_once_published_and_as_a_new_bot(owner, outsider):
    version = make_version(owner, "dodger")
    assert embedded(pages(owner).get("/editor/", {"bot": version.bot_id}))["bot"] == str(version.bot_id)
    assert pages(outsider).get("/editor/", {"version": version.pk}).status_code == 404
    services.set_published(version=version, published=True)
    setup = embedded(pages(outsider).get("/editor/", {"version": version.pk}))
    assert (setup["program"], setup["bot"]) == (HOUSE_BOTS["dodger"].to_json(), None)
    assert pages(outsider).get("/editor/", {"bot": version.bot_id}).status_code == 404


def test_an_unsure_reading_opens_beside_its_photo_with_its_doubts(owner):
    version = make_version(owner, "dodger")
    problems = [{"code": "covered", "message": "A thumb!", "card": 3}, {"code": "blurry", "message": "Blurry."}]
    BotVersion.objects.update(status="unsure", problems=problems, marked_photo="copies/a.jpg")
    page = pages(owner).get("/editor/", {"version": version.pk})
    assert embedded(page)["doubts"] == {"3": "A thumb!"}
    assert f"/versions/{version.pk}/marked.jpg" in page.text
    assert "Blurry." in page.text


def test_a_rejected_reading_opens_with_the_cards_that_were_found(owner):
    version = make_version(owner)
    cards = [found("enemy 1 2"), found("life blank", 0, "yes"), found("rest", 1, "yes"), found("attack"), found("3 4")]
    BotVersion.objects.update(status="rejected", program_json=None, digest="", found_cards=cards)
    setup = embedded(pages(owner).get("/editor/", {"version": version.pk}))
    assert setup["program"] == {"card": "enemy", "numbers": [1, 2], "yes": {"card": "life", "yes": {"card": "rest"}}}
    assert setup["loose"] == [{"card": "attack"}]


def test_found_cards_past_the_last_row_lie_loose():
    (node, _loose), rows = sketches_from([found("set 1"), *(found("set 1", index, "then") for index in range(50))]), 0
    while node:
        node, rows = node.get("then"), rows + 1
    assert rows == MAX_ROWS - 1  # The last row is for the gap that its card needs.


def test_saving_twice_makes_one_version(owner):
    bot = make_version(owner).bot
    answers = [api(owner).post("/editor/save/", {"program": {"card": "rest"}, "bot": bot.pk}).json() for _ in range(2)]
    newest = bot.versions.get(number=2)
    assert answers == [{"url": newest.get_absolute_url()}] * 2
    assert (newest.source, bot.versions.count()) == ("editor", 2)


def test_saving_needs_an_account_a_name_and_ones_own_bot(owner, outsider):
    bot = make_version(owner).bot
    assert api().post("/editor/save/", {"program": "rest", "name": "A"}).status_code == 401
    assert api(owner).post("/editor/save/", {"program": "rest", "name": " "}).json()["detail"] == "Type a name."
    assert api(outsider).post("/editor/save/", {"program": "rest", "bot": bot.pk}).status_code == 404
    assert BotVersion.objects.count() == 1


@pytest.mark.parametrize("name", ["version", "bot", "draft", "house", "advice"])
def test_an_unknown_start_is_not_found(name, owner):
    assert {pages(viewer).get("/editor/", {name: "\0x"}).status_code for viewer in (owner, None)} == {404}


def editor_link(response):
    return unescape(re.search(r'href="(/editor/\?[^"]*)"', response.text)[1])


def test_a_bot_that_was_changed_and_watched_is_still_that_bot_in_the_editor(owner, outsider):
    bot, client = make_version(owner, "attack", name="Hush").bot, pages(owner)
    game = client.post("/editor/try/", {"program": "rest", "bot": bot.pk}, follow=True)
    assert game.context["fighters"][0].name == "Hush (changed)"
    assert "Hush" not in pages(outsider).get(game.redirect_chain[-1][0]).text
    setup = embedded(client.get(editor_link(game)))
    assert (setup["bot"], setup["program"], setup["laid"]) == (str(bot.pk), {"card": "attack"}, {"card": "rest"})
    assert "Hush" not in pages(outsider).post("/editor/try/", {"program": "rest", "bot": bot.pk}, follow=True).text


@pytest.mark.parametrize("seat", [1, 3])
def test_a_bot_built_for_a_melee_takes_its_seat_in_the_line_up(owner, seat):
    client, names = pages(owner), ["dodger", "veteran", "duelist"]
    back = embedded(client.get(editor_link(client.get("/simulator/pick/", {"bot": names, "seat": seat}))))["back"]
    tried = client.post("/editor/try/", {"program": "rest", "back": back}, follow=True)
    saved = client.get(
        api(owner).post("/editor/save/", {"program": "rest", "name": "New", "back": back}).json()["url"], follow=True
    )
    for game, start in ((tried, "Draft"), (saved, "New")):
        seated = [fighter.name for fighter in game.context["fighters"]]
        assert seated.pop(seat).startswith(start)
        assert seated == names[:seat] + names[seat + 1 :]


def test_the_editor_hands_back_only_to_a_page_of_this_site():
    client = pages()
    assert client.post("/editor/try/", {"program": "rest", "back": "/rules/?a=1"}).url.startswith("/rules/?a=1&bot=d.")
    assert client.post("/editor/try/", {"program": "rest", "back": "//elsewhere.test/"}).url.startswith("/simulator/")


def test_run_plays_the_cards_against_the_chosen_rival_and_finds_a_loss_on_request():
    def run(program, **more):
        return api().post("/api/v1/editor/run/", {"program": program, "against": "wall-walker", **more}).json()

    lost = run("forward", failing=True)
    assert (lost["story"]["winner"], lost["good"], lost["leading"]) == (1, False, "Here is one that it loses.")
    assert ["path" in move for move in lost["story"]["frames"][1]] == [True, False]
    assert run("attack")["summary"] == "It beats wall-walker in 99 of 100 games."
    assert not run("rest")["can_fail"]
    assert run("rest", against="nobody")["code"] == "not-found"


@pytest.mark.parametrize(
    ("text", "sketch"),
    [
        ("?", {}),
        (
            "coin\n  no: ?\n  yes: rest",
            {"card": "coin", "numbers": [], "no": {}, "yes": {"card": "rest", "numbers": []}},
        ),
        ("set\n  then:", {"card": "set", "numbers": [], "then": {}}),
        ('{"card": "rest"}', {"card": "rest"}),
    ],
)
def test_the_editor_reads_back_the_gaps_that_it_writes(text, sketch):
    assert api().post("/api/v1/editor/read/", {"text": text}).json() == {"sketch": sketch}


@pytest.mark.parametrize("text", ["?\n  yes: rest", "coin\n  yes: atack\n  no: ?", "set 1\n  then: edge 1 3"])
def test_a_text_with_gaps_has_its_mistake_named_by_line(text):
    assert api().post("/api/v1/editor/read/", {"text": text}).json()["detail"].startswith("Line 2")


def test_a_whole_percentage_is_0_only_for_never_and_100_only_for_always():
    assert [in_a_hundred(chance) for chance in (0, 0.0001, 0.346, 0.9999, 1 - 1e-12)] == [0, 1, 35, 99, 100]
