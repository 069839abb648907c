"""How far each pupil has got, in a number of queries that doesn't depend on the class's size."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db import models
from django.db.models import Exists, OuterRef, Subquery
from django.utils.translation import gettext_lazy as _

from leagues.classes.access import pupils_of
from leagues.ladder.tables import table_of
from leagues.models import Entry, League, Membership
from robots.missions.mistakes import Finding, Kind
from tablebots.bots.models import BotVersion
from tablebots.kit.wording import say, worded

Status = BotVersion.Status


class Stage(models.TextChoices):
    ABSENT = "absent", _("Not signed in yet")
    BUILDING = "building", _("No bot yet")
    READING = "reading", _("Reading a photo")
    STUCK = "stuck", _("Needs help")
    READY = "ready", _("Works, not entered")
    ENTERED = "entered", _("On the ladder")


@dataclass(frozen=True)
class Misunderstanding:
    """A finding in one piece of a pupil's work, in the reader's language."""

    finding: Finding
    diagnosis: UUID
    cards: int
    mission: str = ""  # A slug. Empty for a bot.
    title: str = ""
    classmate: UUID | None = None  # Who had these cards first.

    @property
    def kind(self) -> Kind:
        return self.finding.kind

    @property
    def label(self) -> str:
        return say(self.kind.label)

    @property
    def message(self) -> str:
        return say(self.finding.message)

    @property
    def question(self) -> str:
        return say(self.finding.question)


Finder = Callable[[League], Mapping[UUID, list[Misunderstanding]]]
_FINDERS: list[Finder] = []


def finds_misunderstandings(finder: Finder) -> Finder:
    """For a higher layer, which gives them by pupil, in a fixed number of queries."""
    _FINDERS.append(finder)
    return finder


class Snag(NamedTuple):
    """The mission that a pupil is stuck on."""

    mission: str  # A slug.
    title: str
    tried_at: datetime


SnagFinder = Callable[[League], Mapping[UUID, Snag]]
_SNAG_FINDERS: list[SnagFinder] = []


def finds_snags(finder: SnagFinder) -> SnagFinder:
    """As `finds_misunderstandings`."""
    _SNAG_FINDERS.append(finder)
    return finder


@dataclass(frozen=True)
class Progress:
    pupil: Membership
    newest: BotVersion | None  # Of any of their bots, but not one that they have put aside.
    has_working_bot: bool
    entry: Entry | None  # Their best.
    newest_is_entered: bool
    misunderstandings: list[Misunderstanding]  # In their latest attempt at a mission, and then in their newest bot.
    last_snag: Snag | None

    @property
    def snag(self) -> Snag | None:
        """Unless they have gone on to a bot since."""
        has_moved_on = self.last_snag and self.newest and self.newest.created_at > self.last_snag.tried_at
        return None if has_moved_on else self.last_snag

    @property
    def stage(self) -> Stage:
        """The newest try counts: a pupil with a bot on the ladder can be stuck on the next one, or on a mission."""
        if self.snag:
            return Stage.STUCK
        if self.newest is None:
            return Stage.BUILDING if self.pupil.user.last_login else Stage.ABSENT
        if self.newest.status == Status.READING:
            return Stage.READING
        if self.newest.status != Status.OK:
            return Stage.STUCK
        return Stage.ENTERED if self.entry else Stage.READY

    @property
    def problems(self) -> list[dict[str, Any]]:
        if self.newest is None or self.newest.status in (Status.OK, Status.READING):
            return []
        return worded(self.newest.problems)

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
    found = {pupil: theirs for find in _FINDERS for pupil, theirs in find(league).items()}
    snags = {pupil: snag for find in _SNAG_FINDERS for pupil, snag in find(league).items()}
    return [
        Progress(
            pupil,
            newest.get(pupil.newest),
            pupil.works,
            best.get(pupil.pk),
            pupil.newest in entered,
            found.get(pupil.pk, []),
            snags.get(pupil.pk),
        )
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


class Case(NamedTuple):
    pupil: Membership
    found: Misunderstanding
    classmate: Membership | None


@dataclass(frozen=True)
class Group:
    """The pupils who share a misunderstanding."""

    cases: list[Case]  # One for each pupil.

    @property
    def example(self) -> Misunderstanding:
        """From the mission where it is commonest, the one with the fewest cards: the easiest to see from afar."""
        counts = Counter(case.found.mission for case in self.cases)
        return min((case.found for case in self.cases), key=lambda found: (-counts[found.mission], found.cards))


def shared_misunderstandings(class_progress: list[Progress]) -> list[Group]:
    """The commonest first. Of equals, a cause goes before its signs."""
    pupils: dict[UUID | None, Membership] = {each.pupil.pk: each.pupil for each in class_progress}
    cases: dict[Kind, dict[UUID, Case]] = {kind: {} for kind in Kind}
    for each in class_progress:
        for found in each.misunderstandings:
            cases[found.kind].setdefault(each.pupil.pk, Case(each.pupil, found, pupils.get(found.classmate)))
    groups = [Group(list(by_pupil.values())) for by_pupil in cases.values() if by_pupil]
    return sorted(groups, key=lambda group: -len(group.cases))
