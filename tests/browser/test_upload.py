from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from robots.engine import HOUSE_BOTS, Program
from tests import needs
from tests.fixtures.browser import DESKTOP, PHONE, sign_up
from tests.fixtures.cast import PASSWORD
from tests.fixtures.photos import SAMPLE, jpeg, real_photos

pytestmark = pytest.mark.slow


def upload(page, file, *, button="Choose a file"):
    with page.expect_file_chooser() as chooser:
        page.get_by_text(button, exact=True).click()
    chooser.value.set_files(file)
    page.get_by_role("button", name="Read my cards").click()


def shown_program(page):
    expect(page.get_by_role("heading", name="The program")).to_be_visible()
    program = Program.from_text(page.locator("pre").first.text_content())
    expect(page.locator(".tree").first.locator("[data-card]")).to_have_count(program.size)
    return program


def test_a_newcomer_on_a_phone_gets_from_the_home_page_to_the_ladder(open_page):
    page = open_page(PHONE)
    page.goto("/")
    assert not page.evaluate("isSecureContext")
    page.get_by_role("link", name="Make a bot").click()
    page.get_by_label("Player name").fill("Newcomer")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Make my account").click()
    page.get_by_label("Name your bot").fill("First Try")
    upload(page, SAMPLE.path, button="Take a photo")
    assert shown_program(page) == SAMPLE.program
    page.get_by_role("button", name="Enter").first.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("The Summit")
    expect(page.get_by_role("row").filter(has_text="First Try").first).to_contain_text("%")
    page.go_back()
    page.get_by_role("button", name="Enter Open League").click()
    for name in ["First Try", *HOUSE_BOTS]:
        expect(page.get_by_role("row").filter(has_text=name).first).to_contain_text("%")


def test_the_real_photos_are_read_and_another_deck_is_rejected(open_page):
    page = open_page(DESKTOP)
    sign_up(page)
    for path, program in real_photos():
        page.goto("/bots/new/")
        upload(page, path)
        assert shown_program(page).to_json() == program
    page.get_by_role("link", name="New version").click()
    upload(page, needs.shared("photos/other-deck.jpg"))
    expect(page.locator(".problems")).to_contain_text("card")
    expect(page.get_by_text("Version 1 still works")).to_be_visible()


@pytest.mark.parametrize(
    "event",
    [
        "new DragEvent('drop', {dataTransfer: files, bubbles: true})",
        "new ClipboardEvent('paste', {clipboardData: files, bubbles: true})",
    ],
    ids=["drop", "paste"],
)
def test_a_photo_can_be_dropped_or_pasted(open_page, event):
    page = open_page(DESKTOP)
    sign_up(page)
    page.goto("/bots/new/")
    page.evaluate(
        f"""async (url) => {{
            const files = new DataTransfer();
            files.items.add(new File([await (await fetch(url)).blob()], "table.jpg"));
            document.body.dispatchEvent({event});
        }}""",
        f"/samples/{SAMPLE.name}.jpg",
    )
    expect(page.get_by_alt_text("The photo that you chose")).to_be_visible()
    page.get_by_role("button", name="Read my cards").click()
    assert shown_program(page) == SAMPLE.program


def test_a_refused_or_lost_upload_says_why_and_can_be_sent_again(open_page):
    page = open_page(PHONE)
    sign_up(page)
    page.goto("/bots/new/")
    upload(page, {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": b""})
    expect(page.get_by_role("alert")).to_contain_text("empty")
    page.context.set_offline(True)
    upload(page, SAMPLE.path)
    expect(page.get_by_role("alert")).to_contain_text("did not get through")
    page.context.set_offline(False)
    page.get_by_role("button", name="Read my cards").click()
    assert shown_program(page) == SAMPLE.program


def test_a_double_tap_on_a_sample_sends_it_once(open_page):
    page, sent = open_page(PHONE), []
    sign_up(page)
    page.goto("/bots/new/")
    expect(page.get_by_role("button", name="Read my cards")).to_be_hidden()
    # "No content" leaves the page in place, as a slow answer does.
    page.route("**/bots/new/", lambda route: (sent.append(route.request.method), route.fulfill(status=204)))
    page.get_by_role("button", name=SAMPLE.title).dblclick(delay=100)
    page.wait_for_timeout(300)
    assert sent == ["POST"]


def test_the_api_page_lists_the_routes(open_page):
    page = open_page(DESKTOP)
    page.goto("/api/v1/docs/")
    expect(page.get_by_text("Delete your account")).to_be_visible()


def test_the_photo_and_the_button_that_sends_it_are_in_view_on_every_phone(open_page):
    page = open_page(PHONE)
    page.add_init_script(path=Path(__file__).with_name("in_view.js"))
    sign_up(page)
    for width, height in [(320, 568), (360, 640), (375, 667), (390, 844), (412, 915), (640, 360)]:
        page.set_viewport_size({"width": width, "height": height})
        page.goto("/bots/new/")
        for shape in [(300, 900), (900, 300)]:
            photo = {"name": "p" * 80, "mimeType": "image/jpeg", "buffer": jpeg(Image.new("RGB", shape))}
            page.get_by_label("Choose a file").set_input_files(photo)
            preview = page.get_by_alt_text("The photo that you chose")
            expect(preview).to_have_js_property("naturalWidth", shape[0])
            for part in (preview, page.get_by_role("button", name="Read my cards")):
                assert not part.evaluate("(part) => probe.hidden(part)"), (width, height, shape)
        page.get_by_label("Choose a file").set_input_files({**photo, "buffer": b""})
        page.get_by_role("button", name="Read my cards").click()
        assert not page.get_by_role("alert").evaluate("(part) => probe.hidden(part)"), (width, height)
