"""A lesson in German, on a site installed from a wheel: 28 children, six shared tablets, and a projector."""

import html
import re
from urllib.parse import urlsplit

import cv2
import numpy as np
import pypdfium2
import pytest
from playwright.sync_api import expect

from robots import languages
from tests.fixtures.browser import DESKTOP, PHONE, sign_up
from tests.fixtures.installed import install
from tests.fixtures.live import CHEAP_PASSWORDS, running_site
from tests.fixtures.photos import bare_table, jpeg
from vision.samples import SAMPLES

pytestmark = pytest.mark.slow

TABLET = {"viewport": {"width": 800, "height": 1100}, "has_touch": True, "is_mobile": True}
PASTED = [
    "=1+1",
    "<b>",
    "Zoë",
    "Sam",
    "Sam",
    "Ярослава",
    "مريم",
    "W" * 60,
    *(f"Robo {c}" for c in "ABCDEFGHIJKLMNOPQRST"),
]
NAMES = [*PASTED[:4], "Sam 2", *PASTED[5:]]
PROGRAMS = [sample.program for sample in SAMPLES.values()]
SPREADSHEET = "No.\tClass\tNickname\n" + "".join(f"{n}\t5B\t{name}\n" for n, name in enumerate(PASTED, 1)) + "\t\t\n"
GERMAN = languages.language("de")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    command = install(tmp_path_factory.mktemp("environment"), source="wheel")
    with running_site(tmp_path_factory.mktemp("site"), command=command, env=CHEAP_PASSWORDS) as site:
        yield site
        assert "Traceback" not in site.log(), site.log()


def de(english, **facts):
    """As a page shows it."""
    return html.unescape(re.sub("<.*?>", "", GERMAN.gettext(english))) % facts


def open_the_class(teacher):
    sign_up(teacher, path="/account/register/?language=en")
    teacher.goto("/leagues/new/")
    teacher.get_by_label(de("League name")).fill("Class <i>5B")
    teacher.get_by_role("button", name=de("Start the league")).click()
    teacher.get_by_role("link", name=de("Set up the class")).click()


def make_the_class(teacher):
    open_the_class(teacher)
    teacher.get_by_label(de("Nicknames of pupils or teams")).fill(SPREADSHEET)
    teacher.get_by_role("button", name=de("Check the names")).click()
    expect(
        teacher.get_by_role(
            "heading", name=GERMAN.ngettext("Check this name", "Check these %(count)s names", 28) % {"count": 28}
        )
    ).to_be_visible()
    expect(teacher.get_by_text(de("“%(name)s” is in the list more than once.", name="Sam"))).to_be_visible()
    teacher.get_by_role("button", name=de("Make the accounts")).click()
    expect(teacher.locator(".slip h3")).to_have_text(NAMES)
    return teacher.locator(".slip-code").all_inner_texts()


def print_the_slips(teacher, codes, paper):
    """The first sheet's links, as a camera reads them from the paper."""
    sheets = pypdfium2.PdfDocument(teacher.pdf(format=paper))
    texts = [sheet.get_textpage().get_text_range() for sheet in sheets]
    assert [[code for code in codes if code in text] for text in texts] == [codes[:10], codes[10:20], codes[20:]]
    assert "Keep this slip" not in texts[0]
    assert "".join(de("Keep this slip to yourself.").split()) in "".join(texts[0].split())
    assert all(name in texts[0] for name in ("=1+1", "<b>", "Zoë", "Ярослава", "Class <i>5B"))
    return [link_beside(code, sheets[0]) for code in codes[:10]]


