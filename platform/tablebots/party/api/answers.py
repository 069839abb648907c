"""The shapes of what the party's routes answer. Some only describe what `state` and `records_json` build."""

from typing import Any

from rest_framework import serializers as s

from robots.party import Verdict
from tablebots.party.api.records_json import records_json
from tablebots.party.api.requests import MODES, SIDES, SPEEDS
from tablebots.party.models import Game, Group, Membership, Player, Status, Team
from tablebots.party.records import Records
from tablebots.party.services.groups import may_invite
from tablebots.party.state import Json, game_json

VERDICTS = [verdict.value for verdict in Verdict]


class PartySeatSerializer(s.ModelSerializer[Player]):
    class Meta:
        model = Player
        fields = ["id", "name", "colour", "picture"]


class PartyPlayerSerializer(PartySeatSerializer):
    class Meta(PartySeatSerializer.Meta):
        fields = [*PartySeatSerializer.Meta.fields, "retired"]


class PartyTeamSerializer(s.ModelSerializer[Team]):
    players = PartySeatSerializer(many=True)

    class Meta:
        model = Team
        fields = ["id", "name", "listed", "players"]


class PartyMemberSerializer(s.ModelSerializer[Membership]):
    id = s.UUIDField(source="user.public_id")
    name = s.CharField(source="user.name")

    class Meta:
        model = Membership
        fields = ["id", "name", "keeper"]


class PartyGroupSerializer(s.ModelSerializer[Group]):
    members = PartyMemberSerializer(source="memberships", many=True)
    invite_code = s.SerializerMethodField(help_text="Shown only to the keeper.")

    class Meta:
        model = Group
        fields = ["id", "name", "members", "invite_code"]

    def get_invite_code(self, group: Group) -> str | None:
        return group.invite_code if may_invite(self.context["request"].user, group) else None


class PartyRoundSerializer(s.Serializer[Any]):
    number = s.IntegerField()
    robot = s.CharField()
    speed = s.ChoiceField(SPEEDS, allow_null=True)
    off = s.IntegerField(required=False)
    side = s.ChoiceField(SIDES, required=False, allow_null=True)
    pick = s.CharField(required=False, allow_null=True)
    chips = s.IntegerField(required=False)
    guesses = s.DictField(child=s.IntegerField(), required=False)
    sides = s.DictField(child=s.CharField(allow_null=True), required=False)
    picks = s.DictField(child=s.CharField(allow_null=True), required=False)
    scores = s.DictField(child=s.IntegerField(), required=False)
    board = s.IntegerField(required=False)
    target = s.CharField(required=False)
    seconds = s.FloatField(required=False, allow_null=True)
    usual = s.CharField(
        required=False, allow_null=True, help_text="The object that this time means at the robot player's usual pace."
    )


class PartyChangeSerializer(s.Serializer[Any]):
    revision = s.IntegerField()
    by = s.CharField(allow_blank=True)


class PartyTurnSerializer(s.Serializer[Any]):
    board = s.IntegerField(help_text="The index of the board whose track is shown.")
    speed = s.ChoiceField(SPEEDS)
    arrived = s.BooleanField(help_text="Whether the second beep has sounded.")
    replays = s.IntegerField()
    guessed = s.ListField(child=s.UUIDField(), help_text="The players whose secret guesses are in.")


class PartyTableSerializer(s.Serializer[Any]):
    mode = s.ChoiceField(MODES)
    normal_speed_only = s.BooleanField()
    fixed_robot = s.BooleanField()
    without_box = s.BooleanField()
    players = s.ListField(child=s.CharField())
    seats = PartySeatSerializer(many=True)
    phones = s.ListField(child=s.UUIDField(), help_text="The players who are on their own phones.")
    status = s.ChoiceField(Status.values)
    finished = s.BooleanField()
    revision = s.IntegerField()
    changes = s.DictField(
        child=s.DictField(child=PartyChangeSerializer()),
        help_text="By round, and by `start`, `speed`, `team` or a player's id: the last change to that part.",
    )
    round = s.IntegerField(allow_null=True, help_text="The round to play next.")
    round_count = s.IntegerField()
    robot = s.CharField(allow_null=True, help_text="The robot player of that round.")
    turn = PartyTurnSerializer(allow_null=True)
    rounds = PartyRoundSerializer(many=True)
    chips = s.IntegerField(required=False, help_text="Team only.")
    verdict = s.ChoiceField(VERDICTS, required=False, allow_null=True)
    scores = s.DictField(child=s.IntegerField(), required=False, help_text="Versus only.")
    winners = s.ListField(child=s.CharField(), required=False)


