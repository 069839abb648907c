import secrets
import uuid
from datetime import date, datetime
from functools import cached_property
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop, pgettext_lazy

from leagues.models import Entry, League, Membership
from leagues.tournaments.rules.formats import MOST_ENTRANTS, TIE_BREAKS, Format
from leagues.tournaments.rules.recurrence import Recurrence
from leagues.tournaments.rules.results import Result
from robots.engine import Program, Weight
from robots.messages import Message, Sentence
from tablebots.accounts.models import User, Viewer
from tablebots.bots.models import BotVersion
from tablebots.kit.given_names import PLAYER_ALIAS, MayHaveGivenName, built_in_name, given, numbered
from tablebots.kit.names import LONGEST_NAME

FORMATS = [
    # Translators: A tournament in which the loser is out.
    (Format.KNOCKOUT.value, _("Knockout")),
    # Translators: The Swiss system for tournaments.
    (Format.SWISS.value, _("Swiss")),
    (Format.ROUND_ROBIN.value, _("Round robin")),
    # Translators: A tournament with up to six bots in the arena at once.
    (Format.MELEE.value, _("Melee")),
]
WEIGHTS = [
    (Weight.HEAVY.value, _("Bots of any size")),
    (Weight.MIDDLE.value, _("Middleweight: up to 15 cards")),
    (Weight.LIGHT.value, _("Lightweight: up to 7 cards")),
]
USUAL_GAMES = 10
OPEN_CUP_ID = uuid.UUID(int=1)
OPEN_CUP_NAME = Sentence("title.open-cup", gettext_noop("Open Cup"))()
SUMMIT_CUP_IDS = {Weight.LIGHT: uuid.UUID(int=2), Weight.MIDDLE: uuid.UUID(int=3), Weight.HEAVY: uuid.UUID(int=4)}
BUILT_IN_CUPS = {
    OPEN_CUP_ID: OPEN_CUP_NAME,
    SUMMIT_CUP_IDS[Weight.LIGHT]: Sentence("title.lightweight-cup", gettext_noop("Lightweight Cup"))(),
    SUMMIT_CUP_IDS[Weight.MIDDLE]: Sentence("title.middleweight-cup", gettext_noop("Middleweight Cup"))(),
    SUMMIT_CUP_IDS[Weight.HEAVY]: Sentence("title.heavyweight-cup", gettext_noop("Heavyweight Cup"))(),
}
"""The names of the schedules that every site has, by their ids."""
# Translators: The name of a tournament, unless its organiser types another.
NUMBERED_CUP = Sentence("title.cup", gettext_noop("Cup %(number)d"))
CUP_NUMBERS = range(1, 10**9)


def new_seed() -> int:
    return secrets.randbits(63)


class Plan(MayHaveGivenName):
    """What an organiser chooses, for one tournament or for each of a schedule's."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=LONGEST_NAME)
    format = models.CharField(max_length=12, choices=FORMATS)
    games = models.PositiveSmallIntegerField(default=USUAL_GAMES, help_text="In each match.")
    top = models.PositiveSmallIntegerField(null=True, blank=True, help_text="How many of the ladder take part.")
    weight = models.CharField(max_length=10, choices=WEIGHTS, default=Weight.HEAVY.value, help_text="The heaviest.")
    swiss_rounds = models.PositiveSmallIntegerField(null=True, blank=True)
    secret = models.BooleanField(default=False, help_text="Only organisers see the results, until they reveal them.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def name_as_given(self) -> str:
        made = self.built_in_cup
        return given(self.name, made) if made else numbered(self.name, NUMBERED_CUP, CUP_NUMBERS)

    @property
    def built_in_cup(self) -> Message | None:
        """The name of the site's own schedule that this is, or belongs to."""
        return BUILT_IN_CUPS.get(self.pk)

    @property
    def rules(self) -> Format:
        return Format(self.format)

    @property
    def tie_breaks(self) -> tuple[str, ...]:
        """Empty for a format that is not decided on points."""
        return TIE_BREAKS.get(self.rules, ())

    @property
    def most_entrants(self) -> int:
        return self.top or MOST_ENTRANTS[self.rules]

    @property
    def weight_limit(self) -> Weight | None:
        return None if self.weight == Weight.HEAVY else Weight(self.weight)

    @property
    def plan(self) -> dict[str, Any]:
        fields = "name", "format", "games", "top", "weight", "swiss_rounds", "secret"
        return {field: getattr(self, field) for field in fields}


