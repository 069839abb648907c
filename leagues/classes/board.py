"""How far each pupil has got, in a number of queries that doesn't depend on the class's size."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from django.db import models
from django.db.models import Exists, OuterRef, Subquery
from django.utils.translation import gettext_lazy as _

from leagues.classes.access import pupils_of
from leagues.ladder.tables import table_of
from leagues.models import Entry, League, Membership
from tablebots.bots.models import BotVersion
from tablebots.kit.wording import worded

Status = BotVersion.Status


class Stage(models.TextChoices):
    ABSENT = "absent", _("Not signed in yet")
    BUILDING = "building", _("No bot yet")
    READING = "reading", _("Reading a photo")
    STUCK = "stuck", _("Needs help")
    READY = "ready", _("Works, not entered")
    ENTERED = "entered", _("On the ladder")


@dataclass(frozen=True)
class Progress:
    pupil: Membership
    newest: BotVersion | None  # Of any of their bots, but not one that they have put aside.
    has_working_bot: bool
    entry: Entry | None  # Their best.
    newest_is_entered: bool

    @property
    def stage(self) -> Stage:
        """The newest try counts: a pupil with a bot on the ladder can be stuck on the next one."""
        if self.newest is None:
            return Stage.BUILDING if self.pupil.user.last_login else Stage.ABSENT
        if self.newest.status == Status.READING:
            return Stage.READING
        if self.newest.status != Status.OK:
            return Stage.STUCK
        return Stage.ENTERED if self.entry else Stage.READY

    @property
    def problems(self) -> list[dict[str, Any]]:
        return worded(self.newest.problems) if self.newest and self.stage == Stage.STUCK else []

    @property
    def newest_is_left_out(self) -> bool:
        """They have improved their bot, and an older one is still on the ladder."""
        return self.stage == Stage.ENTERED and not self.newest_is_entered

    @property
    def rank(self) -> int | None:
        return self.entry.place.rank if self.entry and self.entry.place else None


def progress_of(league: League) -> list[Progress]:
    theirs = BotVersion.objects.filter(bot__owner=OuterRef("user"), dismissed=False).order_by("-created_at", "-number")
    pupils = list(
        pupils_of(league).annotate(newest=Subquery(theirs.values("pk")[:1]), works=Exists(theirs.filter(status="ok")))
    )
    versions = BotVersion.objects.select_related("bot").defer("program_json", "found_cards")
    newest = versions.in_bulk([pupil.newest for pupil in pupils if pupil.newest])
    entries = league.entries.filter(membership__user__is_pupil=True).select_related("bot", "standing").best_first()
    if league.is_summit:  # A class is small: reading its table once is cheaper than counting each pupil's rank.
        rows = {row.pk: row for row in table_of(league)}
        for entry in entries:
            entry.summit_place = rows.get(entry.pk)
    best = {entry.membership_id: entry for entry in reversed(list(entries))}
    entered = {entry.version_id for entry in entries}
    return [
        Progress(pupil, newest.get(pupil.newest), pupil.works, best.get(pupil.pk), pupil.newest in entered)
        for pupil in pupils
    ]


def tallies(class_progress: list[Progress]) -> list[tuple[Stage, int]]:
    """How many are at each stage. A photo is read in a moment, so that stage counts as building."""
    counts = Counter(Stage.BUILDING if each.stage == Stage.READING else each.stage for each in class_progress)
    return [(stage, counts[stage]) for stage in Stage if stage != Stage.READING]


def shared_problems(class_progress: list[Progress]) -> list[tuple[str, list[Progress]]]:
    """Each problem's message with those who have it, the commonest first: that one is worth telling the whole room."""
    stuck: dict[str, list[Progress]] = defaultdict(list)
    for each in class_progress:
        for message in dict.fromkeys(problem["message"] for problem in each.problems):
            stuck[message].append(each)
    return sorted(stuck.items(), key=lambda item: -len(item[1]))
