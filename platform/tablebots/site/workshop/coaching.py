"""Asking the coach, and the job that answers."""

import time
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from leagues.access import coach_offered
from leagues.models import League
from robots import engine
from robots.messages import Sentence, wording_of
from tablebots.accounts.models import User
from tablebots.accounts.quotas import COACH_SECONDS, lock_account
from tablebots.bots.models import BotVersion
from tablebots.bots.services import require_ok
from tablebots.jobs.claims import Claim
from tablebots.jobs.kinds import job
from tablebots.kit.refusals import Refusal
from tablebots.site.workshop.models import Consultation
from tablebots.site.workshop.opposition import Field, field_for

Status = Consultation.Status

STINT_SECONDS = 2  # Of processor time. Then the worker is given back, so that others don't wait for the coach.
MOST_STINTS = 15  # For one question. Asking again goes on from there.
REPORT_SECONDS = 0.4  # Between two writes of progress.
_DONE = {"status": Status.DONE, "progress": 1}

NO_RIVALS = Sentence("coach.no-rivals", gettext_noop("This ladder has no other bots yet. Try the house bots."))
STUCK = Sentence("coach.stuck", gettext_noop("The coach got stuck on this one. Try a smaller bot."))


def leagues_for(player: User) -> QuerySet[League]:
    """The ladders that the player may be coached against."""
    return League.objects.visible_to(player).filter(coach=True)


def require_coach(*, player: User, version: BotVersion, league: League | None = None) -> None:
    if not coach_offered(player, version) or (league and not league.coach):
        raise Refusal(_("Your league's organiser has switched the coach off."), code="no-coach", status=403)


@transaction.atomic
def ask_coach(*, player: User, version: BotVersion, league: League | None, guards: bool = False) -> Consultation:
    """Queue the question, unless its answer is known. The caller has checked that it is the player's version.

    With no league, it is about the guards or else the house bots.
    """
    require_coach(player=player, version=version, league=league)
    require_ok(version)
    guards = guards and league is None
    field = field_for(version, league, guards=guards)
    if not field.rivals:
        raise _no_rivals()
    lock_account(player)
    fields = _known(player, version, field) or {"status": Status.WAITING, "advice": None, "stints": 0, "progress": 0}
    if fields["status"] == Status.WAITING:
        COACH_SECONDS.check(player)
        if waiting := _waiting(player.pk).filter(version=version, league=league, guards=guards).first():
            return waiting
    consultation, _created = Consultation.objects.update_or_create(
        version=version, league=league, guards=guards, defaults=fields | _fault("") | {"asked_at": timezone.now()}
    )
    if consultation.status == Status.WAITING:
        consult.request(player.pk)
    return consultation


def is_outdated(consultation: Consultation) -> bool:
    """Whether the opponents, or the rules, have changed since."""
    version = consultation.version
    return consultation.key != field_for(version, consultation.league, guards=consultation.guards).key(version.program)


def _known(player: User, version: BotVersion, field: Field) -> dict[str, Any] | None:
    """Only the player's own answers are reused: an instant one would tell them that a rival has the same cards."""
    same = Consultation.objects.filter(
        version__bot__owner=player, key=field.key(version.program), advice__complete=True
    )
    if found := same.first():
        return _DONE | {"advice": found.advice, "key": found.key, "rivals": field.rivals, "notes": {}}
    return None


def _waiting(player_id: int | str) -> QuerySet[Consultation]:
    waiting = Consultation.objects.filter(version__bot__owner=int(player_id), status=Status.WAITING)
    return waiting.order_by("asked_at", "pk")


def _no_rivals() -> Refusal:
    return Refusal(NO_RIVALS(), code="no-rivals", status=409)


def _fault(message: str) -> dict[str, Any]:
    return {"fault": str(message), "fault_wording": wording_of(message)}


def _give_up(player_id: str) -> None:
    _waiting(player_id).update(status=Status.FAILED, **_fault(STUCK()))


# Keyed by player, so that players take turns and one player's questions are charged one after another.
@job("consult-coach", seconds=120, on_give_up=_give_up)
def consult(claim: Claim) -> None:
    consultation = _waiting(claim.key).select_related("version__bot__owner", "league").first()
    if consultation is None:
        return
    try:
        fields = _stint(consultation)
    except Refusal as refusal:
        fields = {"status": Status.DONE if consultation.advice else Status.FAILED} | _fault(refusal.unworded)
    with claim.finish():
        Consultation.objects.filter(pk=consultation.pk).update(**fields)
        if _waiting(claim.key).exists():
            consult.request(claim.key)


def _stint(consultation: Consultation) -> dict[str, Any]:
    """Think for a while, and say what to change in the row."""
    version, player = consultation.version, consultation.version.bot.owner
    assert player
    field = field_for(version, consultation.league, guards=consultation.guards)
    if not field.rivals:
        raise _no_rivals()
    if known := _known(player, version, field):
        return known
    COACH_SECONDS.check(player)
    started, reported = time.thread_time(), 0.0

    def report(done: int, total: int) -> None:
        nonlocal reported
        if time.monotonic() - reported > REPORT_SECONDS:
            Consultation.objects.filter(pk=consultation.pk).update(progress=done / total)
            reported = time.monotonic()

    key, stints = field.key(version.program), consultation.stints + 1
    notes = consultation.notes  # The engine starts them afresh if the opponents have changed.
    opponents = [("", program) for program in field.programs]
    advice = engine.coach(
        version.program, opponents, seconds=STINT_SECONDS, known=notes, progress=report, clock=time.thread_time
    )
    COACH_SECONDS.record(player, time.thread_time() - started)
    fields = {"advice": advice.to_json(), "key": key, "rivals": field.rivals, "stints": stints}
    fields["notes"] = {} if advice.complete else notes
    return fields | _DONE if advice.complete or stints >= MOST_STINTS else fields
