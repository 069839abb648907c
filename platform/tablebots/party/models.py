import secrets
import uuid
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import get_random_string

from robots import party as rules
from robots.messages import Sentence, gettext_noop
from tablebots.accounts.models import User, Viewer, Visitor
from tablebots.kit.given_names import MayHaveGivenName, given
from tablebots.kit.names import LONGEST_NAME
from tablebots.party.words import MODES, SPEEDS, VARIANTS, VERDICTS, Colour, Picture, Variant

# Codes get typed into a television, so they have no look-alike letters. Twelve of these are 59 bits.
CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def new_code() -> str:
    return get_random_string(12, CODE_LETTERS)


def new_seed() -> int:
    return secrets.randbits(63)


# Translators: The name of a family's first group, until they change it. The table is the one that they sit round.
FIRST_GROUP = Sentence("title.first-group", gettext_noop("Our table"))()


class Groups(models.QuerySet["Group"]):
    def visible_to(self, user: Viewer) -> "Groups":
        return self.filter(memberships__user=user) if isinstance(user, User) else self.none()


class Group(MayHaveGivenName):
    """A family or club. Its row is the lock for its members, players and teams."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=LONGEST_NAME)
    invite_code = models.CharField(max_length=20, unique=True, default=new_code)
    # Then no account shares it. See `handovers.py`.
    visitor = models.OneToOneField(Visitor, models.CASCADE, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    objects = Groups.as_manager()

    class Meta:
        ordering = ["created_at", "id"]

    def name_as_given(self) -> str:
        return given(self.name, FIRST_GROUP)


class Membership(models.Model):
    """An account that shares a group. One of them keeps it: only that one invites, removes and deletes."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="party_memberships")
    keeper = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["group", "user"], name="party_one_membership_each"),
            models.UniqueConstraint(fields=["group"], condition=Q(keeper=True), name="party_one_keeper"),
        ]


class Player(models.Model):
    """Just a name with a face: players need no account."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    group = models.ForeignKey(Group, models.CASCADE, related_name="players")
    name = models.CharField(max_length=LONGEST_NAME)
    name_key = models.TextField()
    namesake = models.PositiveSmallIntegerField(default=0)  # Above 0 only by upgrade: see `holder_of`.
    colour = models.CharField(max_length=10, choices=Colour)
    picture = models.CharField(max_length=10, choices=Picture)
    retired = models.BooleanField(default=False, help_text="Kept for old games, but not offered for new ones.")
    warm_up = models.JSONField(default=dict, help_text="By speed: the pace that they showed in their last warm-up.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at", "name_key"]
        constraints = [
            models.UniqueConstraint(fields=["group", "name_key", "namesake"], name="party_one_player_per_name")
        ]


class Team(models.Model):
    """A set of players who have played a team game together, in whatever order."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    group = models.ForeignKey(Group, models.CASCADE, related_name="teams")
    players = models.ManyToManyField(Player, related_name="teams")
    key = models.TextField(unique=True, help_text="The players' ids, sorted.")
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    listed = models.BooleanField(default=False, help_text="Its name and best scores are on the site's table.")
    barred = models.BooleanField(default=False, help_text="The staff took it off that table.")
    named_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(listed=False) | ~Q(name=""), name="party_listed_team_has_a_name")
        ]

    def __str__(self) -> str:
        """Staff see this, and an unlisted team's name is not for them."""
        return self.name if self.listed else str(self.pk)


class Status(models.TextChoices):
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Games(models.QuerySet["Game"]):
    def visible_to(self, user: Viewer) -> "Games":
        return self.filter(group__memberships__user=user) if isinstance(user, User) else self.none()

    def in_full(self) -> "Games":
        return self.select_related("team").prefetch_related("seats__player", "rounds")


