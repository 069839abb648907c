import pytest

from tablebots.bots.models import BotVersion
from tests.fixtures.cast import api, make_version, pages
from tests.robots.engine.programs import PASTED, PASTED_PROGRAM

TEXTS = [*(path.read_text("utf-8") for path in PASTED), "enemy 1-3\v  yes: attack\v  no: turn left"]


@pytest.mark.parametrize("text", TEXTS)
def test_the_page_and_the_api_take_a_pasted_program(owner, text):
    form = {"name": "Pasted", "typed": "1", "program": text.replace("\n", "\r\n")}
    assert pages(owner).post("/bots/new/", form).status_code == 302
    assert BotVersion.objects.get().program == PASTED_PROGRAM
    added = api(owner).post(f"/api/v1/bots/{make_version(owner).bot_id}/versions/", {"program": text})
    assert added.json()["program"] == PASTED_PROGRAM.to_json()
    assert api(owner).post("/api/v1/programs/", {"program": text}).json()["text"] == PASTED_PROGRAM.to_text()