class ScheduleQuerySet(models.QuerySet["Schedule"]):
    def visible_to(self, user: Viewer) -> Self:
        return self.filter(league__in=League.objects.visible_to(user))


class Schedule(Plan):
    """A daily or weekly tournament. Its dates and its time are the league's own."""

    league = models.ForeignKey(League, models.CASCADE, related_name="schedules")
    time = models.TimeField()
    weekday = models.PositiveSmallIntegerField(null=True, blank=True, help_text="0 is Monday. Empty is every day.")
    paused = models.BooleanField(default=False)
    resumes_on = models.DateField(null=True, blank=True, help_text="The day on which a pause ends by itself.")
    next_on = models.DateField(null=True, blank=True)
    last_on = models.DateField(null=True, blank=True)

    objects = ScheduleQuerySet.as_manager()

    @property
    def recurrence(self) -> Recurrence:
        return Recurrence(self.league.zone, self.time, self.weekday)

    @property
    def next_at(self) -> datetime | None:
        return self.recurrence.moment(self.next_on) if self.next_on else None

    @property
    def is_paused(self) -> bool:
        """`paused` stays set past `resumes_on`, until the next tournament is held or the schedule is changed."""
        if self.paused and self.resumes_on:
            return self.league.today < self.resumes_on
        return self.paused

    @property
    def paused_until(self) -> date | None:
        return self.resumes_on if self.is_paused else None

    @property
    def is_built_in(self) -> bool:
        return self.pk in BUILT_IN_CUPS


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def visible_to(self, user: Viewer) -> Self:
        return self.filter(league__in=League.objects.visible_to(user))

    def unfinished(self) -> Self:
        return self.filter(status__in=[Tournament.Status.SCHEDULED, Tournament.Status.RUNNING])


class Tournament(Plan):
    class Status(models.TextChoices):
        # Translators: It has not started.
        SCHEDULED = "scheduled", pgettext_lazy("tournament", "Coming up")
        # Translators: It is going on now.
        RUNNING = "running", pgettext_lazy("tournament", "Playing")
        FINISHED = "finished", pgettext_lazy("tournament", "Finished")
        CANCELLED = "cancelled", pgettext_lazy("tournament", "Cancelled")

    league = models.ForeignKey(League, models.CASCADE, related_name="tournaments")
    schedule = models.ForeignKey(Schedule, models.SET_NULL, null=True, blank=True, related_name="tournaments")
    occurs_on = models.DateField(null=True, blank=True, help_text="Which of its schedule's dates it is.")
    status = models.CharField(max_length=10, choices=Status, default=Status.SCHEDULED)
    failed = models.BooleanField(default=False, help_text="It was cancelled because its work was given up.")
    revealed = models.BooleanField(default=False, help_text="It was secret, until an organiser showed it.")
    shown_step = models.PositiveSmallIntegerField(default=0, help_text="Of an organiser's reveal. 0 before it.")
    seed = models.BigIntegerField(default=new_seed)
    size = models.PositiveSmallIntegerField(default=0)
    rounds = models.PositiveSmallIntegerField(default=0)
    round = models.PositiveSmallIntegerField(default=0, help_text="The last one that has been drawn.")
    starts_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True)
    announced_at = models.DateTimeField(null=True, blank=True, help_text="When its players could see the results.")

    objects = TournamentQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["schedule", "occurs_on"], name="one_tournament_per_date")]
        indexes = [models.Index(fields=["league", "starts_at"])]

    def get_absolute_url(self) -> str:
        return reverse("tournaments:tournament", args=[self.pk])

    @property
    def built_in_cup(self) -> Message | None:
        return BUILT_IN_CUPS.get(self.schedule_id) if self.schedule_id else None

    @property
    def trophy_title(self) -> str:
        return self.name_as_given()

    @property
    def plan(self) -> dict[str, Any]:
        """As it was set up: another like it has a secret of its own to keep."""
        return super().plan | {"secret": self.secret or self.revealed}

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CANCELLED)

    @property
    def is_due(self) -> bool:
        return self.starts_at <= timezone.now()

    @property
    def rounds_played(self) -> int:
        return self.rounds if self.status == self.Status.FINISHED else max(self.round - 1, 0)

    @property
    def moment(self) -> str:
        """It changes whenever an open page has something new to show. Empty once nothing more will."""
        if self.status == self.Status.CANCELLED or (self.is_over and not self.secret):
            return ""
        return f"{self.status}-{self.round}" + (f"-{self.shown_step}" if self.secret else "")

    def shows_results_to(self, user: Viewer) -> bool:
        return not self.secret or self.league.is_organiser(user)


