from leagues import services
from leagues.classes.services import delete_class
from leagues.teaching.assignments import set_work
from leagues.teaching.comments import write_comment
from leagues.teaching.models import Assignment, Comment
from robots.missions import MISSIONS
from tablebots.missions.models import Attempt, Progress
from tests.fixtures.cast import api, delete_user, pages
from tests.fixtures.traces import columns_holding
from tests.leagues.classes.cast import make_class
from tests.leagues.teaching.lesson import fail
from tests.tablebots.site.privacy.test_export import download


def test_a_comment_reaches_only_its_pupil_until_it_is_read_and_outlives_its_author(owner, teammate, settings):
    league, slips = make_class(owner)
    ada, ben = (slip.membership.user for slip in slips)
    services.set_role(membership=services.join(league=league, player=teammate), role="organiser")
    path, colleague = f"/api/v1/leagues/{league.slug}/progress/{slips[0].pk}/lookout/comments/", api(teammate)
    for text, code in [(" \u200b\n", "no-comment"), ("x" * 301, "comment-too-long")]:
        assert colleague.post(path, {"text": text}).json()["code"] == code
    sent = colleague.post(path, {"text": " Try <b>NO\nfirst. "}).json()
    assert (sent["text"], sent["author_name"]) == ("Try <b>NO first.", "theo")
    settings.QUOTAS = {"comments": 1}
    assert colleague.post(path, {"text": "More"}).json()["code"] == "too-many-comments"

    def showing(pupil):
        tablet = pages(pupil)
        return [page for page in ("/", "/missions/lookout/") if "Try &lt;b&gt;NO first." in tablet.get(page).text]

    assert (showing(ada), showing(ben)) == (["/", "/missions/lookout/"], [])
    assert api(ben).post(f"/api/v1/comments/{sent['id']}/read/").status_code == 404
    read = api(ada).post(f"/api/v1/comments/{sent['id']}/read/").json()
    assert colleague.get(path).json()["results"] == api(ada).get("/api/v1/comments/").json()["results"] == [read]
    delete_user(teammate)
    assert showing(ada) == ["/missions/lookout/"]
    assert not columns_holding(["theo"])


def test_a_pupil_downloads_their_work_and_deleting_the_class_leaves_none_of_it(owner):
    league, [slip, other] = make_class(owner, ["Adalind", "Benedikt"])
    kept, _slips = make_class(owner, ["Cleo"], name="Other")
    pupil = slip.membership
    for each, pupils in (league, None), (league, [pupil.pk]), (league, [other.pk]), (kept, None):
        set_work(league=each, missions=["behind-you"], pupils=pupils)
    fail(pupil.user, "behind-you", 2)
    write_comment(pupil=pupil, mission=MISSIONS["behind-you"], author=owner, text="Nearly, Adalind!")
    _archive, data = download(pupil.user)
    [theirs] = data["leagues"]
    assert [comment["text"] for comment in theirs["comments"]] == ["Nearly, Adalind!"]
    assert (len(theirs["assignments"]), len(data["missions"][0]["attempts"])) == (2, 2)

    services.remove_member(membership=other.membership)
    assert league.assignments.count() == 2
    delete_class(league=league)
    assert not any(model.objects.exists() for model in (Attempt, Progress, Comment))
    assert [assignment.league for assignment in Assignment.objects.all()] == [kept]
    assert not columns_holding(["Adalind", "Benedikt", "Nearly"])
