"""These describe what `reports.py` makes."""

from typing import Any

from rest_framework import serializers

from robots.missions import Reason
from tablebots.bots.serializers import ProgramField
from tablebots.missions.models import Attempt


class MissionOutlineSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    number = serializers.IntegerField(help_text="On the map. A class's own mission has 0.")
    chapter = serializers.CharField()
    title = serializers.CharField()
    url = serializers.CharField(help_text="The path of its page.")
    par = serializers.IntegerField(allow_null=True, help_text="The fewest cards known to pass. A draft has none.")
    par_proven = serializers.BooleanField()
    passed = serializers.BooleanField()
    stars = serializers.IntegerField(help_text="Your most.")
    tries = serializers.IntegerField()


class MissionProgressSerializer(MissionOutlineSerializer):
    best = ProgramField(allow_null=True, help_text="Your own best program.")
    solution = ProgramField(allow_null=True, help_text="One of `par` cards, once you have passed.")
    next = MissionOutlineSerializer(allow_null=True, help_text="The next mission that you haven't passed.")


class MissionSerializer(MissionProgressSerializer):
    mission = serializers.DictField(help_text="In the form of a mission's file.")
    tasks = serializers.ListField(child=serializers.CharField(), help_text="What it takes to pass.")
    star_tasks = serializers.ListField(child=serializers.CharField(), help_text="What it takes to get more stars.")
    question = serializers.DictField(allow_null=True, help_text='"What will this robot do next?", with its answer.')
    latest = ProgramField(allow_null=True, help_text="Your last attempt.")


class ShowingSerializer(serializers.Serializer[Any]):
    game = serializers.DictField(help_text="As from `POST /games/`. Your robot has seat 0.")
    turn = serializers.IntegerField(help_text="Where to stop, counted from 1.")
    reason = serializers.CharField(help_text=f"One of {', '.join(Reason)}.")
    message = serializers.CharField()


class VerdictSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    chance = serializers.FloatField()
    passed = serializers.BooleanField()
    stars = serializers.IntegerField(help_text="This program's.")
    exact = serializers.BooleanField()
    starts = serializers.IntegerField()
    starts_passed = serializers.IntegerField(allow_null=True)
    summary = serializers.CharField()
    failure = ShowingSerializer(allow_null=True, help_text="A game that goes wrong, unless the chance is 1.")
    success = ShowingSerializer(allow_null=True, help_text="A game that goes well, if it passed.")
    progress = MissionProgressSerializer()


class AttemptSerializer(serializers.ModelSerializer[Attempt]):
    program = ProgramField(source="program_json")
    passed = serializers.BooleanField()

    class Meta:
        model = Attempt
        fields = ["id", "program", "source", "chance", "passed", "stars", "made_at"]
