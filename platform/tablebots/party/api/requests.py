"""The types of what the party's routes take. The rules are the services' job."""

import math
from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers as s

from robots.party import Mode, Side, Speed
from robots.party.stack import BOARD_COUNT
from tablebots.party.paces import LONGEST_TRIP, SHORTEST_TRIP
from tablebots.party.words import Colour, Picture, Variant

MOST_NAMES = 100  # Far more than may play, so that the rules get to say why.
MODES, SIDES, SPEEDS = ([member.value for member in kind] for kind in (Mode, Side, Speed))


class PartyDetailsSerializer(s.Serializer[Any]):
    played_on = s.DateField(required=False, help_text="The players' date. A new game otherwise gets the server's.")
    place = s.CharField(required=False, allow_blank=True)
    note = s.CharField(required=False, allow_blank=True)


class PartySetupSerializer(PartyDetailsSerializer):
    group = s.UUIDField(required=False, help_text="By default the first group that you keep, made if need be.")
    mode = s.ChoiceField(MODES)
    players = s.ListField(
        child=s.CharField(), max_length=MOST_NAMES, help_text="Names, clockwise, the first robot player first."
    )
    normal_speed_only = s.BooleanField(default=False)
    fixed_robot = s.BooleanField(default=False)


class PartyNewGameSerializer(PartySetupSerializer):
    without_box = s.BooleanField(default=False)


class PartyPastGameSerializer(PartySetupSerializer):
    played_on = s.DateField()
    chips = s.IntegerField(required=False, help_text="A team's total.")
    scores = s.DictField(child=s.IntegerField(), required=False, help_text="In versus, each player's total by name.")


class PartyGameChangeSerializer(PartyDetailsSerializer):
    abandoned = s.BooleanField(required=False)
    chips = s.IntegerField(required=False, help_text="For a game that was entered as totals: a team's.")
    scores = s.DictField(child=s.IntegerField(), required=False, help_text="In versus, those to change, by name.")

    def validate(self, fields: dict[str, Any]) -> dict[str, Any]:
        if not fields:
            raise s.ValidationError(_("Say what to change."))
        return fields


class PartyRematchSerializer(s.Serializer[Any]):
    played_on = s.DateField(required=False)
    bring_back = s.BooleanField(default=True, help_text="If false, a removed player gives 409.")


class PartyMergeSerializer(s.Serializer[Any]):
    into = s.UUIDField(help_text="The player who stays.")


class PartySenderSerializer(s.Serializer[Any]):
    seen = s.IntegerField(
        min_value=0,
        required=False,
        help_text="The game's revision as you last saw it. If this round has changed since, the answer is 409.",
    )
    by = s.SlugField(max_length=32, required=False, help_text="A mark by which to know this change in `changes`.")


class PartyScoreSerializer(s.Serializer[Any]):
    off = s.IntegerField(min_value=0, required=False, help_text="Team: the steps from the guess to the target.")
    side = s.ChoiceField(SIDES, required=False, allow_null=True)
    pick = s.CharField(required=False, help_text="Team, without the box: the guessed object, in place of `off`.")
    guesses = s.DictField(child=s.IntegerField(min_value=0), required=False, help_text="Versus: `off` by player.")
    sides = s.DictField(child=s.ChoiceField(SIDES, allow_null=True), required=False)
    picks = s.DictField(child=s.CharField(), required=False)
    speed = s.ChoiceField(SPEEDS, required=False, allow_null=True)
    only_if_new = s.BooleanField(default=False, help_text="Answer 409 rather than replace a different score.")


class PartyBeepsSerializer(s.Serializer[Any]):
    seconds = s.FloatField(min_value=SHORTEST_TRIP, max_value=LONGEST_TRIP, allow_null=True)

    def validate_seconds(self, seconds: float | None) -> float | None:
        if seconds is not None and math.isnan(seconds):
            raise s.ValidationError(_("A valid number is required."))
        return seconds


class PartyPicksSerializer(s.Serializer[Any]):
    picks = s.DictField(child=s.CharField(), allow_empty=False, help_text="The guessed object, by player.")


class PartyWarmUpSerializer(PartyBeepsSerializer):
    seconds = s.FloatField(min_value=SHORTEST_TRIP, max_value=LONGEST_TRIP)
    speed = s.ChoiceField(SPEEDS)
    board = s.IntegerField(min_value=0, max_value=BOARD_COUNT - 1)
    target = s.CharField()


class PartyNameSerializer(s.Serializer[Any]):
    name = s.CharField()


class PartyJoinSerializer(s.Serializer[Any]):
    invite_code = s.CharField(max_length=100)


class PartyNewPlayerSerializer(PartyNameSerializer):
    colour = s.ChoiceField(Colour.values, required=False)
    picture = s.ChoiceField(Picture.values, required=False)


class PartyPlayerChangeSerializer(PartyNewPlayerSerializer):
    retired = s.BooleanField()


class PartyTeamChangeSerializer(s.Serializer[Any]):
    name = s.CharField(allow_blank=True)
    listed = s.BooleanField(help_text="Show the name and best scores on the site's table.")


class PartyVariantSerializer(s.Serializer[Any]):
    variant = s.ChoiceField(Variant.values, default=Variant.STANDARD.value)
