"""The site that a release stores: the demo, and rows of every other kind. Import it once Django is set up."""

import datetime as dt
from unittest import mock

from django.apps import apps
from django.core.files.base import ContentFile
from django.test import RequestFactory
from PIL import Image

from leagues import services as leagues
from leagues.challenges import services as challenges
from leagues.classes.services import add_pupils
from leagues.services.renaming import rename_member
from leagues.teaching.assignments import set_work
from leagues.teaching.comments import write_comment
from leagues.teaching.mistakes.examples import show_example
from leagues.teaching.own.services import write_mission
from leagues.tournaments.news import note_visit
from leagues.tournaments.services import create_tournament
from robots.engine import HOUSE_BOTS, Program
from robots.missions import MISSIONS, judge
from robots.party import boards
from tablebots.accounts.models import Maker, User, Visitor
from tablebots.accounts.tokens import issue_token
from tablebots.bots import services as bots
from tablebots.kit import rows
from tablebots.missions.services import record_attempt
from tablebots.party.services import games, phones, rounds
from tablebots.party.services.warm_ups import record_warm_up
from tablebots.site.operations.demo import ORGANISER, fill_demo
from tablebots.site.operations.models import Report
from tablebots.site.operations.reports import Named, file_report
from tablebots.site.sending.kept import keep_form
from tablebots.site.workshop.coaching import ask_coach
from tablebots.site.workshop.drafts import keep_program
from tests.fixtures.cast import PASSWORD, make_user, make_version, pages, run_jobs
from tests.fixtures.photos import bare_table, jpeg
from tests.leagues.cast import enter, the_summit
from tests.upgrades.stored import TOKEN
from vision.samples import SAMPLES

SHOOTS_AT_NOTHING = Program.from_text("edge 1\n yes: turn-left\n no: attack")
FORWARD_CARD = (545, 385, 705, 540)  # Where it lies in the hunter's photo.
UNUSED = {"accounts.User_groups", "accounts.User_user_permissions"}  # The site hands out no permissions.


def fill():
    fill_demo(password=PASSWORD)
    teacher = User.objects.get(username=ORGANISER)
    rows.update(teacher, language="fr")
    with mock.patch("secrets.token_urlsafe", return_value=TOKEN):
        issue_token(user=teacher)
    league = _class(teacher)
    _teaching(league, teacher)
    _moderation(league)
    _workshop(teacher, player := make_user("maker"))
    _unfinished(player)
    _party(teacher)
    run_jobs()
    leagues.close_season(season=the_summit().seasons.get(), organiser=teacher)
    run_jobs()
    note_visit(player=teacher)


def empty_tables():
    ours = [model for model in apps.get_models(True) if model.__module__.startswith(("tablebots.", "leagues."))]
    return sorted({model._meta.label for model in ours if not model._base_manager.exists()} - UNUSED)


def _class(teacher):
    """With a photo and a tournament."""
    options = {"visibility": "private", "time_zone": "Europe/Berlin", "language": "de"}
    league = leagues.found_league(founder=teacher, name="Class 5 ü", **options)
    slips = add_pupils(league=league, organiser=teacher, names=["Zoë", "小明", "Team Rocket"])
    first, *others = [slip.membership.user for slip in slips]
    photo = ContentFile(SAMPLES["trickster"].path.read_bytes(), "photo.jpg")
    photographed = bots.create_bot_from_photo(owner=first, name="Coin", photo=photo)
    run_jobs()
    leagues.enter_league(league=league, version=bots.confirm_version(version=photographed), player=first)
    for pupil, program in zip(others, ["dodger", "veteran"], strict=True):
        enter(league, pupil, program, name=program.title())
    run_jobs()
    create_tournament(league=league, organiser=teacher, name="Class Cup", format="round-robin")
    run_jobs()
    return league


def _attempt(maker, slug, program):
    mission = MISSIONS[slug]
    record_attempt(maker=maker, mission=mission, program=program, verdict=judge(mission.mission, program))


