from leagues import services
from tablebots.bots.models import Bot
from tests.fixtures.cast import api, make_version


def test_a_row_deleted_while_the_answer_is_written_is_a_404(seeded, owner, monkeypatch):
    version, enter_league = make_version(owner, "rest"), services.enter_league

    def enter_and_lose_the_bot(**arguments):
        entry = enter_league(**arguments)
        Bot.objects.filter(pk=version.bot_id).delete()
        return entry

    monkeypatch.setattr(services, "enter_league", enter_and_lose_the_bot)
    response = api(owner).post("/api/v1/leagues/open/entries/", {"version": str(version.pk)})
    assert (response.status_code, response.json()["code"]) == (404, "not-found")
