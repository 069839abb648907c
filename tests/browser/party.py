"""Short ways to play the party game in a browser."""

from playwright.sync_api import expect


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def skip_pauses(page):
    """The half second for which the pad is deaf after a tap would be most of a long game's time."""
    page.add_init_script("""const wait = setTimeout;
        window.setTimeout = (then, ms) => wait(then, ms === 500 && document.querySelector(".deaf") ? 0 : ms);""")


def set_up(page, names, *options):
    """As a visitor, unless the page is signed in."""
    page.goto("/party/")
    for name in names:
        page.get_by_label("New player").fill(name)
        button(page, "Add").tap()
    for option in options:
        page.get_by_label(option).check()
    button(page, "Start").tap()
    expect(page.locator("#banner")).to_contain_text(f"{names[0]} is the robot")


def on_server(page):
    expect(page.locator("#saved")).to_have_text("Saved")
    return page.evaluate("fetch(location.pathname.replace('/party', '/api/v1/party')).then((answer) => answer.json())")


def offs(page):
    return [played["off"] for played in on_server(page)["rounds"]]


def look(page):
    """Hold the button, and let go again."""
    button(page, "Hold to look").hover()
    page.mouse.down()
    target = page.locator(".secret").inner_text()
    assert not page.locator(".lit").count()
    page.mouse.up()
    expect(page.locator(".secret")).to_have_count(0)
    return target
