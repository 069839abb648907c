"""Missions that aren't built in. The higher layer that keeps them says how to find one, in its `shelf` module:

@finds_missions
def find(user: Viewer, slug: str) -> Added | None: ...

They are then played at the same page and routes as the built-in ones.
"""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from robots.engine import Program
from robots.missions import BuiltIn, Mission, Verdict
from tablebots.accounts.models import Maker, Viewer
from tablebots.kit.refusals import Refusal
from tablebots.missions.models import Attempt, Progress

CHAPTER = "own"


@dataclass(frozen=True)
class Added:
    """As one viewer finds it."""

    slug: str
    mission: Mission
    solution: Program | None
    """None until someone has shown that it can be passed."""
    par_proven: bool
    home_url: str
    """Where its page leads back to, in place of the map."""
    on_attempt: Callable[[Maker, Program, Verdict], None]
    """Called in the transaction that stores an attempt, before it is stored. It may refuse."""
    number: int = 0
    chapter: str = CHAPTER

    @property
    def par(self) -> int | None:
        return self.solution.size if self.solution else None


Playable = BuiltIn | Added
Finder = Callable[[Viewer, str], Added | None]
_FINDERS: list[Finder] = []


def finds_missions(finder: Finder) -> Finder:
    _FINDERS.append(finder)
    return finder


def find_added(user: Viewer, slug: str) -> Added | None:
    return next(filter(None, (find(user, slug) for find in _FINDERS)), None)


def rules_changed() -> Refusal:
    """For an answer to rules that have been replaced. It counts as no try."""
    message = _("This mission has just changed. Load the page again. Your cards are kept.")
    return Refusal(message, code="mission-changed", status=409)


def start_afresh(*, slug: str) -> None:
    """For a mission whose rules have changed. Stars stay. Attempts go, as they would now play out differently."""
    work = Progress.objects.filter(mission=slug)
    work.filter(stars=0).delete()
    Attempt.objects.filter(progress__in=work).delete()
    work.update(best_json=None)
