"""A class, and short ways to act as its pupils."""

from django.core.files.uploadedfile import SimpleUploadedFile

from leagues.classes import services
from tablebots.bots.services import create_bot_from_photo
from tests.fixtures.cast import pages, run_jobs
from tests.fixtures.photos import bare_table, jpeg
from tests.leagues.cast import make_league


def make_class(teacher, names=("Ada", "Ben"), **options):
    """The league and its slips."""
    league = make_league(teacher, **options)
    return league, services.add_pupils(league=league, organiser=teacher, names=names)


def tablet_with(slip):
    tablet = pages()
    assert tablet.post("/slip/", {"code": slip.spaced_code}).status_code == 302
    return tablet


def who_is_on(tablet):
    user = tablet.get("/slip/").context["user"]
    return user.name if user.is_authenticated else None


def failed_photo(pupil):
    photo = SimpleUploadedFile("table.jpg", jpeg(bare_table()))
    version = create_bot_from_photo(owner=pupil, name="Blank", photo=photo)
    run_jobs()
    version.refresh_from_db()
    assert version.status == "rejected"
    return version
