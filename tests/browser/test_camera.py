"""The live view, with Chromium's made-up camera showing a sample photo."""

from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.test_upload import shown_program
from tests.fixtures.browser import DESKTOP, HOST, SMALLEST_PHONE, chromium, sign_up
from tests.fixtures.photos import SAMPLE

pytestmark = pytest.mark.slow

WATCH_THE_CAMERA = """
window.tracks = [];
const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wish) => {
  await window.permission?.();
  const stream = await ask(wish);
  tracks.push(...stream.getTracks());
  return stream;
};
"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    film = tmp_path_factory.mktemp("camera") / "table.mjpeg"
    photo = Image.open(SAMPLE.path)
    photo.crop((0, 0, photo.width // 2 * 2, photo.height // 2 * 2)).save(film, "JPEG", quality=90)
    fakes = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    with chromium(*fakes, f"--use-file-for-fake-video-capture={film}") as browser:
        yield browser


def new_bot_page(page, host):
    page.add_init_script(path=Path(__file__).with_name("in_view.js"))
    page.goto("/")
    origin = page.url.replace(HOST, host)
    sign_up(page, path=f"{origin}account/register/")
    page.goto(f"{origin}bots/new/")


def is_in_view(part):
    return not part.evaluate("(part) => probe.hidden(part)")


def test_on_plain_http_the_picture_and_the_camera_app_are_in_view_and_there_is_no_live_view(open_page):
    page = open_page(SMALLEST_PHONE)
    new_bot_page(page, HOST)
    assert is_in_view(page.get_by_role("img", name="A phone is held flat"))
    assert is_in_view(page.get_by_text("Take a photo", exact=True))
    expect(page.get_by_role("button", name="Live camera")).to_be_hidden()


@pytest.mark.parametrize("device", [SMALLEST_PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_live_view_takes_the_photo_and_always_lets_go_of_the_camera(open_page, device):
    page = open_page(device)
    new_bot_page(page, "127.0.0.1")
    page.evaluate(f"() => {{ {WATCH_THE_CAMERA} }}")

    def press(name):
        page.get_by_role("button", name=name).click()

    def expect_tracks(*states):
        assert page.evaluate("tracks.map((track) => track.readyState)") == list(states)

    def look():
        press("Live camera")
        expect(page.locator("video")).to_have_js_property("readyState", 4)

    page.evaluate("() => { permission = () => Promise.reject(new DOMException('', 'NotAllowedError')) }")
    press("Live camera")
    expect(page.get_by_role("alert")).to_contain_text("Allow it")

    page.evaluate("() => { permission = () => new Promise((resolve) => (window.allow = resolve)) }")
    press("Live camera")
    press("Cancel")
    page.evaluate(
        "async () => { allow(); permission = null; while (!tracks.length) await new Promise(requestAnimationFrame) }"
    )
    expect_tracks("ended")

    look()
    expect_tracks("ended", "live")
    press("Cancel")
    look()
    assert is_in_view(page.locator("video"))
    assert is_in_view(page.get_by_role("button", name="Take the photo"))
    press("Take the photo")
    expect(page.get_by_alt_text("The photo that you chose")).to_be_visible()
    expect_tracks("ended", "ended", "ended")
    assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]
    press("Read my cards")
    assert shown_program(page) == SAMPLE.program