class EntrantQuerySet(models.QuerySet["Entrant"]):
    def with_names(self) -> Self:
        return self.select_related("player", "entry__bot", "membership__user").defer("program_json")

    def gone(self) -> Self:
        """Those whose players are deleted or suspended."""
        return self.filter(Q(player=None) | Q(player__is_active=False), is_house=False)


class Entrant(models.Model):
    """An entry as it was at the start. It has its own copy of the program, so replays outlive the bot."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants", db_index=False)
    seeding = models.PositiveSmallIntegerField()
    player = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="entrants")
    entry = models.ForeignKey(Entry, models.SET_NULL, null=True, blank=True, related_name="entrants")
    membership = models.ForeignKey(Membership, models.SET_NULL, null=True, blank=True, related_name="entrants")
    version = models.ForeignKey(BotVersion, models.SET_NULL, null=True, blank=True, related_name="entrants")
    is_house = models.BooleanField()
    program_json = models.JSONField()
    kept_bot_name = models.CharField(max_length=LONGEST_NAME, blank=True)
    kept_player_name = models.CharField(max_length=LONGEST_NAME, blank=True)
    rank = models.PositiveSmallIntegerField(null=True, blank=True)
    podium_place = models.PositiveSmallIntegerField(null=True, blank=True, help_text="1 to 3: see `fill_podium`.")

    objects = EntrantQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "seeding"], name="seedings_differ")]

    def __str__(self) -> str:
        return self.kept_bot_name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:entrant", args=[self.tournament_id, self.seeding])

    @cached_property
    def program(self) -> Program:
        return Program.from_json(self.program_json)

    @property
    def is_gone(self) -> bool:
        return not self.is_house and (self.player is None or not self.player.is_active)

    @property
    def bot_name(self) -> str:
        if self.is_gone:
            return str(_("A retired bot"))
        if self.entry:
            return self.entry.name
        return built_in_name(self.kept_bot_name) if self.is_house else self.kept_bot_name

    @property
    def look(self) -> str:
        return self.entry.look if self.entry and not self.is_gone else ""

    @property
    def player_name(self) -> str:
        if self.is_house or self.is_gone:
            return str(_("House bot") if self.is_house else _("A former player"))
        return self.membership.name if self.membership else numbered(self.kept_player_name, PLAYER_ALIAS)


class Match(models.Model):
    """A duel, a heat or a bye. Its result is written once. Each list is by seat, but for `seeds` and `winners`."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="matches", db_index=False)
    round = models.PositiveSmallIntegerField()
    slot = models.PositiveSmallIntegerField()
    lineup = models.JSONField(help_text="The entrants' seedings.")
    seeds = models.JSONField(help_text="One for each start.")
    decider = models.CharField(max_length=12, blank=True, help_text="Empty until it is played.")
    wins = models.JSONField(default=list, blank=True)
    places = models.JSONField(default=list, blank=True)
    outlasted = models.JSONField(default=list, blank=True)
    winners = models.JSONField(default=list, blank=True, help_text="The seat that won each game, or null.")
    odds = models.JSONField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "matches"
        constraints = [models.UniqueConstraint(fields=["tournament", "round", "slot"], name="one_match_per_slot")]

    def get_absolute_url(self) -> str:
        return reverse("tournaments:match", args=[self.tournament_id, self.round, self.slot])

    @property
    def result(self) -> Result:
        return Result(self.round, self.slot, tuple(self.lineup), tuple(self.wins), tuple(self.places))


class Visit(models.Model):
    """When a player was last at the home page, and how their entries stood: what news is counted from."""

    player = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    seen_at = models.DateTimeField()
    ranks = models.JSONField(default=dict, help_text="By entry, at `seen_at`.")
    earlier_seen_at = models.DateTimeField(help_text="The end of the visit before.")
    earlier_ranks = models.JSONField(default=dict)
    seated = models.JSONField(default=list, help_text="The entries that held a seat at `seen_at`.")
    reseated = models.JSONField(default=list, help_text="Those that were seen to win or lose one during this visit.")
