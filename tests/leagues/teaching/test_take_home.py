from django.db import connection
from django.test.utils import CaptureQueriesContext

from leagues.classes.services import add_pupils
from leagues.trophies import award_trophy
from robots.engine import HOUSE_BOTS, Program
from robots.missions import MISSIONS, judge
from tablebots.accounts.models import Maker
from tablebots.missions.services import record_attempt
from tests.fixtures.cast import api, make_version, markup, pages
from tests.leagues.classes.cast import failed_photo, make_class
from vision.deck import program_svg


def attempt(pupil, slug, text=""):
    mission = MISSIONS[slug]
    program = Program.from_text(text) if text else mission.solution
    record_attempt(maker=Maker(pupil), mission=mission, program=program, verdict=judge(mission.mission, program))


def trophy(league, pupil, place, title):
    award_trophy(
        league=league, player=pupil, place=place, title=title, bot_name="Bolt", link="/", key=f"{title}/{pupil.pk}"
    )


def taken_home(pupil):
    return api(pupil).get("/api/v1/account/take-home/").json()


def test_a_page_has_the_first_and_latest_working_bot_the_stars_and_the_trophies(owner, photo_store):
    league, slips = make_class(owner)
    ada, ben = (slip.membership.user for slip in slips)
    attempt(ada, "first-steps")
    first = make_version(ada, "wall-walker", name="Early")
    make_version(ada, "rest", bot=first.bot)
    make_version(ada, "dodger", name="<Late>")
    make_version(ben, "duelist", name="Not hers")
    failed_photo(ada)
    attempt(ada, "crab-walk", "forward")
    attempt(ada, "lookout")
    trophy(league, ada, 1, "Spring cup")
    trophy(league, ada, 3, "Summer cup")

    data = taken_home(ada)
    assert [(data[which]["name"], data[which]["cards"]) for which in ("first", "latest")] == [
        ("Early", 3),
        ("<Late>", 9),
    ]
    assert (data["stars"], data["passed"], data["tries"]) == (6, 2, 3)
    assert [(each["slug"], each["stars"]) for each in data["chapters"]] == [("moving", 3), ("seeing", 3)]
    assert [each["title"] for each in data["trophies"]] == ["Spring cup", "Summer cup"]
    assert api(owner).get(f"/api/v1/leagues/{league.slug}/pupils/{slips[0].pk}/take-home/").json() == data
    assert api(owner).get(f"/api/v1/leagues/{league.slug}/take-home/").json()["results"] == [data, taken_home(ben)]

    page = pages(ada).get("/take-home/").text
    assert [program_svg(HOUSE_BOTS[name]) in page for name in ("wall-walker", "dodger", "duelist")] == [
        True,
        True,
        False,
    ]
    assert all(text in page for text in ("&lt;Late&gt;", "I have won 6 stars", "Spring cup"))


def test_answers_to_missions_stand_in_for_bots_and_nobody_is_shown_a_zero(owner):
    _league, [slip] = make_class(owner, ["Ada"])
    ada = slip.membership.user
    attempt(ada, "first-steps", "step-back")
    page = markup(pages(ada).get("/take-home/"))
    assert "I have tested my ideas" in page
    assert "The bot that I want to build" in page
    assert "I have won" not in page

    def shown():
        data = taken_home(ada)
        return [data[which] and (data[which]["mission"] or data[which]["name"]) for which in ("first", "latest")]

    assert shown() == [None, None]
    attempt(ada, "first-steps")
    assert shown() == ["first-steps", None]
    attempt(ada, "lookout")
    attempt(ada, "crab-walk")
    assert shown() == ["first-steps", "crab-walk"]
    make_version(ada, name="Bolt")
    attempt(ada, "behind-you")
    assert shown() == ["first-steps", "Bolt"]


def test_a_bot_too_big_to_read_shows_its_top_rows_and_counts_the_rest(owner):
    _league, [slip] = make_class(owner, ["Ada"])
    program = Program.from_text("attack")
    for _row in range(7):
        program = Program("coin", (), (program, program))
    make_version(slip.membership.user, program)
    page = markup(pages(slip.membership.user).get("/take-home/"))
    assert page.partition("to-draw")[0].count('class="deck-card"') == 1 + 2 + 4
    assert "It goes on with 248 more cards." in page


def test_a_whole_classs_pages_take_as_many_queries_as_one_pupils(owner):
    league, _slips = make_class(owner, ["Ada"])
    teacher, counts = pages(owner), []
    for names in ["Ben"], [f"Pupil {letter}" for letter in "ABCDEF"]:
        for slip in add_pupils(league=league, organiser=owner, names=names):
            make_version(slip.membership.user)
            attempt(slip.membership.user, "first-steps")
            trophy(league, slip.membership.user, 2, "Cup")
        client = api(owner)
        with CaptureQueriesContext(connection) as queries:
            page = teacher.get(f"/leagues/{league.slug}/class/take-home/").text
            client.get(f"/api/v1/leagues/{league.slug}/take-home/")
        counts.append(len(queries))
    assert page.count("<article") == 8
    assert counts[0] == counts[1]
