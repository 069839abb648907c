"""The projector with 32 long names, measured at the sizes that classrooms have, and a pupil's page that follows it."""

from itertools import product
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.fixtures.browser import SMALLEST_PHONE, sign_in
from tests.leagues.tournaments.live import ended, hold

pytestmark = pytest.mark.slow

PROBE = Path(__file__).with_name("projector.js")
SCREENS = [{"width": width, "height": height} for width, height in ((1024, 768), (1280, 720), (1920, 1080))]
SMALLEST_PX = {"bot": 16, "player": 13}  # On a screen taller than 768 px, in proportion.
PLAYER = "Maximiliana Okonkwo"
NAMES = [
    f"{first} {second}"
    for first, second in product(
        ("Supersonic", "Unstoppable", "Magnificent", "Mega Mighty"),
        (
            "Thunderbolt",
            "Wall Whacker",
            "Doom Machine",
            "Marshmallow",
            "Moon Muncher",
            "Hedgehog 3000",
            "Waffle Wizard",
            "Dragonmaster",
        ),
    )
]
STEPS = ("forward", "step-back", "step-left", "step-right")  # Into a wall, so games are short.
PROGRAMS = [
    f"coin\n yes: {step}\n no: {other}"
    for step, other in product(STEPS, (*STEPS, "attack", "rest", "turn-left", "turn-right"))
]


def measured(page, what):
    """The faults at each size, and how many names are on the screen."""
    faults = []
    for screen in SCREENS:
        page.set_viewport_size(screen)
        found = page.evaluate("(smallest) => projectorFaults(smallest)", SMALLEST_PX)
        faults += [f"{what} at {screen['width']}: {fault}" for fault in found["faults"][:3]]
    assert not faults, "\n".join(faults)
    return found["names"]


def league_with(teacher, versions, scoring):
    settings = {"name": "Year 5 Robot Club at Saint Bartholomew’s", "scoring": scoring, "entries_per_player": 32}
    slug = teacher.call("POST", "leagues/", settings)["slug"]
    [member] = teacher.call("GET", f"leagues/{slug}/members/")["results"]
    teacher.call("PATCH", f"leagues/{slug}/members/{member['id']}/", {"name": PLAYER})
    for version in versions:
        teacher.enter(version, slug)
    return slug


def test_32_long_names_are_large_whole_uncovered_and_on_the_screen_and_a_pupil_follows(site, open_page):
    teacher, page = site.register(), open_page({}, reduced_motion="reduce")
    versions = [teacher.add_bot(name, program=program) for name, program in zip(NAMES, PROGRAMS, strict=True)]
    club, summit = (league_with(teacher, versions, scoring) for scoring in ("everyone", "summit"))
    page.add_init_script(path=PROBE)
    sign_in(page, teacher.name)
    for slug in club, summit:
        teacher.settled_standings(slug)
        page.goto(f"/leagues/{slug}/projector/")
        assert measured(page, "the ladder") == 2 * 32

    # Draws, results, tables, the bracket with its byes and badges, the final's games, and the podium.
    plans = [
        ("knockout", {"top": 31}, {2: 31, 4: 16, 6: 12, 7: 6, 9: 2, 99: 4}),
        ("swiss", {"swiss_rounds": 2}, {2: 32, 3: 12}),
        ("round-robin", {"top": 6}, {2: 6}),
        ("melee", {}, {2: 32, 4: 6, 10: 6}),
    ]
    cups = [(hold(teacher, club, format, games=2, **plan), format, steps) for format, plan, steps in plans]
    for path, format, steps in cups:
        ended(teacher, path)
        for step, bots in steps.items():
            page.goto(f"/{path}projector/?step={step}")
            assert measured(page, f"{format}, step {step}") == 2 * bots, (format, step)

    [slip] = teacher.call("POST", f"leagues/{summit}/pupils/", {"names": ["Pia"]})["slips"]
    page.goto(f"/leagues/{summit}/projector/")
    assert measured(page, "a class's ladder") == 2 * 10
    path, phone = hold(teacher, summit, "knockout", games=2, top=4, secret=True), open_page(SMALLEST_PHONE)
    ended(teacher, path)
    phone.goto("/slip/")
    phone.get_by_label("The code on your slip").fill(slip["code"])
    phone.get_by_role("button", name="Let me in").click()
    expect(phone.locator(".me bdi")).to_have_text("Pia")
    phone.goto(f"/{path}")
    expect(phone.get_by_text("This page will follow it.")).to_be_visible()
    page.goto(f"/{path}projector/")
    page.keyboard.press("PageDown")
    expect(phone.get_by_text("Semi-finals · results")).to_be_visible()
    expect(phone.locator(".side .wins")).to_have_count(4)
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    page.goto(f"/{path}projector/?step=99")
    page.get_by_role("button", name="Back to the ladder").click()
    expect(page.get_by_role("heading", name="At the top")).to_be_visible()
    expect(phone.locator(".cup-podium")).to_be_visible()
    phone.context.clear_cookies()
    sign_in(phone, teacher.name)
    phone.goto(f"/{cups[0][0]}")
    lines = phone.locator(".cup-podium b bdi").evaluate_all("(names) => names.map((n) => n.getClientRects().length)")
    assert [count <= 2 for count in lines] == [True] * 4


def test_full_screen_works_by_the_names_that_old_ipads_know_and_is_not_offered_on_an_iphone(open_page):
    page = open_page({})
    page.add_init_script("""delete Element.prototype.requestFullscreen;
        for (const name of ["exitFullscreen", "fullscreenEnabled", "fullscreenElement"])
          delete Document.prototype[name];""")
    page.goto("/leagues/open/projector/")
    button = page.get_by_role("button", name="Full screen", include_hidden=True)
    for filling in (1, 0):
        button.click()
        expect(page.locator(":fullscreen")).to_have_count(filling)

    page.add_init_script("delete Document.prototype.webkitFullscreenEnabled")
    page.reload()
    expect(button).to_be_hidden()
