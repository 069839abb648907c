from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from robots.engine.arena import MAX_ROBOTS, MIN_ROBOTS
from tablebots.bots.serializers import GivenProgramField, ProgramField
from tablebots.site.workshop.chances import LARGEST_SEED, RESULTS
from tablebots.site.workshop.lineups import BUILT_IN_BOTS
from tablebots.site.workshop.models import Consultation


def _chances() -> serializers.ListField:
    return serializers.ListField(child=serializers.FloatField())


def _square_maps(help_text: str) -> serializers.ListField:
    row = serializers.ListField(child=serializers.FloatField(allow_null=True))
    return serializers.ListField(child=serializers.ListField(child=row), help_text=help_text)


class FighterSerializer(serializers.Serializer[Any]):
    """A bot, named in exactly one way."""

    house = serializers.ChoiceField(list(BUILT_IN_BOTS), required=False, help_text="A house bot, a boss or a guard.")
    version = serializers.UUIDField(required=False)
    entry = serializers.UUIDField(required=False)
    challenge = serializers.UUIDField(required=False)
    program = GivenProgramField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs) != 1:
            raise serializers.ValidationError(
                _("Give each bot exactly one of house, version, entry, challenge and program.")
            )
        return attrs


class LineupSerializer(serializers.Serializer[Any]):
    bots = FighterSerializer(many=True, min_length=MIN_ROBOTS, max_length=MAX_ROBOTS)  # type: ignore[call-arg]


class WantedGameSerializer(LineupSerializer):
    seed = serializers.IntegerField(min_value=0, max_value=LARGEST_SEED, required=False)
    find = serializers.ChoiceField(RESULTS, required=False, help_text="Search on from the seed for this result.")
    seat = serializers.IntegerField(min_value=0, max_value=MAX_ROBOTS - 1, default=0, help_text="Whose result.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["seat"] >= len(attrs["bots"]):
            raise serializers.ValidationError({"seat": _("There is no bot in that seat. Seats count from 0.")})
        return attrs


class DuelOddsSerializer(serializers.Serializer[Any]):
    wins = _chances()
    draw = serializers.FloatField()
    exact = serializers.BooleanField()


class ForecastSerializer(DuelOddsSerializer):
    names = serializers.ListField(child=serializers.CharField())
    games = serializers.IntegerField(allow_null=True, help_text="How many games were sampled, if any.")
    margin = serializers.FloatField(help_text="Half the width of a 95% interval round each chance.")
    lengths = _chances()
    mean_turns = serializers.FloatField()
    out_of_time = serializers.FloatField()
    squares = _square_maps("The chance of a win by seat, y and x of the start.")
    squares_facing_north = _square_maps("The same, for starts that face north.")


class ArenaGameSerializer(serializers.Serializer[Any]):
    names = serializers.ListField(child=serializers.CharField())
    seed = serializers.IntegerField()
    start = serializers.ListField(child=serializers.DictField())
    turns = serializers.ListField(
        child=serializers.ListField(child=serializers.DictField()),
        help_text="By turn and seat. A move has `path` and `stored` only if you may see that bot's cards.",
    )
    winner = serializers.IntegerField(allow_null=True)


class PracticeMatchupSerializer(DuelOddsSerializer):
    name = serializers.CharField()


class PracticeSerializer(serializers.Serializer[Any]):
    score = serializers.FloatField(help_text="Against the four house bots.")
    trial = serializers.FloatField(help_text="Against the twelve guards, as on a summit ladder.")
    exact = serializers.BooleanField()
    matchups = PracticeMatchupSerializer(many=True, help_text="The house bots and the bosses.")
    guards = PracticeMatchupSerializer(many=True)


class BothFormsSerializer(serializers.Serializer[Any]):
    program = ProgramField()
    text = serializers.CharField()


class CoachQuestionSerializer(serializers.Serializer[Any]):
    league = serializers.SlugField(required=False, allow_null=True, help_text="Its guards and leaders, or its top ten.")
    guards = serializers.BooleanField(
        default=False, help_text="With no league: the guards, in place of the house bots."
    )


class ConsultationSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    version = serializers.UUIDField()
    league = serializers.CharField(allow_null=True)
    guards = serializers.BooleanField()
    status = serializers.CharField(help_text=f"One of {', '.join(Consultation.Status.values)}.")
    progress = serializers.FloatField()
    fault = serializers.CharField(allow_blank=True)
    advice = serializers.DictField(allow_null=True)
    changes_withheld = serializers.BooleanField(help_text="By a league. The advice then has no `hints` and no `keep`.")


class RunSerializer(serializers.Serializer[Any]):
    bot = serializers.UUIDField(allow_null=True, default=None)
    program = GivenProgramField()
    against = serializers.CharField(help_text="A ticket.")
    failing = serializers.BooleanField(default=False)


class TypedSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(allow_blank=True, trim_whitespace=False)


class SaveSerializer(serializers.Serializer[Any]):
    program = GivenProgramField()
    name = serializers.CharField(allow_blank=True, default="")
    bot = serializers.UUIDField(allow_null=True, default=None)
    back = serializers.CharField(allow_blank=True, default="")
