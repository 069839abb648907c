"""axe-core, and the width of a small phone, on every page of the access table, with its 60-letter names.

Pages are opened in German, which has the longest words.
"""

from importlib.resources import files
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from tests.fixtures.browser import HOST, chromium, new_page
from tests.fixtures.cast import pages
from tests.safety.table import PAGES, rows
from tests.safety.world import build_world

SMALL_PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
AXE = files("axe_playwright_python").joinpath("axe.min.js").read_text(encoding="utf-8")
CHECK = """async (options) => {
  const { violations } = await axe.run(document, { resultTypes: ["violations"], ...options });
  return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id} at ${nodes.slice(0, 3).map(({ target }) => target).join(" | ")}`);
}"""
COLOURS_ONLY = {"runOnly": ["color-contrast", "link-in-text-block"]}  # Nothing else differs in the dark.
OVERFLOW = """() => {
  const { scrollWidth, clientWidth } = document.documentElement;
  const parts = [...document.querySelectorAll("body *")];
  const past = parts.filter((part) => part.getBoundingClientRect().right > clientWidth + 1);
  const culprit = past.find((part) => !part.closest(".scroll, .tree"))?.outerHTML.slice(0, 90);
  return scrollWidth > clientWidth ? [`scrolls sideways by ${scrollWidth - clientWidth} px: ${culprit}`] : [];
}"""

# A button's word is cut if it sticks out of the button, if something hides part of it, or if a line breaks it.
# A name may be any length, so it may be cut; and what scrolls is whole, once it is scrolled to. Tabs never scroll.
CUT_BUTTONS = r"""() => {
  const sticksOut = (word, box) => word.left < box.left - 1 || word.right > box.right + 1;
  const isHidden = (word, part) => {
    for (; part !== document.body; part = part.parentElement) {
      const { overflowX } = getComputedStyle(part);
      if (["auto", "scroll"].includes(overflowX) && !part.matches("nav")) return false;
      if (overflowX !== "visible" && sticksOut(word, part.getBoundingClientRect())) return true;
    }
    return sticksOut(word, { left: 0, right: document.documentElement.clientWidth });
  };
  const isUnseen = (part) => part && (part.offsetWidth === 1 || isUnseen(part.parentElement));
  const cut = new Set();
  for (const button of document.querySelectorAll("button, .button, summary, nav a")) {
    if (!button.checkVisibility()) continue;
    const texts = document.createTreeWalker(button, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
      if (text.data.includes("<xmp>") || text.parentElement.closest("svg") || isUnseen(text.parentElement)) continue;
      for (const { 0: word, index } of text.data.matchAll(/\p{L}{2,}/gu)) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const [box, ...rest] = [...range.getClientRects()].filter(({ width }) => width);
        if (box && (rest.length || sticksOut(box, button.getBoundingClientRect()) || isHidden(box, text.parentElement)))
          cut.add(`cuts "${word}" in a button`);
      }
    }
  }
  return [...cut];
}"""

pytestmark = pytest.mark.slow


def faults_on(page):
    page.evaluate(AXE)
    page.emulate_media(color_scheme="light")
    found = page.evaluate(OVERFLOW) + page.evaluate(CUT_BUTTONS) + page.evaluate(CHECK, {})
    page.emulate_media(color_scheme="dark")
    return found + [f"in the dark, {fault}" for fault in page.evaluate(CHECK, COLOURS_ONLY)]


def whole_pages(world):
    """(role, address, name) for each page that is no file, fragment or redirect."""
    clients = {role: pages(user) for role, user in world.users.items()}
    visits = [("visitor", "/", "/"), ("pupil", "/", "/"), ("visitor", "/party/", "/party/")]
    visits += [("visitor", "/nothing-here/", "an error"), ("pupil", "/account/", "/account/")]
    for row in rows(PAGES, world.values):
        if row.method == "GET" and row.insider and "." not in urlsplit(row.url).path:
            response = clients[row.insider].get(row.url)
            if response.status_code == 200 and b"<main" in response.content:
                visits.append((row.insider, row.url, row.text.split()[2]))
    return visits, {role: client.cookies.get("sessionid") for role, client in clients.items()}


def test_no_page_has_a_serious_violation_scrolls_sideways_or_cuts_a_button(
    live_server, transactional_db, photo_store, settings
):
    settings.MAIL_ENABLED = True
    visits, sessions = whole_pages(build_world())
    assert len(visits) > 60
    site, script_faults, faults = SimpleNamespace(port=urlsplit(live_server.url).port), [], []
    with chromium() as browser:
        page = new_page(browser, site, SMALL_PHONE, faults=script_faults, reduced_motion="reduce")
        for role, address, name in visits:
            page.context.clear_cookies()
            if session := sessions[role]:
                page.context.add_cookies([{"name": "sessionid", "value": session.value, "domain": HOST, "path": "/"}])
            page.goto(f"{address}{'&' if '?' in address else '?'}language=de")
            page.wait_for_function("() => !document.querySelector('.htmx-request')")
            assert page.evaluate("document.documentElement.lang") == "de", name
            faults += [f"{name} as {role}: {fault}" for fault in faults_on(page) + script_faults]
            script_faults.clear()

        page.goto("about:blank")  # The site's policy forbids the styles below.
        page.set_content(
            """<html lang="en"><title>Bad</title><input size="200"><p><font color="#eee">Faint</font>
            <button style="width: 30px">Outside</button>
            <button style="width: 30px; word-break: break-all">Broken</button>
            <p style="width: 30px; overflow: hidden"><button>Hidden</button>"""
        )
        planted = " ".join(faults_on(page))
    assert not faults, "\n".join(faults)
    assert all(fault in planted for fault in ("label", "color-contrast", "scrolls sideways"))
    assert all(f'cuts "{word}"' in planted for word in ("Outside", "Broken", "Hidden"))