def link_beside(code, sheet):
    """Hold a camera over one slip, and move it nearer until the QR code is read."""
    text = sheet.get_textpage()
    x, y, _right, _top = text.get_charbox(text.search(code).get_next()[0])
    margins = (x - 100, y - 40, sheet.get_width() - x, sheet.get_height() - y - 75)
    for scale in (3, 4, 5, 6):
        picture = np.array(sheet.render(scale=scale, crop=margins).to_pil().convert("L"))
        for detector in cv2.QRCodeDetectorAruco(), cv2.QRCodeDetector():
            if link := detector.detectAndDecode(picture)[0]:
                return link
    pytest.fail(f"no QR code can be read beside {code}")


def scan(tablet, link, name):
    tablet.goto(link, wait_until="commit")
    expect(tablet.locator(".me bdi")).to_have_text(name)
    expect(tablet.locator("html")).to_have_attribute("lang", "de")
    history = tablet.context.new_cdp_session(tablet).send("Page.getNavigationHistory")
    assert not any(urlsplit(link).fragment in entry["url"] for entry in history["entries"])


def send_photo(tablet, data):
    photo = {"name": "IMG_1.jpg", "mimeType": "image/jpeg", "buffer": data}
    tablet.get_by_label(de("Take a photo")).set_input_files(photo)
    tablet.get_by_role("button", name=de("Read my cards")).click()


def enter_the_bot(tablet):
    tablet.get_by_role("button", name=de("Enter <bdi>%(name)s</bdi>", name="Class <i>5B")).click()
    expect(
        tablet.get_by_text(re.compile(re.escape(de("%(bot)s is in!", bot="\0")).replace("\0", ".+")))
    ).to_be_visible()


def enter_through_the_api(site, code, program):
    pupil = site.visitor()
    admitted = pupil.call("POST", "/tokens/slip/", {"code": code})
    pupil.headers["Authorization"] = f"Token {admitted['token']}"
    pupil.enter(pupil.add_bot("Bolt", program=program.to_json()), admitted["slug"])


