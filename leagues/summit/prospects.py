"""How far an entry is from a seat: the engine's rule for seats, read backwards."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from leagues.models import Climb, Entry
from leagues.summit.opponents import Leader
from robots.engine import Weight
from robots.engine.summit import SEAT_POINTS, SEATS_PER_WEIGHT, built_in_behaviours

LEAST_TRIAL = 0.5


class Status(StrEnum):
    SEATED = "seated"
    BUILT_IN = "built-in"  # It behaves like a guard, a house bot or a boss.
    CHANGING = "changing"  # Nothing true can be said until the next set of leaders has taken over.
    PLAYER_SEATED = "player-seated"
    TWIN = "twin"  # It behaves like a seated leader.
    FULL = "full"  # Every seat that its weight may take is held by a better claim.
    FREE = "free"  # There is a seat for it, but its trial is under one half.


@dataclass(frozen=True)
class Prospect:
    status: Status
    seat: Weight | None = None
    rival: Entry | None = None
    """The leader that is in its way."""
    trial_needed: float | None = None
    """Any higher trial wins a seat, for a bot of this weight that behaves like no leader."""
    gap: float | None = None
    """Rounded up to the tenth of a percent that pages show, so that it never looks like nothing."""

    @property
    def progress(self) -> float:
        """How much of the trial that it needs it has."""
        return 1 - self.gap / self.trial_needed if self.gap and self.trial_needed else 0


def prospect_of(climb: Climb, leaders: Sequence[Leader], *, changing: bool) -> Prospect:
    seated = [(leader.climb, leader.seat) for leader in leaders if leader.climb]
    if seat := next((seat for holder, seat in seated if holder.pk == climb.pk), None):
        return Prospect(Status.SEATED, seat)
    if climb.behaviour in built_in_behaviours():
        return Prospect(Status.BUILT_IN)
    if changing or len(seated) < len(leaders):
        return Prospect(Status.CHANGING)

    # Seats are given out best claim first, so it must come before whoever took the last one that it may have.
    open_to = Weight.of(climb.cards).and_heavier
    holders = [holder for holder, seat in seated if seat in open_to]
    last = holders[-1:] if len(holders) == SEATS_PER_WEIGHT * len(open_to) else []
    own = [holder for holder, _seat in seated if holder.player_id == climb.player_id]
    if own:
        return _short_of(climb, min(own + last, key=_claim), Status.PLAYER_SEATED, rival=own[0].entry)
    if twin := next((holder for holder, _seat in seated if holder.behaviour == climb.behaviour), None):
        return Prospect(Status.TWIN, rival=twin.entry)
    if last:
        return _short_of(climb, last[0], Status.FULL, rival=last[0].entry)
    if climb.trial_points < SEAT_POINTS:
        return Prospect(Status.FREE, trial_needed=LEAST_TRIAL, gap=_gap(climb, LEAST_TRIAL))
    return Prospect(Status.CHANGING)


def _short_of(climb: Climb, holder: Climb, status: Status, *, rival: Entry | None) -> Prospect:
    if _claim(climb) < _claim(holder):  # The seats were read just before they were given out again.
        return Prospect(Status.CHANGING)
    needed = holder.trial.score or 0
    return Prospect(status, rival=rival, trial_needed=needed, gap=_gap(climb, needed))


def _claim(climb: Climb) -> tuple[int, int, str, int]:
    return -climb.trial_points, climb.cards, climb.digest, climb.pk


def _gap(climb: Climb, needed: float) -> float:
    return max(1, math.ceil(1000 * (needed - (climb.trial.score or 0)))) / 1000