def _teaching(league, teacher):
    pupil = league.memberships.get(user__nickname="Zoë")
    texts = {"title": "Zur Fahne", "story": "Two steps up.", "hints": ["Go forward."], "solution": "forward"}
    rules = {"turns": 4, "start": {"squares": [[2, 4]], "headings": "N"}, "goal": {"visit": [[2, 2]]}}
    own = write_mission(league=league, organiser=teacher, given=texts | rules)
    set_work(league=league, chapters=["moving"], due=league.today + dt.timedelta(days=3))
    set_work(league=league, missions=["the-champion", own.slug], pupils=[pupil.pk])
    for user in (pupil.user, teacher):
        for card in ("step-back", "forward"):
            _attempt(Maker(user), "first-steps", Program.from_text(card))
    _attempt(Maker(pupil.user), "the-champion", SHOOTS_AT_NOTHING)
    write_comment(pupil=pupil, mission=MISSIONS["first-steps"], author=teacher, text="Schön!")
    run_jobs()
    show_example(league=league, diagnosis=pupil.diagnoses.get(mission="the-champion").pk, kind="blind-shots")


def _moderation(league):
    """One player is renamed and thrown out. Another is reported, and the staff take the name down."""
    member = leagues.join(league=league, player=make_user("unkind"))
    leagues.remove_member(membership=rename_member(membership=member, name="Kind"), block=True)
    rude = make_user("rude", nickname="Rude")
    report = file_report(about=Named(Report.Kind.PLAYER, rude.pk, rude.name, rude), reporter=league.founder)
    action = {"action": "take_down", "_selected_action": report.pk}
    assert pages(make_user("staff", is_staff=True)).post("/admin/operations/report/", action).status_code == 302


def _workshop(teacher, player):
    """An unsure photo and a rejected one, a copy, the coach's advice, and a challenge that was won."""
    with Image.open(SAMPLES["hunter"].path) as picture:
        picture.paste(picture.crop(FORWARD_CARD).rotate(180), FORWARD_CARD[:2])
        unsure = bots.create_bot_from_photo(owner=player, name="Thumb", photo=ContentFile(jpeg(picture), "a.jpg"))
    bots.add_photo(bot=unsure.bot, photo=ContentFile(jpeg(bare_table()), "b.jpg"))
    dare = bots.set_published(version=make_version(teacher, "wall-walker", name="Dare"), published=True)
    ask_coach(player=player, version=bots.copy_version(version=dare, player=player), league=None)
    challenge = challenges.start_challenge(version=dare, owner=teacher)
    winner = HOUSE_BOTS["duelist"].replace(1, Program.from_text("coin\n yes: attack\n no: attack"))
    assert challenges.answer_challenge(challenge=challenge, maker=Maker(player), program=winner, who=player).beaten
    run_jobs()
    assert [version.status for version in unsure.bot.versions.order_by("number")] == ["unsure", "rejected"]


def _unfinished(player):
    """What a visitor has made, and a form that waits for its sender to log in again."""
    visitor = Visitor.objects.create()
    _attempt(Maker(visitor=visitor), "first-steps", Program.from_text("forward"))
    keep_program(maker=Maker(visitor=visitor), program=SHOOTS_AT_NOTHING, who="192.0.2.1")
    games.start_game(by=visitor, mode="team", players=["Gran", "Tom"])
    form = {"name": "Late", "photo": ContentFile(jpeg(bare_table()), "late.jpg")}
    keep_form(RequestFactory().post("/bots/new/", form), sender=player, digest="1" * 64)
    player.receipts.create(id="2" * 64, answer=bytes(range(256)))


def _party(keeper):
    """Games whose boards come from a seed, one of them with a secret guess waiting, and one from before the site."""
    family = {"by": keeper, "players": ["Mum", "Bean", "Pickle"]}
    games.start_game(mode="team", without_box=True, **family)
    games.enter_past_game(mode="team", played_on=dt.date(2024, 5, 31), chips=12, note="At the café", **family)
    versus = games.start_game(mode="versus", without_box=True, place="Kitchen", **family)
    _robot, guesser, _other = versus.players
    phones.take_seat(game=versus, player=guesser.pk, phone=(phone := "3" * 32))
    rounds.record_beeps(game=versus, number=1, seconds=4.5)
    picks = {str(guesser.pk): versus.deal(1).shown.track.things[0]}
    phones.guess_in_secret(game=versus, number=1, picks=picks, phone=phone)
    record_warm_up(player=guesser, speed="slow", board=0, target=boards()[0].track.things[3], seconds=6.0)
