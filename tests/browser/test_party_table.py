"""The party game with no account: at once, on the players' own phones, with no network, and to learn the time."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.party import button, look, offs, on_server, set_up, skip_pauses
from tests.fixtures.browser import PHONE, SMALLEST_PHONE, sign_up
from tests.fixtures.cast import PASSWORD

pytestmark = pytest.mark.slow


def test_a_visitor_scores_a_round_in_five_taps_and_keeps_the_game_by_joining(open_page):
    page = open_page(SMALLEST_PHONE)
    page.add_init_script("addEventListener('touchend', () => (sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1))")
    page.goto("/")
    page.get_by_role("link", name="Party", exact=True).tap()
    page.get_by_label("New player").tap()
    page.keyboard.type("Ann\nBen")
    question = page.get_by_role("group", name="Do you have the box?").bounding_box()
    assert button(page, "Start").bounding_box()["y"] >= question["y"] + question["height"]
    button(page, "Start").tap()
    button(page, "Exact").tap()
    assert offs(page) == [0]
    assert 0 < int(page.evaluate("sessionStorage.taps")) <= 5

    game = page.url
    page.route("**/api/**", lambda route: route.abort())
    button(page, "1 off").tap()
    page.get_by_role("link", name="Join to keep them").tap()
    page.unroute("**/api/**")
    page.get_by_label("Player name").fill(f"joiner-{game[-9:-1]}")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password", exact=True).press("Enter")
    page.wait_for_url(game)
    assert offs(page) == [0, 1]
    page.locator(".home").tap()
    page.get_by_role("link", name="History").tap()
    expect(page.locator("main")).to_contain_text("Round 3 of 11")


def hurry(*phones):
    """They ask the site now, and not at their next poll."""
    for phone in phones:
        phone.evaluate("dispatchEvent(new Event('online'))")


def test_four_phones_play_versus_and_none_is_sent_a_secret_early(open_page):
    names = ["Ann", "Ben", "Cléo", "Dov"]
    phones = {name: open_page(SMALLEST_PHONE, reduced_motion="reduce") for name in names}
    heard = {name: [] for name in names}
    for name, phone in phones.items():
        skip_pauses(phone)
        phone.expose_function("hear", heard[name].append)
        phone.add_init_script("""const { send } = XMLHttpRequest.prototype;
            XMLHttpRequest.prototype.send = function (body) {
              this.addEventListener("load", () => hear(this.responseText));
              send.call(this, body);
            };""")
    table = phones["Ann"]
    set_up(table, names, "Versus", "No box")
    for name in ("Beep!", "Own phones"):
        expect(button(table, name)).to_be_in_viewport(ratio=1)
    button(table, "Own phones").tap()
    for name in names[1:]:
        phones[name].goto(table.locator("#own-phones a.address").get_attribute("href"))
        phones[name].get_by_role("button", name=name).tap()
    expect(button(table, "Bring back")).to_have_count(3)

    expected, own_picks, own_targets = dict.fromkeys(names, 0), {}, {name: [] for name in names}
    for number, robot in enumerate(names * 3, 1):
        target = look(phones[robot])
        own_targets[robot].append(target.replace(" ", "-"))
        assert sum(button(phone, "Hold to look").count() for phone in phones.values()) == 1
        button(phones[robot], "We said the beeps").tap()
        expect(phones[robot].locator("#guessed")).to_be_visible()
        track = phones[robot].locator(".stop").evaluate_all("(stops) => stops.map((stop) => stop.dataset.key)")
        at = track.index(own_targets[robot][-1])
        for off, name in enumerate(name for name in names if name != robot):
            own_picks[name, number] = track[at + off if at < 6 else at - off]
            expected[name] += 2 - off
            hurry(phones[name])
            phones[name].locator(f'button.stop[data-key="{own_picks[name, number]}"]').tap()
            button(phones[name], "Lock it in").tap()
        expected[robot] += 1
        for phone in phones.values():
            hurry(phone)
            expect(phone.locator(".truth")).to_have_text(f"It was the {target}!")
            button(phone, "Next round" if number < 12 else "See the result").tap()
    for phone in phones.values():
        expect(phone.get_by_role("heading", name="Ann wins!")).to_be_visible()
    assert on_server(table)["scores"] == expected

    things = "|".join({*own_picks.values(), *(target for each in own_targets.values() for target in each)})
    for name, answers in heard.items():
        answers = [json.loads(answer) for answer in answers]
        assert [answer["target"] for answer in answers if "target" in answer] == own_targets[name]
        for game in (answer for answer in answers if "rounds" in answer):
            assert all(played["number"] < (game["round"] or 13) for played in game.pop("rounds"))
            assert game.pop("pick", None) in (None, own_picks.get((name, game["round"])))
            assert not re.search(f'"({things})"', json.dumps(game))

    button(table, "Same again").tap()
    expect(phones["Dov"].locator("#banner")).to_contain_text("Round 1 of 12")


def test_the_pad_opens_with_no_network_and_holds_nothing_of_the_last_player(browser, site):
    # Browsers trust this address as they do HTTPS.
    context = browser.new_context(base_url=site.url, **PHONE)
    context.add_init_script("""navigator.wakeLock.request = async (kind) => {
      window.awake = kind;
      return new EventTarget();
    }""")
    page, is_down = context.new_page(), False
    account = sign_up(page)
    set_up(page, ["Annika", "Benedict"])
    assert page.evaluate("awake") == "screen"
    assert context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    page.wait_for_function("() => navigator.serviceWorker.ready.then(() => true)")
    context.route("**", lambda route: route.abort() if is_down else route.continue_())
    game = on_server(page)
    exact = "async (url) => (await import('/static/site/network.js')).call('PUT', url, { off: 0 })"
    for number in range(1, 11):
        page.evaluate(exact, f"/api/v1/party/games/{game['id']}/rounds/{number}/")
    hurry(page)
    expect(page.locator("#banner")).to_contain_text("Round 11 of 11")

    is_down = True
    context.set_offline(True)
    page.goto("/")
    expect(page.locator("#banner")).to_contain_text("Annika is the robot")
    page.wait_for_function("() => document.querySelector('.pilot use').getBBox().width > 0")
    for name in ("Miss", "Same again", "1 off"):
        button(page, name).tap()
    expect(page.locator("#saved")).to_contain_text("Offline")
    is_down = False
    context.set_offline(False)
    expect(page.locator("#saved")).to_have_text("Saved")
    button(page, "Exact").tap()
    expect(page.locator("#banner")).to_contain_text("Round 3 of 11")
    expect(page.locator("#saved")).to_have_text("Saved")
    games = page.evaluate("fetch('/api/v1/party/games/').then((answer) => answer.json())")["results"]
    assert [(each["chips"], each["round"]) for each in games] == [(5, 3), (30, None)]

    page.goto("/rules/")
    button(page, "Log out").tap()
    page.get_by_role("link", name="Log in").first.wait_for()
    page.wait_for_load_state()
    kept = page.evaluate("""async () => {
      const cache = await caches.open((await caches.keys())[0]);
      return JSON.stringify([localStorage, await Promise.all((await cache.matchAll()).map((answer) => answer.text()))]);
    }""")
    assert "Same again" in kept
    assert not re.search(f"Annika|{account}|{game['id']}", kept)
    is_down = True
    context.set_offline(True)
    page.goto(f"/party/games/{game['id']}/")
    expect(page.get_by_role("heading", name="This page needs the network")).to_be_visible()
    context.close()


BEEPS = """window.beeps = [];
OscillatorNode.prototype.start = () => beeps.push(performance.now());
OscillatorNode.prototype.stop = () => {};"""


def test_a_warm_up_is_replayed_at_its_length_and_the_phone_then_travels_at_that_pace(open_page):
    page = open_page(SMALLEST_PHONE)
    page.clock.install()
    page.add_init_script(BEEPS)
    set_up(page, ["Ann", "Ben"], "No box")
    page.get_by_role("link", name="Warm up").tap()
    expect(page.locator("#cue")).to_contain_text("Ann, show this speed!")
    button(page, "Beep!").tap()
    page.clock.fast_forward(7000)
    with page.expect_request("**/warm-up/") as sent:
        button(page, "Beep!").tap()
    trip = sent.value.post_data_json
    assert (trip["speed"], trip["seconds"] >= 7) == ("slow", True)
    lasts = "document.querySelector('.traveller').getAnimations()[0].effect.getTiming().duration"
    assert page.evaluate(lasts) == pytest.approx(1000 * trip["seconds"])
    for name in ("Skip", "Next", "Skip this player", "Skip this player"):
        button(page, name).tap()
    expect(page.locator(".times")).to_contain_text(f"{trip['seconds']:.1f} s")

    page.goto("/party/practice/")
    expect(page.locator(".tile")).to_have_text(["Tick", "Ann"])
    for name in ("Ann", "Start"):
        button(page, name).tap()
    expect(page.locator(".speed")).to_have_text("slow")
    button(page, "Go, robot!").tap()
    page.clock.run_for(60_000)
    first, second = page.evaluate("beeps")
    page.locator("button.stop").first.tap()
    page.evaluate("document.querySelector('.traveller').getAnimations()[0].finish()")
    target = page.locator(".stop.lit").get_attribute("data-key")
    fronts = json.loads(page.locator("#party-data").text_content())["boards"]["fronts"]
    shown = int(page.locator(".track > .art use").get_attribute("href").rpartition("-")[2])

    def distance(board, thing):
        return next(stop["distance"] for stop in fronts[board]["stops"] if stop["object"] == thing)

    pace = trip["seconds"] / distance(trip["board"], trip["target"])
    assert (second - first) / 1000 == pytest.approx(pace * distance(shown, target), abs=0.1)
    button(page, "Next round").tap()
    expect(page.locator("#banner")).to_contain_text("Round 2 of 11")
