"""What is worked out from the entries of a summit league. It can all be thrown away and rebuilt.

Scores belong to one set of leaders. The next set gets scores of its own beside them, and takes over in one small
update, so whoever reads through one `Summit` never sees two sets mixed.
"""

from typing import Self

from django.db import models
from django.db.models import Q

from leagues.models.entries import Entry
from leagues.models.ladder import Contender
from leagues.models.leagues import League
from leagues.models.summit_table import SummitTable
from robots.engine import GUARDS, Program, Tally, Weight

RANKED = Q(stage="ranked")


class ClimbQuerySet(models.QuerySet["Climb"]):
    def unsettled(self) -> Self:
        """Those that the table has still to take in or out. They have an index of their own."""
        return self.filter(~RANKED | Q(entry=None))


class Climb(models.Model):
    """One version's stay on a summit ladder. It outlives its entry until it is out of the table.

    Ids rise in the order of entering, which is what settles the last tie for a seat.
    """

    class Stage(models.TextChoices):
        NEW = "new"
        TRYING = "trying"  # Its duels have been asked for.
        TRIED = "tried"
        RANKED = "ranked"

    league = models.ForeignKey(League, models.CASCADE, related_name="climbs")
    entry = models.OneToOneField(Entry, models.SET_NULL, null=True, related_name="climb")
    contender = models.ForeignKey(Contender, models.PROTECT, related_name="climbs")
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.NEW)
    player_id = models.BigIntegerField(default=0, help_text="0 for the house.")
    # The rest is known once it has been tried.
    cards = models.PositiveSmallIntegerField(default=0)
    digest = models.CharField(max_length=64, blank=True)
    behaviour = models.CharField(max_length=64, blank=True)
    trial_points = models.BigIntegerField(default=0)
    trial_wins = models.BigIntegerField(default=0)
    trial_draws = models.BigIntegerField(default=0)
    trial_estimates = models.PositiveSmallIntegerField(default=0)
    first_rank = models.PositiveIntegerField(null=True, help_text="What movement is counted from on its first day.")

    objects = ClimbQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["league", "-trial_points", "cards", "digest", "id"], name="climbs_by_claim"),
            models.Index(fields=["league"], condition=~RANKED | Q(entry=None), name="unsettled_climbs"),
        ]

    @property
    def trial(self) -> Tally:
        return Tally(self.trial_wins, self.trial_draws, len(GUARDS))


class SummitQuerySet(models.QuerySet["Summit"]):
    def current(self) -> "Summit | None":
        return self.filter(state=Summit.State.CURRENT).first()

    def coming(self) -> "Summit | None":
        return self.filter(state=Summit.State.COMING).first()


class Summit(models.Model):
    """One set of leaders, with the table that is scored against them."""

    class State(models.TextChoices):
        COMING = "coming"
        CURRENT = "current"
        PAST = "past"

    league = models.ForeignKey(League, models.CASCADE, related_name="summits")
    state = models.CharField(max_length=10, choices=State)
    copied = models.JSONField(default=dict, help_text="While it is coming: each share's last current score so far.")
    passed_at = models.DateTimeField(null=True)

    objects = SummitQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "state"], condition=~Q(state="past"), name="one_summit_at_a_time")
        ]

    def table(self, weight: Weight = Weight.HEAVY) -> SummitTable:
        return SummitTable(self, weight)

    def leaders(self) -> dict[int, Program]:
        """By contender."""
        return {seat.contender_id: seat.program for seat in self.seats.all()}


class Seat(models.Model):
    """A leader. It keeps the program, since newcomers still meet a leader that has left until the next set is ready."""

    summit = models.ForeignKey(Summit, models.CASCADE, related_name="seats")
    climb = models.ForeignKey(Climb, models.DO_NOTHING, db_constraint=False, null=True, related_name="+")
    contender = models.ForeignKey(Contender, models.PROTECT, related_name="seats")
    program_json = models.JSONField()
    weight = models.CharField(max_length=10, help_text="Of the seat, which may be heavier than the bot.")

    class Meta:
        ordering = ["pk"]  # The best claim first.

    @property
    def program(self) -> Program:
        return Program.from_json(self.program_json)


class Score(models.Model):
    """An entry's sums against the guards and one set of leaders. Ranks are counted when read, from the index alone.

    Only the holder of the league's lock writes these, so their ids rise in the order of their commits.
    """

    summit = models.ForeignKey(Summit, models.CASCADE, related_name="scores", db_index=False, db_constraint=False)
    climb = models.ForeignKey(Climb, models.DO_NOTHING, related_name="scores", db_index=False, db_constraint=False)
    points = models.BigIntegerField()
    wins = models.BigIntegerField()
    draws = models.BigIntegerField()
    estimates = models.PositiveSmallIntegerField()
    cards = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["climb", "summit"], name="one_score_per_summit")]
        indexes = [
            models.Index(fields=["summit", "-points", "-wins", "climb", "cards"], name="scores_in_order"),
            models.Index(fields=["summit", "id"], name="scores_as_written"),
        ]
