"""Cards and the text form reach each reader in their own language, whoever asked before."""

import json
import re

import pypdfium2
import pytest
from django.urls import reverse
from django.utils.html import escape

from robots import languages
from robots.engine import HOUSE_BOTS
from tests.fixtures.cast import api, make_user, make_version, pages
from vision.deck import program_svg, rule_words, words
from vision.samples import SAMPLES

pytestmark = pytest.mark.django_db
WALKER = HOUSE_BOTS["wall-walker"]
READERS = {code: languages.language(code) for code in languages.codes()}


def read(client, address, code):
    return client.get(address, headers={"Accept-Language": code})


def test_a_bots_cards_and_text_are_shown_and_edited_in_the_readers_language():
    version = make_version(owner := make_user("mia"), WALKER)
    for code, language in READERS.items():
        page = read(pages(owner), version.get_absolute_url(), code).text
        assert program_svg(WALKER, language) in page
        assert escape(WALKER.to_text(language)) in page
        form = read(pages(owner), reverse("bots:add-version", args=[version.bot.pk]), code).text
        assert f"{escape(WALKER.to_text(language))}</textarea>" in form
        assert f'placeholder="{escape(WALKER.to_text(language).rstrip())}"' in form


def test_the_cached_rules_are_drawn_for_each_language(client):
    for code, language in READERS.items():
        assert program_svg(WALKER, language) in read(client, "/rules/", code).text


def test_the_editor_is_given_the_readers_words_and_reads_them(client):
    for code, language in READERS.items():
        setup = json.loads(re.search('id="editor-setup"[^>]*>(.*?)</script>', read(client, "/editor/", code).text)[1])
        cards, branches = setup["cards"], setup["words"]["typedBranches"]
        text = f"{cards['edge']['typed']} 1\n  {branches['yes']}: {cards['turn-right']['typed']}\n  {branches['no']}: ?"
        assert WALKER.to_text(language).startswith(text[:-1])
        sketch = client.post(setup["urls"]["read"], {"text": text}, content_type="application/json").json()["sketch"]
        assert (sketch["card"], sketch["yes"]["card"], sketch["no"]) == ("edge", "turn-right", {})


def test_the_api_takes_any_language_and_answers_with_the_same_json():
    version = make_version(owner := make_user("mia"))
    for code, language in READERS.items():
        given, headers = {"program": WALKER.to_text(language)}, {"Accept-Language": code}
        answer = api(owner).post(f"/api/v1/bots/{version.bot.pk}/versions/", given, format="json", headers=headers)
        assert answer.json()["program"] == WALKER.to_json()


def test_the_printed_decks_follow_the_page_that_offers_them(client):
    for code in (languages.SOURCE, "de"):
        *_, rules = pypdfium2.PdfDocument(read(client, "/deck/a4.pdf", code).content)
        assert rule_words.EXAMPLE(READERS[code])[:20] in rules.get_textpage().get_text_range()
        assert f'name="language" value="{code}"' in read(client, "/deck/", code).text
        starter = pypdfium2.PdfDocument(read(client, f"/api/v1/deck/starter.pdf?language={code}", "fr").content)
        assert starter.get_metadata_value("Title") == words.STARTER_TITLE(READERS[code])


def test_a_teacher_prints_the_full_deck_in_her_classs_language_and_not_her_own(client):
    a4, letter = re.findall(r'href="(/deck/\w+\.pdf[^"]*)"', read(client, "/deck/?language=de", "en").text)
    for address in (a4, letter):
        *_, rules = pypdfium2.PdfDocument(read(client, address, "en").content)
        assert rule_words.EXAMPLE(READERS["de"])[:20] in rules.get_textpage().get_text_range()


def test_the_sample_photos_show_the_readers_cards(client):
    player, shown = pages(make_user("mia")), set()
    for code in READERS:
        address = re.search(r'src="(/samples/hunter[^"]*)"', read(player, "/bots/new/", code).text)[1]
        shown.add(client.get(address).getvalue())
    assert shown == {SAMPLES["hunter"].path_in(code).read_bytes() for code in READERS}
    assert len(shown) > 1
    assert client.get("/samples/hunter.jpg?language=../x").getvalue() == SAMPLES["hunter"].path.read_bytes()
