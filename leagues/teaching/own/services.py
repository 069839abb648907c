"""Writing, changing, copying and deleting a class's own missions. Locks go: account, league, mission."""

import json
from itertools import chain, count
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from leagues.models import League
from leagues.teaching import quotas
from leagues.teaching.models import OwnMission
from robots.engine import Program, ProgramError
from robots.missions import Mission, MissionError, judge
from robots.missions.json_form import MAX_NAME, parse_with_solution
from tablebots.accounts.metering import metered
from tablebots.accounts.models import User
from tablebots.kit import rows
from tablebots.kit.refusals import Refusal
from tablebots.kit.renaming import erase
from tablebots.missions.added import start_afresh
from tablebots.missions.quotas import MISSION_SECONDS

Given = bytes | dict[str, Any]
"""A mission's file: its bytes, or its JSON."""


def write_mission(*, league: League, organiser: User, given: Given) -> OwnMission:
    """A draft, unless it comes with a solution that the judge passes."""
    quotas.OWN_MISSIONS.check(league.own_missions.count() + 1)  # Before the costly part. `_add` makes sure.
    mission, solution_text = _judged(given, organiser)
    return _add(league, body=mission.to_json(), solution_text=solution_text)


def change_mission(*, own: OwnMission, organiser: User, given: Given, revision: int | None = None) -> OwnMission:
    """New rules void the proof and everyone's attempts, but no star. New texts change nothing else.

    With the `revision` that the change was made to, it is refused if there has been another since.
    """
    mission, solution_text = _judged(given, organiser)
    with transaction.atomic():
        rows.lock(own)
        if revision not in (None, own.revision):
            message = _("This mission was changed elsewhere after you opened it. Save again to replace that change.")
            raise Refusal(message, code="changed-elsewhere", status=409)
        if mission.rules != own.mission.rules:
            start_afresh(slug=own.slug)
            rows.update(own, solution_text="", ruled_out=None, searcher=None)
        if mission != own.mission:
            rows.update(own, body=mission.to_json(), revision=own.revision + 1)
        if solution_text:
            offer_solution(own, Program.from_text(solution_text))
    return own


@transaction.atomic
def copy_mission(*, own: OwnMission, league: League) -> OwnMission:
    """With its proof, and with nobody's work. The caller has checked that she organises that league."""
    league.lock()
    body = own.body | {"title": _free_title(league, own.mission.title)}
    return _add(league, body=body, solution_text=own.solution_text, ruled_out=own.ruled_out)


@transaction.atomic
def delete_mission(*, own: OwnMission) -> None:
    own.league.lock()
    erase([own])


def offer_solution(own: OwnMission, passing: Program) -> None:
    """Keep it if it is the smallest so far. The caller holds the mission's lock."""
    if own.par is None or passing.size < own.par:
        rows.update(own, solution_text=passing.to_text())


@transaction.atomic
def _add(league: League, **columns: Any) -> OwnMission:
    league.lock()
    quotas.OWN_MISSIONS.check(league.own_missions.count() + 1)
    return league.own_missions.create(**columns)


def _free_title(league: League, title: str) -> str:
    """With a number if it is taken, as the grid and the pupils tell missions apart by nothing else."""
    taken = {own.mission.title for own in league.own_missions.all()}
    endings = (f" ({number})" for number in count(2))
    titles = chain([title], (title[: MAX_NAME - len(ending)] + ending for ending in endings))
    return next(each for each in titles if each not in taken)


def _judged(given: Given, organiser: User) -> tuple[Mission, str]:
    """The mission, and the text of the solution that it claims, if that really passes."""
    is_file = isinstance(given, bytes)
    with metered(organiser, MISSION_SECONDS):
        try:
            mission, claimed = parse_with_solution(given if isinstance(given, bytes) else _as_text(given))
        except MissionError as error:
            raise Refusal(error.message, code="bad-mission", field="file" if is_file else "mission") from None
        try:
            return mission, claimed.to_text() if claimed and judge(mission, claimed).passed else ""
        except ProgramError:
            return mission, ""


def _as_text(data: dict[str, Any]) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
