import pytest

from tests.fixtures.cast import api


@pytest.mark.parametrize(
    ("route", "wanted"), [("leagues/open/standings/csv/", "text/csv"), ("party/boards/a4.pdf", "application/pdf")]
)
def test_a_client_that_asks_for_a_files_own_type_gets_the_file(seeded, route, wanted):
    response = api().get(f"/api/v1/{route}", HTTP_ACCEPT=wanted)
    assert (response.status_code, response["Content-Type"].partition(";")[0]) == (200, wanted)


def test_an_error_is_json_whatever_was_asked_for(db):
    response = api().get("/api/v1/leagues/none/standings/csv/", HTTP_ACCEPT="text/csv")
    assert (response.status_code, response.json()["code"]) == (404, "not-found")
