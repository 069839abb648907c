"""The access table can't open the host's page, so tests/safety/test_words.py never sees it."""

import pytest

from tablebots.host.network import Address
from tests.fixtures.languages import READER, Cyrillic, speaking
from tests.safety.untranslated import untranslated
from tests.safety.world import awkward
from tests.tablebots.host.laptop import at_the_laptop


@pytest.mark.django_db
def test_the_hosts_page_has_no_untranslated_word(laptop):
    laptop.found = [Address("192.168.1.5", awkward("Radio")), Address("10.0.0.9", awkward("Cable"))]
    browser = at_the_laptop()
    with speaking(READER, Cyrillic):
        shut, opened = browser.get("/host/"), browser.post("/host/switch/", {"let_in": "yes"}, follow=True)
    assert "10.0.0.9" in opened.text
    assert untranslated(shut) == untranslated(opened) == {}
