"""Looking for misunderstandings in a pupil's work, and reading what was found."""

from collections import defaultdict
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from leagues.classes.access import pupils_of
from leagues.classes.board import Misunderstanding, finds_misunderstandings
from leagues.models import League, Membership
from leagues.teaching.models import Diagnosis
from leagues.teaching.shelf import missions_for
from robots.engine import BOSSES, GUARDS, HOUSE_BOTS
from robots.engine.likeness import TELLING_CARDS
from robots.missions import BuiltIn
from robots.missions.mistakes import Finding, in_answer, in_bot
from tablebots.bots.models import BotVersion
from tablebots.bots.origins import original_of
from tablebots.kit.wording import say
from tablebots.missions.models import Attempt


def waiting_attempts() -> QuerySet[Attempt]:
    return Attempt.objects.filter(progress__owner__is_pupil=True, diagnosis=None)


def waiting_versions() -> QuerySet[BotVersion]:
    """Only each bot's newest that works."""
    working = BotVersion.objects.filter(status=BotVersion.Status.OK)
    newer = working.filter(bot=OuterRef("bot"), number__gt=OuterRef("number"))
    return working.filter(~Exists(newer), bot__owner__is_pupil=True, diagnosis=None)


def of_attempt(pupil: Membership, attempt: Attempt, mission: BuiltIn | None) -> Diagnosis:
    """Unsaved. A mission that has gone leaves nothing to find."""
    program, slug, first = attempt.program, attempt.progress.mission, None
    if program.size >= TELLING_CARDS:
        tried = Attempt.objects.filter(progress__owner__in=_class_of(pupil), progress__mission=slug)
        answers = tried.values_list("progress__owner", "program_json")
        first = next((owner for owner, cards in answers if cards == attempt.program_json), None)
    classmate = _classmate(pupil, first)
    found = in_answer(mission.mission, program, par=mission.par, classmate_had_it=bool(classmate)) if mission else []
    columns = _columns(found, classmate)
    return Diagnosis(pupil=pupil, attempt=attempt, mission=slug, cards=program.size, made_at=attempt.made_at, **columns)


def of_version(pupil: Membership, version: BotVersion) -> Diagnosis:
    """Unsaved."""
    program, original = version.program, original_of(version, pupil.user)
    copied = original.name if original and (HOUSE_BOTS | BOSSES | GUARDS).get(original.name) == program else ""
    alike = BotVersion.objects.filter(bot__owner__in=_class_of(pupil), digest=version.digest).order_by("created_at")
    first = None if version.via == BotVersion.Via.SAMPLE else alike.values_list("bot__owner", flat=True).first()
    classmate = _classmate(pupil, first)
    columns = _columns(in_bot(program, copied=copied, classmate_had_it=bool(classmate)), classmate)
    return Diagnosis(pupil=pupil, version=version, cards=program.size, made_at=version.created_at, **columns)


@finds_misunderstandings
def current_misunderstandings(league: League) -> dict[UUID, list[Misunderstanding]]:
    """Work that is still waiting doesn't count yet, so that a pupil doesn't blink out of a group at each try."""
    theirs = Diagnosis.objects.filter(pupil=OuterRef("pk")).order_by("-made_at").values("pk")
    of_attempts, of_versions = (
        pupils_of(league).order_by().values(latest=Subquery(part[:1]))
        for part in (theirs.filter(version=None), theirs.filter(attempt=None))
    )
    missions = missions_for(league)
    found: dict[UUID, list[Misunderstanding]] = defaultdict(list)
    for row in Diagnosis.objects.filter(Q(pk__in=of_attempts) | Q(pk__in=of_versions)).order_by("-mission"):
        if not row.mission:
            found[row.pupil_id] += row.misunderstandings()
        elif row.mission in missions:
            found[row.pupil_id] += row.misunderstandings(say(missions[row.mission].mission.title))
    return found


def _class_of(pupil: Membership) -> QuerySet[Membership, Any]:
    return pupils_of(pupil.league).values("user")


def _classmate(pupil: Membership, user_id: int | None) -> UUID | None:
    others = pupils_of(pupil.league).exclude(pk=pupil.pk)
    return others.filter(user=user_id).values_list("pk", flat=True).first() if user_id else None


def _columns(found: list[Finding], classmate: UUID | None) -> dict[str, Any]:
    return {"findings": [finding.to_json() for finding in found], "classmate": classmate}