def test_a_teacher_gets_from_pasting_names_to_the_final(site, open_page):
    # The tablets are set to English, so whatever is German on them comes from the class.
    teacher, tablets = open_page(DESKTOP, locale="de-AT"), [open_page(TABLET, locale="en-US") for _tablet in range(6)]
    codes = make_the_class(teacher)
    links = print_the_slips(teacher, codes, "A4")
    assert print_the_slips(teacher, codes, "Letter") == links
    teacher.get_by_role("link", name=de("Go to the status board")).click()
    expect(teacher.locator(".pupil.stage-absent")).to_have_count(28)
    board, requested = teacher.url, []

    # The first six scan their slips. One photographs the bare table, and the teacher sees why it failed.
    photos = [sample.path.read_bytes() for sample in SAMPLES.values()]
    for tablet, link, name in zip(tablets, links, NAMES, strict=False):
        tablet.on("request", lambda request: requested.append(request.url))
        scan(tablet, link, name)
    assert not tablets[0].evaluate("isSecureContext")
    assert not any(urlsplit(link).fragment in url.partition("#")[0] for link in links for url in requested)
    send_photo(tablets[1], jpeg(bare_table()))
    problem = tablets[1].locator(".problems li").first.inner_text()
    expect(teacher.locator(".problems-panel")).to_contain_text(problem)
    teacher.locator(".problems-panel").get_by_role("link", name="<b>").click()
    teacher.wait_for_load_state()
    expect(teacher.locator(".pupil-photo")).not_to_have_js_property("naturalWidth", 0)
    teacher.get_by_role("link", name=de("Status board")).click()
    tablets[1].get_by_role("link", name=de("Take a new photo")).click()
    for number, tablet in enumerate(tablets):
        send_photo(tablet, photos[number % len(photos)])
    for tablet in tablets:
        enter_the_bot(tablet)
    expect(teacher.locator(".pupil.stage-entered")).to_have_count(6)

    # The tablets go round. One child scans over the last, one scans on the sign-in page, and two type.
    for number in range(6, 10):
        tablet = tablets[number % 6]
        if number != 6:
            tablet.get_by_role("button", name=de("Switch")).click()
            expect(tablet.get_by_role("heading", name=de("Whose turn is it?"))).to_be_visible()
        if number <= 7:
            scan(tablet, links[number], NAMES[number])
        else:
            tablet.get_by_label(de("The code on your slip")).fill(codes[number].lower())
            tablet.get_by_role("button", name=de("Let me in")).click()
            expect(tablet.locator(".me bdi")).to_have_text(NAMES[number])
        tablet.get_by_text(de("Type the program")).click()
        tablet.locator("textarea").fill(PROGRAMS[number % 4].to_text())
        tablet.get_by_role("button", name=de("Save the program")).click()
        enter_the_bot(tablet)
    for number in range(10, 28):  # The browser has nothing new to show for the rest.
        enter_through_the_api(site, codes[number], PROGRAMS[number % 4])
    expect(teacher.locator(".pupil", has_text=de("rank&nbsp;%(rank)s", rank="").strip())).to_have_count(28)
    expect(teacher.locator(".pupil bdi")).to_have_text(NAMES)

    teacher.get_by_role("link", name=de("New tournament")).click()
    teacher.get_by_role("button", name=de("Run now")).click()
    expect(teacher.get_by_text(de("The results are in, and they are a secret"))).to_be_visible()
    teacher.get_by_role("link", name=de("Reveal round by round")).click()
    while teacher.locator("#cup").get_attribute("data-scene") != "game":
        teacher.goto(teacher.locator("#next").evaluate("link => link.href"))
    expect(teacher.locator("robot-replay")).to_be_visible()
    expect(teacher.locator("robot-replay [data-turn]")).not_to_have_text("0")
    teacher.get_by_role("link", name=de("Skip to the result")).click()
    teacher.get_by_role("link", name=de("To the podium")).click()
    expect(teacher.locator(".cup-podium .rank-1")).to_be_visible()
    assert any(name in teacher.locator(".cup-podium .rank-1").inner_text() for name in NAMES)

    teacher.set_viewport_size({"width": 360, "height": 740})
    for end in ("add/", "slips/", "delete/", ""):
        teacher.goto(board + end)
        assert teacher.evaluate("document.documentElement.scrollWidth") <= 360, end
    teacher.on("dialog", lambda dialog: dialog.accept())
    teacher.get_by_role("button", name=de("Sign everyone out")).click()
    expect(teacher.get_by_text(de("Every pupil is signed out. Their slips still work."))).to_be_visible()
    for tablet in tablets:
        tablet.goto("/")
        expect(tablet.get_by_role("link", name=de("I have a login slip"))).to_be_visible()


def test_a_teacher_mends_a_registers_encoding_and_column_on_a_phone(open_page):
    teacher = open_page(PHONE, locale="de-DE")
    open_the_class(teacher)
    register = "Nombre;Mote\nIñigo;Rayo\nAda;Chispa\nben@school.example;Tuerca".encode("cp1252")
    teacher.get_by_label(de("Or choose a CSV or text file")).set_input_files(
        {"name": "5b.csv", "mimeType": "text/csv", "buffer": register}
    )
    teacher.get_by_role("button", name=de("Check the names")).click()
    for label, choice, name in [
        (
            "This file doesn’t say how its letters are stored, so we guessed. Which spelling is right?",
            "cp1250",
            "Ińigo",
        ),
        ("Which column has the names? The rest is not kept.", "2", "Rayo"),
        ("Which spelling is right?", "cp1252", "Iñigo"),
    ]:
        teacher.get_by_label(de(label)).select_option(choice)
        expect(teacher.get_by_label(de("Name %(number)s", number=2))).to_have_value(name)
        teacher.wait_for_load_state()
    teacher.get_by_label(de("Name %(number)s", number=4)).fill("Ben")
    teacher.get_by_role("button", name=de("Make the accounts")).click()
    expect(teacher.locator(".slip h3")).to_have_text(["Iñigo", "Ada", "Ben"])
