import pytest

from tablebots.accounts.models import User
from tests.fixtures.cast import api
from tests.leagues.cast import make_league
from tests.leagues.classes.cast import failed_photo


def test_a_class_is_run_through_the_api(owner, photo_store):
    league, teacher, pupil = make_league(owner), api(owner), api()
    base = f"/api/v1/leagues/{league.slug}/"
    names = teacher.post(f"{base}pupils/preview/", {"text": "No\tName\n1\tAda\n2\tBen"}).json()["names"]
    ada, ben = teacher.post(f"{base}pupils/", {"names": names}).json()["slips"]
    assert teacher.get(f"{base}slips/").json() == {"results": [ada, ben], "next": None}

    admitted = api().post("/api/v1/tokens/slip/", {"code": ada["link"]}).json()
    assert (admitted["name"], admitted["slug"]) == ("Ada", league.slug)
    pupil.credentials(HTTP_AUTHORIZATION=f"Token {admitted['token']}")
    bot = pupil.post("/api/v1/bots/", {"name": "Bolt"}).json()["id"]
    version = pupil.post(f"/api/v1/bots/{bot}/versions/", {"program": "attack"}).json()["id"]
    entry = pupil.post(f"{base}entries/", {"version": version}).json()["id"]
    failed = failed_photo(User.objects.get(nickname="Ben"))

    board = teacher.get(f"{base}pupils/").json()["results"]
    assert [(row["name"], row["stage"], row["entry"], row["problems"]) for row in board] == [
        ("Ada", "entered", entry, []),
        ("Ben", "stuck", None, failed.problems),
    ]
    versions = f"{base}pupils/{ben['pupil']}/versions/"
    assert [row["id"] for row in teacher.get(versions).json()["results"]] == [str(failed.pk)]
    photo = teacher.get(f"{versions}{failed.pk}/marked-photo/", HTTP_ACCEPT="image/jpeg")
    assert photo.getvalue().startswith(b"\xff\xd8")

    assert teacher.post(f"{base}pupils/sign-out/").status_code == 204
    assert pupil.get("/api/v1/bots/").status_code == 401
    again = teacher.post(f"{base}pupils/{ada['pupil']}/slip/").json()
    assert [api().post("/api/v1/tokens/slip/", {"code": s["code"]}).status_code for s in (ada, again)] == [404, 201]
    assert teacher.delete(f"{base}pupils/").status_code == 204
    assert not User.objects.filter(is_pupil=True).exists()


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("pupils/", {"names": "Ada"}),
        ("pupils/", {"names": ["A\0"]}),
        ("pupils/", {"names": ["\u200b"]}),
        ("pupils/", {"names": [None]}),
        ("pupils/", ["Ada"]),
        ("pupils/preview/", {"text": "a,b\nc,d", "take": "²"}),
        ("pupils/preview/", {"text": "Name\tAge", "take": "9"}),
    ],
)
def test_bad_input_is_refused_with_a_reason(owner, route, body):
    answer = api(owner).post(f"/api/v1/leagues/{make_league(owner).slug}/{route}", body)
    assert answer.status_code == 400
    assert answer.json()["detail"]
