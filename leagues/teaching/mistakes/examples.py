"""The nameless example that a class's projector shows. It is a row, so that it reaches any tab or device."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from leagues.classes.board import Misunderstanding
from leagues.models import League
from leagues.teaching.models import Diagnosis, Example
from leagues.teaching.shelf import missions_for
from robots.engine import Program
from robots.missions import Mission, Showing
from robots.missions.mistakes import telling_duel, telling_game
from tablebots.kit import rows
from tablebots.kit.looks import ROOKIE
from tablebots.kit.refusals import Refusal
from tablebots.kit.story import story
from tablebots.kit.wording import say
from tablebots.missions.playing import cut_short, seats

SHOWN_FOR = timedelta(minutes=20)  # So that one that is forgotten doesn't cover the next lesson's ladder.


@dataclass(frozen=True)
class Scene:
    """All that is shown. Nothing in it tells whose work it is: not a name, and not a robot's face."""

    found: Misunderstanding
    program: Program
    mission: Mission
    showing: Showing

    @property
    def ending(self) -> str:
        return say(self.showing.message)

    @property
    def story(self) -> dict[str, Any]:
        mission = replace(self.mission, rivals=tuple(replace(rival, name="") for rival in self.mission.rivals))
        seated = seats(mission, self.program, name=_("This robot"), look=ROOKIE)
        return story(seated, cut_short(self.showing), lives=mission.lives, flags=mission.goal.visit)


@transaction.atomic
def show_example(*, league: League, diagnosis: UUID | None, kind: str) -> Example:
    """In place of any other."""
    league.lock()
    chosen = rows.locked_or_none(Diagnosis.objects.filter(pk=diagnosis, pupil__league=league)) if diagnosis else None
    if chosen is None or kind not in [found.kind for found in chosen.misunderstandings()]:
        raise Refusal(_("That example is no longer there. Pick another."), code="no-example", status=409)
    columns = {"diagnosis": chosen, "kind": kind, "until": timezone.now() + SHOWN_FOR}
    return Example.objects.update_or_create(league=league, defaults=columns)[0]


def hide_example(*, league: League) -> None:
    Example.objects.filter(league=league).update(until=timezone.now())


def example_on_show(league: League) -> Example | None:
    return Example.objects.filter(league=league, until__gt=timezone.now()).first()


def scene_of(example: Example) -> Scene | None:
    """None if its mission has gone."""
    diagnosis = example.diagnosis
    built_in = missions_for(example.league).get(diagnosis.mission)
    if diagnosis.mission and not built_in:
        return None
    title, program = say(built_in.mission.title) if built_in else "", diagnosis.program
    found = next(found for found in diagnosis.misunderstandings(title) if found.kind == example.kind)
    if built_in:
        return Scene(found, program, built_in.mission, telling_game(built_in.mission, program, found.finding))
    return Scene(found, program, *telling_duel(program, found.finding))
