"""The main journeys in WebKit. It is a current one: `make lint` checks for what iOS 15's lacks."""

import pytest

from robots.engine import HOUSE_BOTS, Program, play
from tests.fixtures.photos import SAMPLE
from tests.fixtures.webkit import ENTER, running_webkit

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def ipad(site):
    """One browser for all the journeys, since its start costs more than any of them."""
    with running_webkit(site.url) as webkit:
        yield webkit


@pytest.fixture
def webkit(ipad):
    yield ipad
    ipad.command("DELETE", "cookie")


def test_a_pupil_signs_in_by_slip_and_their_photo_is_read_and_ranked(webkit, site):
    teacher = site.register()
    league = "leagues/" + teacher.call("POST", "leagues/", {"name": "5B"})["slug"]
    [slip] = teacher.call("POST", f"{league}/pupils/", {"names": ["Adalind Featherstonehaugh"]})["slips"]
    webkit.goto("/slip/#" + slip["link"].partition("#")[2])
    webkit.wait_until("document.querySelector('.me')?.innerText.includes('Adalind')")
    spilling = "[...document.querySelectorAll('.menu a')].filter((link) => link.scrollWidth > link.clientWidth)"
    assert webkit.run(f"return {spilling}.map((link) => link.innerText)") == []

    webkit.goto("/bots/new/")
    webkit.type("[type=file]:not([capture])", str(SAMPLE.path))
    webkit.wait_until("document.querySelector('[data-preview]:not([hidden])')?.naturalWidth")
    webkit.press("Read my cards")
    webkit.wait_for_text("The program")
    assert Program.from_text(webkit.text("pre")) == SAMPLE.program
    webkit.wait_until("document.querySelector('.reading-pair img').naturalWidth")

    name = webkit.text("h1")
    webkit.press("Enter")
    webkit.wait_until("location.pathname.startsWith('/leagues/')")
    webkit.wait_until(f"[...document.querySelectorAll('tr.mine')].some((row) => row.innerText.includes({name!r}))")


def test_a_mission_is_failed_and_then_solved(webkit):
    webkit.goto("/missions/crab-walk/")
    webkit.press("Run")
    webkit.wait_until("document.querySelector('.bubble.bad')")
    webkit.click(".spot")
    webkit.click("[data-lay=step-right]")
    webkit.press("Run")
    webkit.wait_for_text("Mission done!")
    assert webkit.run("return document.querySelectorAll('.board .flag.reached').length") == 1


def test_a_replay_plays_to_its_end_on_a_board_that_can_be_seen(webkit):
    game = play([HOUSE_BOTS["veteran"], HOUSE_BOTS["dodger"]], seed=3)
    webkit.goto("/simulator/?bot=veteran&bot=dodger&seed=3")
    webkit.wait_until("document.querySelector('[data-turn]').textContent > 0")
    webkit.click("[data-speed] [value='8']")
    webkit.wait_for_text(f"dodger wins in {len(game.turns)} turns!")

    # Each robot is drawn on the square where the engine left it.
    centre = (
        "(node) => { const box = node.getBoundingClientRect(); return [box.x + box.width / 2, box.y + box.height / 2] }"
    )
    for seat, move in enumerate(game.turns[-1]):
        webkit.wait_until(f"""(() => {{
          const [x, y] = ({centre})(document.querySelectorAll("[data-robot] [data-body]")[{seat}]);
          const board = document.querySelector(".board").getScreenCTM().inverse();
          const place = new DOMPoint(x, y).matrixTransform(board);
          return Math.floor(place.x / 100) === {move.x} && Math.floor(place.y / 100) === {move.y};
        }})()""")
    fills = "return [...document.querySelectorAll('.board .square')].map((square) => getComputedStyle(square).fill)"
    assert len(set(webkit.run(fills)) - {"rgb(0, 0, 0)"}) == 2


def test_a_party_game_is_scored_and_saved(webkit):
    webkit.goto("/party/")
    webkit.type("#new-name", f"Ann, Ben, Cy{ENTER}")
    webkit.press("Start")
    taps = ["Exact", "1 off", "Exact", "2 off", "Miss", "Exact", "Exact", "Exact", "1 off", "Exact", "Exact"]
    for number, label in enumerate(taps, 1):
        webkit.wait_for_text(f"Round {number} of 11")
        webkit.wait_until("!document.querySelector('.deaf')")
        webkit.press(label)
    webkit.wait_for_text("Really great!")
    webkit.wait_until("document.querySelector('#saved').textContent === 'Saved'")
    saved = webkit.run("return fetch('/api/v1' + location.pathname).then((answer) => answer.json())")
    assert [played["off"] for played in saved["rounds"]] == [0, 1, 0, 2, 3, 0, 0, 0, 1, 0, 0]
