"""What one language stored, another reads: on pages, in the API, in CSV and in the export."""

import io
import json
import zipfile
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from robots.party import Guess
from tablebots.accounts.quotas import COACH_SECONDS
from tablebots.bots import readings
from tablebots.bots.models import BotVersion
from tablebots.kit.refusals import Refusal
from tablebots.party.services.guards import by_the_rules
from tablebots.site.privacy.export import write_export
from tablebots.site.workshop.models import Consultation, Draft
from tests.fixtures.cast import api, make_version, pages, run_jobs
from tests.fixtures.languages import READER, WRITER, speaking
from tests.fixtures.photos import bare_table, jpeg
from tests.leagues.classes.cast import failed_photo, make_class
from tests.tablebots.site.workshop.visits import embedded
from vision.messages import NAMED_CARD_PROBLEMS
from vision.reader import Problem

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("photo_store")]
NO_CARDS = "No cards were found in this picture. Take it from above, close enough to see each card's black bars."
OLD_PROBLEM = {"code": "no-cards", "message": "As 0.1.0 put it.", "place": None, "card": None}


def exported(user):
    write_export(user, file := io.BytesIO())
    return zipfile.ZipFile(file).read("data.json").decode()


def shown(client, *addresses):
    return {address: unescape(client.get(address, follow=True).content.decode()) for address in addresses}


@pytest.mark.parametrize(("old", "expected"), [(False, f"xr⟦{NO_CARDS}⟧"), (True, "As 0.1.0 put it.")])
def test_a_photos_problem_is_in_the_readers_language_unless_it_has_no_code(owner, old, expected):
    league, [slip] = make_class(owner, ["Ada"])
    pupil, board = slip.membership.user, f"/leagues/{league.slug}/class/"
    with speaking(WRITER):
        version = failed_photo(pupil)
    assert version.problems[-1]["message"] == NO_CARDS
    if old:
        BotVersion.objects.filter(pk=version.pk).update(problems=[OLD_PROBLEM])
    pupils = f"/api/v1/leagues/{league.slug}/pupils/"
    with speaking(READER):
        everywhere = {
            **shown(pages(pupil), version.get_absolute_url(), f"/editor/?version={version.pk}"),
            **shown(api(pupil), f"/api/v1/versions/{version.pk}/"),
            **shown(pages(owner), board, f"{board}status.csv", f"{board}{slip.pk}/"),
            **shown(api(owner), pupils, f"{pupils}{slip.pk}/versions/"),
            "export": exported(pupil),
        }
    assert [where for where, text in everywhere.items() if expected not in text or "xw⟦" in text] == []


def test_the_apis_codes_and_parameters_are_the_same_in_every_language(owner):
    version = make_version(owner)
    problem = Problem("sideways", NAMED_CARD_PROBLEMS["sideways"](card="attack"), card=0).to_json()
    BotVersion.objects.filter(pk=version.pk).update(status="unsure", problems=[problem])
    assert api(owner).get(f"/api/v1/versions/{version.pk}/").json()["problems"] == [problem]
    with speaking(READER):
        [worded] = api(owner).get(f"/api/v1/versions/{version.pk}/").json()["problems"]
        assert worded["message"] in json.dumps(
            embedded(pages(owner).get(f"/editor/?version={version.pk}")), ensure_ascii=False
        ).replace('\\"', '"')
    assert worded.pop("message").startswith('xr⟦This "xr⟦attack⟧" card lies sideways.')
    wording = {"code": "reader.sideways", "params": {"card": "attack"}}
    assert worded == {"code": "sideways", "wording": wording, "place": None, "card": 0}


def test_a_drafts_problem_is_in_the_readers_language(owner):
    with speaking(WRITER):
        photo = SimpleUploadedFile("a.jpg", jpeg(bare_table()))
        link = pages(owner).post("/simulator/photos/?bot=dodger&bot=veteran&seat=1", {"photo": photo}).url
        run_jobs()
    with speaking(READER):
        for text in (*shown(pages(owner), link, f"/editor/?draft={Draft.objects.get().pk}").values(), exported(owner)):
            assert f"xr⟦{NO_CARDS}⟧" in text


def test_a_reading_that_was_given_up_says_so_in_the_readers_language(owner):
    version = make_version(owner)
    with speaking(WRITER):
        BotVersion.objects.filter(pk=version.pk).update(**readings.given_up())
    with speaking(READER):
        [problem] = api(owner).get(f"/api/v1/versions/{version.pk}/").json()["problems"]
    assert problem["message"] == "xr⟦We couldn't read this photo. Take a new one and try again.⟧"


def test_the_coachs_advice_is_in_the_readers_language_unless_it_has_no_codes(owner):
    version = make_version(owner, "coin\n yes: forward\n no: forward")
    with speaking(WRITER):
        address = f"/api/v1/consultations/{api(owner).post(f'/api/v1/versions/{version.pk}/coach/').json()['id']}/"
        run_jobs()
    with speaking(READER):
        advice = api(owner).get(address).json()["advice"]
        hint, [idle] = advice["hints"][0], advice["idle_cards"]
        assert hint["message"] == f'xr⟦Swap "xr⟦forward⟧" for "xr⟦{hint["after"]}⟧".⟧'
        assert idle["message"].startswith('xr⟦"xr⟦coin⟧" makes no difference')
        assert idle["message"] in unescape(pages(owner).get(version.get_absolute_url()).text)
        assert json.loads(exported(owner))["coach"][0]["advice"]["hints"] == advice["hints"]

        old = Consultation.objects.get().advice
        for each in (*old["hints"], *old["idle_cards"]):
            del each["wording"]
        Consultation.objects.update(advice=old)
        advice = api(owner).get(address).json()["advice"]
        assert advice["hints"][0]["message"] == f'Swap "forward" for "{hint["after"]}".'
        assert old["idle_cards"][0]["message"] in unescape(pages(owner).get(version.get_absolute_url()).text)


def test_why_the_coach_stopped_is_in_the_readers_language_unless_it_has_no_code(owner):
    version = make_version(owner)
    with speaking(WRITER):
        address = f"/api/v1/consultations/{api(owner).post(f'/api/v1/versions/{version.pk}/coach/').json()['id']}/"
        COACH_SECONDS.record(owner, COACH_SECONDS.limit)
        run_jobs()
    with speaking(READER):
        fault = api(owner).get(address).json()["fault"]
        assert fault.startswith("xr⟦xr⟦The coach has worked hard for you, and needs a rest.⟧ Try again in ")
        assert fault in pages(owner).get(version.get_absolute_url()).text
        Consultation.objects.update(fault="As 0.1.0 put it.", fault_wording=None)
        assert api(owner).get(address).json()["fault"] == "As 0.1.0 put it."


def test_a_party_rules_refusal_is_worded():
    with speaking(READER), pytest.raises(Refusal, match=r"^xr⟦Count how many objects"), by_the_rules():
        Guess(-1)


def test_refusals_from_the_engine_and_the_reader_are_worded_and_keep_their_codes(owner):
    versions = f"/api/v1/bots/{make_version(owner).bot_id}/versions/"
    with speaking(READER):
        typed = api(owner).post(versions, {"program": "attack 2"}).json()
        sent = api(owner).post(versions, {"photo": SimpleUploadedFile("a.jpg", b"")}, format="multipart").json()
    assert (typed["code"], sent["code"]) == ("bad-program", "empty")
    assert typed["detail"] == 'xr⟦Line 1: xr⟦"xr⟦attack⟧" takes no numbers. Take them away.⟧⟧'
    assert sent["detail"] == "xr⟦This file is empty. Choose the photo again, or take a new one.⟧"
