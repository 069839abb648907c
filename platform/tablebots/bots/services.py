"""Everything that changes a bot. Callers fetch bots and versions through `visible_to` and `owned_by`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.files import File
from django.db import transaction
from django.db.models import Count, Max, Sum
from django.utils.translation import gettext as _

from robots.engine import Program, ProgramError, parse_program
from tablebots.accounts import quotas
from tablebots.accounts.bans import refuse_banned
from tablebots.accounts.models import User
from tablebots.bots import photos
from tablebots.bots.jobs import read_version
from tablebots.bots.models import Bot, BotVersion
from tablebots.bots.news import announce_work
from tablebots.kit import rows
from tablebots.kit.names import clean_name
from tablebots.kit.portraits import clean_look
from tablebots.kit.refusals import Refusal
from tablebots.kit.renaming import erase, rename
from tablebots.kit.wording import say

Source = BotVersion.Source
Via = BotVersion.Via


def program_from(given: Any, *, field: str = "program") -> Program:
    """A program from a request: its JSON form, or a string in either form."""
    try:
        return parse_program(given) if isinstance(given, str | bytes) else Program.from_json(given)
    except ProgramError as error:
        raise Refusal(error.message, code="bad-program", field=field) from None


@transaction.atomic
def create_bot(*, owner: User, name: str) -> Bot:
    name = clean_name(name)
    quotas.lock_account(owner)
    refuse_banned(name, owner)
    held = owner.bots.count()
    quotas.BOTS.check(held + 1)
    # The first is the robot that its player has dressed for the missions. The others need telling apart from it.
    return Bot.objects.create(owner=owner, name=name, look="" if held else owner.look)


def change_look(*, bot: Bot, look: str) -> Bot:
    rows.update(bot, look=clean_look(look))
    return bot


@transaction.atomic
def rename_bot(*, bot: Bot, name: str) -> Bot:
    """In past results too."""
    name = clean_name(name)
    rows.lock(bot)
    refuse_banned(name, bot.owner)
    rename(bot, name)
    return bot


@transaction.atomic
def delete_bot(*, bot: Bot) -> None:
    """Delete the bot with its versions, photos and entries."""
    rows.lock(bot)
    erase([bot])


@transaction.atomic
def add_program(*, bot: Bot, program: Program, source: Source = Source.TEXT, via: Via = Via.PAGE) -> BotVersion:
    cards = {"program_json": program.to_json(), "digest": program.digest}
    version = _add_version(bot, status=BotVersion.Status.OK, source=source, via=via, **cards)
    announce_work(bot.owner)
    return version


def add_photo(*, bot: Bot, photo: "File[Any]", via: Via = Via.PAGE) -> BotVersion:
    """Keep the upload, and queue it for a worker to read."""
    assert bot.owner is not None
    with _stored(photo, owner=bot.owner) as fields:
        return _queued(_add_version(bot, via=via, **fields))


def create_bot_from_photo(*, owner: User, name: str, photo: "File[Any]", via: Via = Via.PAGE) -> BotVersion:
    """A new bot and its first version, or neither."""
    with _stored(photo, owner=owner) as fields:
        return _queued(_add_version(create_bot(owner=owner, name=name), via=via, **fields))


@transaction.atomic
def create_bot_from_program(
    *,
    owner: User,
    name: str,
    program: Program,
    source: Source = Source.TEXT,
    via: Via = Via.PAGE,
    copied_from: BotVersion | None = None,
) -> BotVersion:
    version = add_program(bot=create_bot(owner=owner, name=name), program=program, source=source, via=via)
    if copied_from:
        rows.update(version, copied_from=copied_from.pk)
    return version


def copy_version(*, version: BotVersion, player: User, via: Via = Via.PAGE) -> BotVersion:
    """Start a bot of the player's own from cards that they may see."""
    require_ok(version)
    return create_bot_from_program(
        owner=player,
        name=say(version.bot.name),
        program=version.program,
        source=Source.COPY,
        via=via,
        copied_from=version,
    )


@transaction.atomic
def confirm_version(*, version: BotVersion) -> BotVersion:
    """The owner has checked an unsure reading against the cards. Confirming twice does no harm."""
    unsure = BotVersion.objects.filter(pk=version.pk, status=BotVersion.Status.UNSURE).exclude(digest="")
    unsure.update(status=BotVersion.Status.OK, problems=[], dismissed=False)
    rows.lock(version)
    require_ok(version)
    announce_work(version.bot.owner)
    return version


def dismiss_version(*, version: BotVersion) -> BotVersion:
    """Put a failed photo aside, with the failed tries before it, so that no page asks for a look at them."""
    if version.status == BotVersion.Status.READING:
        raise _still_reading()
    if not version.has_failed:
        raise Refusal(_("This version works, so there is nothing to put aside."), code="version-ok", status=409)
    version.bot.versions.filter(status__in=BotVersion.FAILED, number__lte=version.number).update(dismissed=True)
    rows.update(version, dismissed=True)
    return version


def return_to(*, version: BotVersion) -> BotVersion:
    """The owner has saved this version's very cards again, which settles the failed photos that came after it."""
    version.bot.versions.filter(status__in=BotVersion.FAILED, number__gt=version.number).update(dismissed=True)
    return version


def set_published(*, version: BotVersion, published: bool) -> BotVersion:
    if published:
        require_ok(version)
        if version.bot.owner and version.bot.owner.is_pupil:
            raise Refusal(_("Class accounts can't publish their bots."), code="class-account", status=403)
    rows.update(version, published=published)
    return version


@transaction.atomic
def delete_photo(*, version: BotVersion) -> None:
    """Delete the photo, and keep the program that was read from it."""
    rows.lock(version)
    if version.status == BotVersion.Status.READING:
        raise _still_reading()
    photos.discard(version.file_names)
    rows.update(version, photo="", marked_photo="", photo_bytes=0)


@contextmanager
def _stored(photo: "File[Any]", *, owner: User) -> Iterator[dict[str, Any]]:
    """Write the file, and only then open the transaction that names it: SQLite has one write lock."""
    photos.check_upload(photo)
    quotas.UPLOADS.spend(owner)
    name = photos.store(photos.UPLOADS, photo)
    try:
        with transaction.atomic():
            quotas.lock_account(owner)
            held = BotVersion.objects.owned_by(owner).aggregate(bytes=Sum("photo_bytes", default=0))["bytes"]
            quotas.PHOTO_MEGABYTES.check((held + photo.size) / 2**20)
            status, source = BotVersion.Status.READING, Source.PHOTO
            yield {"status": status, "source": source, "upload": name, "photo_bytes": photo.size}
    except (Refusal, rows.Gone):
        photos.discard([name])
        raise


def _queued(version: BotVersion) -> BotVersion:
    read_version.request(version.pk)
    return version


def _add_version(bot: Bot, **fields: Any) -> BotVersion:
    rows.lock(bot)
    held = bot.versions.aggregate(count=Count("pk"), last=Max("number", default=0))
    quotas.VERSIONS.check(held["count"] + 1)
    return BotVersion.objects.create(bot=bot, number=held["last"] + 1, **fields)


def require_ok(version: BotVersion) -> None:
    if version.status == BotVersion.Status.READING:
        raise _still_reading()
    if version.status != BotVersion.Status.OK:
        raise Refusal(_("This version has no checked program."), code=f"version-{version.status}", status=409)


def _still_reading() -> Refusal:
    return Refusal(_("This photo is still being read. Wait a moment."), code="version-reading", status=409)
