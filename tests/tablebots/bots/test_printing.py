import pypdfium2
import pytest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("query", "pages", "points"), [("", 1, 842), ("?teams=3&paper=letter", 3, 792)])
def test_anyone_can_fetch_the_starter_deck_or_a_class_set(client, query, pages, points):
    answer = client.get(f"/api/v1/deck/starter.pdf{query}", headers={"Accept": "text/html,*/*;q=0.8"})
    document = pypdfium2.PdfDocument(answer.content)
    assert (answer["Content-Type"], len(document), round(document[0].get_width())) == ("application/pdf", pages, points)


@pytest.mark.parametrize(("field", "value"), [("teams", "27"), ("teams", "-1"), ("teams", "six"), ("paper", "a3")])
def test_a_wrong_choice_is_named(client, field, value):
    answer = client.get("/api/v1/deck/starter.pdf", {field: value})
    assert (answer.status_code, list(answer.json()["fields"])) == (400, [field])
