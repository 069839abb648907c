"""What is worked out from the entries. All but the history can be thrown away and rebuilt."""

from collections.abc import Sized
from typing import Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from leagues.models.entries import Entry
from leagues.models.leagues import League
from robots.engine import Tally, Weight
from robots.engine.scoring import UNIT
from tablebots.accounts.models import User


class Contender(models.Model):
    """A program under one version of the rules. A full ladder has two million pairings: they name it by number."""

    rules_version = models.PositiveSmallIntegerField()
    digest = models.CharField(max_length=64, help_text="SHA-256 of the program's canonical JSON.")
    changed_at = models.DateTimeField(
        null=True,
        default=timezone.now,
        db_index=True,
        help_text="When it last joined or left a ladder. Cleared once its unused pairings are pruned.",
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rules_version", "digest"], name="one_contender_per_program")]


class Pairing(models.Model):
    """The odds of one duel, in units of 1e-12, for every league. The rest of the chance is a draw."""

    pk = models.CompositePrimaryKey("first", "second")
    first = models.ForeignKey(Contender, models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(Contender, models.CASCADE, related_name="+")
    first_wins = models.BigIntegerField()
    second_wins = models.BigIntegerField()
    exact = models.BooleanField()

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(first__lte=F("second")), name="pairings_are_stored_once")]


class StandingQuerySet(models.QuerySet["Standing"]):
    def shown(self) -> Self:
        """The table, best first, with names. It leaves out an entry that has gone, or has a newer version."""
        current = self.filter(entry__contender=F("contender"))
        return current.select_related("entry__bot", "entry__membership__user").order_by("position")


class Standing(models.Model):
    """An entry's row in the table. Its sums cover every other row of the league.

    The row outlives its entry until the standings job has taken it out of the others' sums. So however an entry
    goes, the table is known to be stale, and deleting one needs no lock on the league.
    """

    entry = models.OneToOneField(Entry, models.DO_NOTHING, primary_key=True, db_constraint=False)
    league = models.ForeignKey(League, models.CASCADE, related_name="standings", db_index=False)
    contender = models.ForeignKey(Contender, models.PROTECT, related_name="standings")
    wins = models.BigIntegerField(default=0)
    draws = models.BigIntegerField(default=0)
    opponents = models.IntegerField(default=0)
    estimates = models.IntegerField(default=0, help_text="How many of its pairings were sampled.")
    cards = models.PositiveSmallIntegerField(default=0, help_text="Without number cards.")
    position = models.PositiveIntegerField(default=0, help_text="Like the rank, but never shared.")
    rank = models.PositiveIntegerField(default=0)
    earlier_rank = models.PositiveIntegerField(null=True, blank=True, help_text="What movement is counted from.")

    # These are set on the rows of a summit's table.
    trial: float | None = None
    seat: Weight | None = None
    table: Sized | None = None
    # And this by `rivals.marked`.
    beats_rank: int | None = None

    objects = StandingQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["league", "position"])]

    @property
    def bot_name(self) -> str:
        return self.entry.name

    @property
    def look(self) -> str:
        return self.entry.look

    @property
    def player_name(self) -> str:
        return self.entry.player_name

    @property
    def player(self) -> User | None:
        return self.entry.player

    @property
    def is_house(self) -> bool:
        return self.entry.is_house

    @property
    def out_of(self) -> int:
        """How many bots are in its table."""
        return self.opponents + 1 if self.table is None else len(self.table)

    @property
    def weight(self) -> Weight:
        return Weight.of(self.cards)

    @property
    def leader(self) -> bool:
        return self.seat is not None

    @property
    def tally(self) -> Tally:
        return Tally(self.wins, self.draws, self.opponents)

    @property
    def score(self) -> float | None:
        return self.tally.score

    @property
    def win(self) -> float | None:
        return self._mean(self.wins)

    @property
    def draw(self) -> float | None:
        return self._mean(self.draws)

    @property
    def loss(self) -> float | None:
        return self._mean(UNIT * self.opponents - self.wins - self.draws)

    @property
    def exact(self) -> bool:
        return not self.estimates

    @property
    def movement(self) -> int:
        """Places gained."""
        return (self.earlier_rank or self.rank) - self.rank

    def _mean(self, units: int) -> float | None:
        return units / (UNIT * self.opponents) if self.opponents else None


class HistoryPoint(models.Model):
    """Where one version of an entry last stood on one day."""

    entry = models.ForeignKey(Entry, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="history")
    league = models.ForeignKey(League, models.CASCADE, related_name="+")
    day = models.DateField()
    entered_at = models.DateTimeField()
    version_number = models.PositiveIntegerField()
    rank = models.PositiveIntegerField()
    entries = models.PositiveIntegerField()
    score = models.FloatField()
    trial = models.FloatField(null=True, blank=True, help_text="Under summit scoring.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "entered_at", "day"], name="one_point_per_day")]