class PartyScreenSerializer(PartyTableSerializer):
    rematch = s.CharField(allow_null=True, help_text="After “Same again”, the code to follow.")


class PartyPhoneSerializer(PartyScreenSerializer):
    me = s.UUIDField(allow_null=True)
    pick = s.CharField(allow_null=True, help_text="This player's secret guess.")


class PartyGameSerializer(PartyTableSerializer):
    id = s.UUIDField()
    group = s.UUIDField()
    team = s.UUIDField(allow_null=True)
    played_on = s.DateField()
    place = s.CharField()
    note = s.CharField()
    totals_only = s.BooleanField()
    screen_code = s.CharField(allow_null=True)
    phone_code = s.CharField(allow_null=True)

    def to_representation(self, instance: Game) -> Json:
        return game_json(instance)


class PartyTargetSerializer(s.Serializer[Any]):
    target = s.CharField()


class PartyStopSerializer(s.Serializer[Any]):
    object = s.CharField()
    at = s.ListField(child=s.FloatField())
    distance = s.FloatField()


class PartyBoardSerializer(s.Serializer[Any]):
    index = s.IntegerField()
    number = s.IntegerField()
    line = s.ListField(child=s.ListField(child=s.FloatField()))
    stops = PartyStopSerializer(many=True)


class PartyTeamScoreSerializer(s.Serializer[Any]):
    game = s.UUIDField()
    played_on = s.DateField()
    chips = s.IntegerField()


class PartyTeamRecordSerializer(s.Serializer[Any]):
    team = PartyTeamSerializer()
    variant = s.CharField()
    best = PartyTeamScoreSerializer()
    mean = s.FloatField()
    trend = s.FloatField(allow_null=True, help_text="The mean of up to 5 latest games, less that of those before.")
    scores = PartyTeamScoreSerializer(many=True)


class PartyVersusRecordSerializer(s.Serializer[Any]):
    player = PartySeatSerializer()
    games = s.IntegerField()
    wins = s.IntegerField()
    chips = s.IntegerField()
    best = s.IntegerField()
    chips_per_round = s.FloatField()


class PartyReadingSerializer(s.Serializer[Any]):
    robot = PartySeatSerializer()
    reader = PartySeatSerializer(allow_null=True)
    guesses = s.IntegerField()
    exact = s.IntegerField()
    one_off = s.IntegerField()
    short = s.IntegerField()
    past = s.IntegerField()
    score = s.FloatField(help_text="From 0 to 1: an exact guess counts 1, and one off counts half.")


class PartyPaceSerializer(s.Serializer[Any]):
    player = PartySeatSerializer()
    speed = s.ChoiceField(SPEEDS)
    seconds = s.FloatField(help_text="The median time for a whole track.")
    rounds = s.IntegerField()


class PartyRecordsSerializer(s.Serializer[Any]):
    teams = PartyTeamRecordSerializer(many=True)
    versus = PartyVersusRecordSerializer(many=True)
    robots = PartyReadingSerializer(many=True)
    pairs = PartyReadingSerializer(many=True)
    paces = PartyPaceSerializer(many=True)

    def to_representation(self, instance: Records) -> Json:
        return records_json(instance)


class PartyBestTeamSerializer(s.Serializer[Any]):
    rank = s.IntegerField()
    team = s.UUIDField()
    team_name = s.CharField()
    chips = s.IntegerField()
    verdict = s.ChoiceField(VERDICTS)
    played_on = s.DateField()
