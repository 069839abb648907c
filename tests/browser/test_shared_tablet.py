"""One tablet, passed from hand to hand, on a network that drops answers."""

import pytest
from playwright.sync_api import expect

from tests.fixtures.browser import sign_in, sign_up
from tests.fixtures.cast import PASSWORD
from tests.fixtures.webkit import ENTER
from vision.samples import SAMPLES

pytestmark = pytest.mark.slow


def make_class(site, names):
    """The teacher, the class's address in the API, and its slips."""
    teacher = site.register()
    league = "leagues/" + teacher.call("POST", "leagues/", {"name": "5B"})["slug"]
    teacher.call("POST", f"{league}/pupils/", {"names": names})
    return teacher, league, teacher.call("GET", f"{league}/slips/")["results"]


def scan(webkit, slip):
    webkit.goto(slip["link"][slip["link"].index("/slip/") :])
    wait_for_header(webkit, slip["name"])


def wait_for_header(webkit, name):
    webkit.wait_until(f"document.querySelector('.me')?.innerText.includes({name!r})")


def go_back(webkit, *, to, without):
    webkit.back()
    webkit.wait_until(f"location.href.includes({to!r}) && !document.documentElement.hidden")
    assert without not in webkit.html()


def test_webkit_shows_nothing_of_the_last_person_on_back_or_in_another_tab(webkit, site):
    teacher, league, [ada, ben, cy] = make_class(site, ["Adalind", "Benedikt", "Cyprian"])
    webkit.goto("/account/login/?next=/account/")
    webkit.type("[name=username]", teacher.name)
    webkit.type("[name=password]", f"{PASSWORD}{ENTER}")
    wait_for_header(webkit, teacher.name)
    webkit.click(".who button")
    webkit.wait_for_text("Join")
    go_back(webkit, to="/login/?next=/account/", without=teacher.name)

    scan(webkit, ada)
    webkit.click(".me")
    webkit.wait_for_text("This is a class account")
    webkit.run("window.isSamePage = true")
    webkit.click(".brand")
    webkit.wait_until("location.pathname === '/'")
    webkit.back()
    webkit.wait_until("window.isSamePage && !document.documentElement.hidden")  # So this WebKit does keep pages.
    webkit.run("sessionStorage.setItem('left', 'behind')")
    webkit.click(".who button")
    webkit.wait_for_text("Whose turn is it?")
    go_back(webkit, to="/slip/?next=/account/", without="Adalind")
    assert webkit.run("return sessionStorage.getItem('left')") is None

    # The camera opens each scan in a new tab.
    first = webkit.new_tab()
    scan(webkit, ada)
    second = webkit.new_tab()
    scan(webkit, ben)
    webkit.go_to_tab(second)
    wait_for_header(webkit, "Benedikt")
    assert "Adalind" not in webkit.html()
    webkit.go_to_tab(first)
    webkit.type("#typed [name=code]", f"{cy['code']}{ENTER}")
    wait_for_header(webkit, "Cyprian")

    teacher.call("POST", f"{league}/pupils/sign-out/")
    webkit.run("document.dispatchEvent(new Event('visibilitychange'))")  # As when a tablet wakes.
    webkit.wait_for_text("Whose turn is it?")
    webkit.type("#typed [name=code]", f"BBB-BBB-BBB{ENTER}")
    webkit.wait_for_text("No slip has that code")
    webkit.run("location.hash = arguments[0]", ben["link"].partition("#")[2])
    wait_for_header(webkit, "Benedikt")


def test_back_does_not_fill_in_what_the_last_pupil_typed_and_a_scan_works_on_an_error_page(open_page, site):
    _teacher, _league, [ada, ben] = make_class(site, ["Ada", "Ben"])
    page = open_page()
    page.goto("/slip/")
    page.context.clear_cookies()
    page.get_by_label("The code on your slip").fill(ada["code"])
    page.get_by_role("button", name="Let me in").click()
    expect(page.get_by_role("heading", name="Oops!")).to_be_visible()
    page.evaluate("hash => location.hash = hash", ada["link"].partition("#")[2])
    page.get_by_text("Type the program").click()
    page.get_by_label("Your cards").fill("my secret cards")
    page.get_by_role("button", name="Switch").click()
    page.get_by_label("The code on your slip").fill(ben["code"])
    page.get_by_role("button", name="Let me in").click()
    expect(page.locator(".me bdi")).to_have_text("Ben")
    page.evaluate("history.go(-2)")
    page.wait_for_function("() => !document.querySelector('.notice.success') && document.readyState === 'complete'")
    expect(page.get_by_label("Your cards")).to_have_value("")


def test_a_lost_answer_makes_one_bot_and_an_ended_session_loses_neither_cards_nor_photo(open_page, site):
    page = open_page()
    name = sign_up(page)
    page.goto("/editor/")
    page.locator('[data-lay="attack"]').click()
    page.get_by_label("Your bot's name").fill("Once")

    # The site gets the request, as the page sent it, and the page hears nothing.
    def lose_the_answer(route):
        headers = route.request.all_headers() | {"origin": site.url, "host": site.url.removeprefix("http://")}
        assert route.fetch(url=f"{site.url}/editor/save/", headers=headers).ok
        route.abort()

    page.route("**/editor/save/", lose_the_answer, times=1)
    save = page.get_by_role("button", name="Save my bot")
    save.click()
    expect(page.locator("[data-save-fault]")).to_contain_text("can't reach the site")
    page.reload()
    page.context.clear_cookies(name="sessionid")
    with page.expect_navigation():
        save.click()
    sign_in(page, name, path=page.url)
    save.click()
    expect(page.get_by_text("Saved as version 1")).to_be_visible()

    page.goto("/bots/new/")
    page.get_by_label("Name your bot").fill("Snap")
    page.get_by_label("Choose a file").set_input_files(next(iter(SAMPLES.values())).path)
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Read my cards").click()
    expect(page.get_by_text("nothing will be lost")).to_be_visible()
    sign_in(page, name, path=page.url)
    expect(page.get_by_role("heading", name="New bot · Read my cards")).to_be_visible()
    page.get_by_role("button", name="Send it now").click()
    expect(page.get_by_role("heading", name="Snap")).to_be_visible()
    page.goto("/bots/")
    assert [page.locator("main").get_by_text(bot, exact=True).count() for bot in ("Once", "Snap")] == [1, 1]
