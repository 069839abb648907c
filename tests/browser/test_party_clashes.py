"""Two phones on one game, and one of them loses the network."""

import pytest
from playwright.sync_api import expect

from tests.browser.party import button, look, offs, on_server, set_up, skip_pauses
from tests.fixtures.browser import SMALLEST_PHONE, sign_up

pytestmark = pytest.mark.slow


def two_phones(open_page, *game):
    page = open_page(SMALLEST_PHONE, reduced_motion="reduce")
    skip_pauses(page)
    set_up(page, *game)
    other = open_page(storage_state=page.context.storage_state(), reduced_motion="reduce")
    skip_pauses(other)
    other.goto(page.url)
    return page, other


def cut(page):
    page.route("**/api/**", lambda route: route.abort())


def mend(page):
    page.unroute("**/api/**")
    page.evaluate("dispatchEvent(new Event('online'))")


def group(within, name):
    return within.get_by_role("group", name=name, exact=True)


def test_clashes_in_a_team_game_are_all_shown_with_both_scores(open_page):
    page, other = two_phones(open_page, ["Ann", "Ben"])
    cut(page)
    for label in ("Miss", "2 off", "1 off"):
        button(page, label).tap()
    page.reload()
    for _round in range(2):
        button(other, "Exact").tap()
    assert offs(other) == [0, 0]
    mend(page)
    first, second = page.locator(".refusal").nth(0), page.locator(".refusal").nth(1)
    expect(second).to_contain_text("Round 2 was changed on another phone")
    expect(page.locator("#saved")).to_have_text("Choose a score")
    page.reload()
    expect(group(first, "This phone")).to_contain_text("Miss")
    expect(group(first, "In the game now")).to_contain_text("Exact")
    button(second, "Use this").tap()
    button(first, "Keep this").tap()
    assert offs(page) == [0, 2, 1]

    # The other phone plays round 3 again, and it even ends the same way.
    cut(page)
    page.get_by_role("button", name="Undo round 3").tap()
    other.get_by_role("button", name="Undo round 3").tap()
    button(other, "1 off").tap()
    assert offs(other) == [0, 2, 1]
    mend(page)
    expect(group(first, "This phone")).to_contain_text("No score")
    button(first, "Keep this").tap()
    assert offs(page) == [0, 2, 1]

    other.on("dialog", lambda question: question.accept())
    other.get_by_text("More", exact=True).click()
    other.get_by_role("button", name="Delete").click()
    expect(page.locator("#saved")).to_have_text("Not saved")
    expect(page.locator("#controls")).to_have_text("This game is no longer here.")


def test_corrections_of_different_guessers_both_stand_and_an_undo_clears_half_a_round(open_page):
    page, other = two_phones(open_page, ["Ann", "Ben", "Cléo"], "Versus")
    for name in ("Ben", "Cléo"):
        button(group(page, name), "Miss").tap()
    on_server(page)
    cut(page)
    for phone, name, label in (page, "Ben", "Exact"), (other, "Cléo", "1 off"):
        button(phone, "Correct round 1").tap()
        button(group(phone, name), label).tap()
        button(phone, "Done").tap()
    on_server(other)
    mend(page)
    assert on_server(page)["rounds"][0]["guesses"] == {"Ben": 0, "Cléo": 1}

    button(group(page, "Ann"), "Exact").tap()
    page.get_by_role("button", name="Undo round 1").tap()
    for name in ("Ben", "Cléo", "Cléo"):
        button(group(page, name), "Miss").tap()
    expect(page.locator("#banner")).to_contain_text("Round 2")
    expect(page.locator(".off[aria-pressed=true]")).to_have_text(["Miss"])
    assert len(on_server(page)["rounds"]) == 1


def test_taps_from_the_first_release_an_earlier_day_or_a_wrong_clock_are_still_sent(open_page):
    page = open_page()
    sign_up(page)
    set_up(page, ["Ann", "Ben"])
    page.evaluate("""() => {
      const { account, url } = JSON.parse(document.getElementById("party-data").textContent);
      const [body, round] = [{ off: 1, only_if_new: true }, { speed: null, guesses: { team: { off: 1 } } }];
      const tap = { game: url, kind: "score", number: 1, body, round, id: "old" };
      const unsent = (id) => url.replace(/[^/]+.$/, `${id}/`);
      const again = (of, id, day) => ({ kind: "rematch", of, game: unsent(id), unsent: id, day, id: day });
      const taps = [again(url, "unsent-1", "2024-01-31"), again(unsent("unsent-1"), "unsent-2", "1970-01-01"), tap];
      localStorage.setItem(`party/${account}/taps`, JSON.stringify(taps));
    }""")
    page.reload()
    assert offs(page) == [1]
    games = page.evaluate("fetch('/api/v1/party/games/').then((answer) => answer.json())")["results"]
    assert [game["played_on"] == "2024-01-31" for game in games] == [False, False, True]


def test_a_late_guess_is_not_scored_against_a_new_target(open_page):
    page, other = two_phones(open_page, ["Ann", "Ben"], "No box")
    target = look(page)
    cut(page)
    for name in ("We said the beeps", target, "Go, robot!"):
        button(page, name).tap()
    with other.expect_response("**/replay/*"):
        button(other, "Replay this round").tap()
    mend(page)
    expect(page.locator(".refusal")).to_contain_text("Round 1 was started again with a new target")
    button(page, "OK").tap()
    game = on_server(page)
    assert (game["rounds"], game["turn"]["arrived"]) == ([], False)