class Game(models.Model):
    """A game is its rounds, and its row is their lock. `status` and `chips` are copied from them for queries."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    group = models.ForeignKey(Group, models.CASCADE, related_name="games")
    team = models.ForeignKey(Team, models.RESTRICT, null=True, related_name="games")
    mode = models.CharField(max_length=10, choices=[(mode.value, label) for mode, label in MODES.items()])
    normal_speed_only = models.BooleanField(default=False)
    fixed_robot = models.BooleanField(default=False)
    without_box = models.BooleanField(default=False)
    typed_totals = models.JSONField(default=list, help_text="For a past game, which has no rounds.")
    place = models.CharField(max_length=LONGEST_NAME, blank=True)
    note = models.TextField(blank=True)
    origin = models.UUIDField(null=True, blank=True, help_text="For an imported game: its id in the file.")
    rematch_of = models.ForeignKey("self", models.SET_NULL, null=True, related_name="rematches")

    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    chips = models.PositiveSmallIntegerField(null=True, help_text="A team's total, once the game is finished.")
    revision = models.PositiveIntegerField(default=0, help_text="Rises with each change, so answers can be ordered.")
    changes = models.JSONField(default=dict, help_text="By round and part: its last change. See `changes.py`.")
    played_on = models.DateField(default=timezone.localdate)
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)

    # Play without the box. The seed gives away every target, so it never leaves the server.
    seed = models.BigIntegerField(default=new_seed)
    replays = models.JSONField(default=dict, help_text="By round: how often it was started again.")
    dealt = models.JSONField(default=dict, help_text="By imported round: its two boards, as files hold no seed.")
    beeps = models.JSONField(default=dict, help_text="By round: the seconds between the beeps, or null if untimed.")
    usual = models.JSONField(default=dict, help_text="By round: where the robot player's usual pace would have led.")
    secret_picks = models.JSONField(default=dict, help_text="By round and seat, until the last one is in.")
    screen_code = models.CharField(max_length=20, unique=True, default=new_code)
    phone_code = models.CharField(max_length=20, unique=True, null=True, blank=True)  # For players' own phones.

    objects = Games.as_manager()

    class Meta:
        ordering = ["-played_on", "-created_at", "id"]
        constraints = [models.UniqueConstraint(fields=["origin", "group"], name="party_one_import_per_game")]

    @property
    def first_id(self) -> uuid.UUID:
        """The same in every group that the game has been imported into."""
        return self.origin or self.pk

    @cached_property
    def players(self) -> list[Player]:
        return [seat.player for seat in self.seats.all()]

    @cached_property
    def setup(self) -> rules.Setup:
        names = tuple(player.name for player in self.players)
        return rules.Setup(rules.Mode(self.mode), names, self.normal_speed_only, self.fixed_robot)

    @cached_property
    def play(self) -> rules.Game:
        return rules.Game(self.setup, {row.number: row.played for row in self.rounds.all()})

    @property
    def next_round(self) -> int | None:
        return None if self.typed_totals else self.play.next_round

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(self.typed_totals) or self.play.totals

    @property
    def outcome(self) -> rules.Outcome | None:
        return rules.outcome_of(self.setup, self.totals) if self.next_round is None else None

    @property
    def winners(self) -> list[Player]:
        return [self.players[seat] for seat in outcome.winners] if (outcome := self.outcome) else []

    @property
    def verdict_label(self) -> str:
        return "" if self.chips is None else str(VERDICTS[rules.verdict_for(self.chips)])

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.normal_speed_only, self.fixed_robot]

    def seat_on(self, phone: str) -> "Seat | None":
        return next((seat for seat in self.seats.all() if seat.phone == phone), None)

    def deal(self, number: int) -> rules.Deal:
        if str(number) in self.dealt:
            return rules.Deal(*(rules.boards()[index] for index in self.dealt[str(number)]))
        return rules.deal(self.seed, number, self.replays.get(str(number), 0))

    def set_speed(self, number: int) -> rules.Speed | None:
        """The speed of a round where the options or the boards decide it."""
        if self.normal_speed_only:
            return rules.Speed.NORMAL
        return self.deal(number).task.speed if self.without_box else None


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="seats")
    position = models.PositiveSmallIntegerField(help_text="Clockwise from 0, the first robot player.")
    phone = models.CharField(max_length=32, blank=True, help_text="The browser that plays this seat: `tablet_of`.")

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["game", "position"], name="party_one_player_per_seat"),
            models.UniqueConstraint(fields=["game", "player"], name="party_one_seat_per_player"),
        ]


class Round(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    speed = models.CharField(max_length=10, blank=True, choices=[(s.value, label) for s, label in SPEEDS.items()])
    # JSON, because a round is always written whole, and `off` has no upper limit.
    guesses = models.JSONField(help_text="A list of {seat, off, side}. A team's joint guess has no seat.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="party_one_round_per_number")]

    @staticmethod
    def columns_for(played: rules.Round) -> dict[str, Any]:
        guesses = [{"seat": seat, "off": guess.off, "side": guess.side} for seat, guess in played.by_seat]
        return {"guesses": guesses, "speed": played.speed or ""}

    @property
    def played(self) -> rules.Round:
        guesses = {g["seat"]: rules.Guess(g["off"], g["side"] and rules.Side(g["side"])) for g in self.guesses}
        joint = guesses.pop(None, None)
        return rules.Round(joint, guesses, rules.Speed(self.speed) if self.speed else None)


class Tally(models.Model):
    """What a game adds to the records. See `tallies.py`."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    totals = models.BinaryField()
    readings = models.BinaryField()
    trips = models.BinaryField()
