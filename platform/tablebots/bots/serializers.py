from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from tablebots.bots.models import Bot, BotVersion
from tablebots.kit.portraits import CHOICES, LOOK_PATTERN
from tablebots.kit.wording import worded

PROGRAM_SCHEMA = {
    "type": "object",
    "description": "A card with its `numbers`, and its children under `yes` and `no`, or `then`.",
    "required": ["card"],
    "properties": {"card": {"type": "string"}, "numbers": {"type": "array", "items": {"type": "integer"}}},
    "additionalProperties": True,
    "example": {"card": "edge", "numbers": [1], "yes": {"card": "turn-right"}, "no": {"card": "forward"}},
}
WORDING_SCHEMA = {
    "type": "object",
    "nullable": True,
    "description": "Which sentence the message is, and its parameters. They are the same in every language.",
    "properties": {"code": {"type": "string"}, "params": {"type": "object", "additionalProperties": True}},
}


@extend_schema_field(PROGRAM_SCHEMA)
class ProgramField(serializers.JSONField):
    pass


@extend_schema_field({"oneOf": [PROGRAM_SCHEMA, {"type": "string", "description": "The text form."}]})
class GivenProgramField(serializers.Field[Any, Any, Any, Any]):
    """A program in either form, as it was sent. `program_from` checks it."""

    def to_internal_value(self, data: Any) -> Any:
        return data


@extend_schema_field(
    {
        "type": "array",
        "items": {
            "type": "object",
            "required": ["code", "message"],
            "properties": {"code": {"type": "string"}, "message": {"type": "string"}, "wording": WORDING_SCHEMA},
            "additionalProperties": True,
        },
    }
)
class ProblemsField(serializers.JSONField):
    def to_representation(self, value: Any) -> Any:
        return worded(value)


class VersionSerializer(serializers.ModelSerializer[BotVersion]):
    program = ProgramField(source="program_json", allow_null=True, read_only=True)
    problems = ProblemsField(read_only=True)
    via = serializers.CharField(read_only=True, help_text="page, sample or api. Empty if 0.1.0 stored it.")

    class Meta:
        model = BotVersion
        fields = [
            "id",
            "bot",
            "number",
            "status",
            "program",
            "problems",
            "source",
            "via",
            "published",
            "dismissed",
            "created_at",
        ]
        read_only_fields = fields


class BotSerializer(serializers.ModelSerializer[Bot]):
    current_version = serializers.UUIDField(source="current_version.pk", default=None, allow_null=True, read_only=True)

    class Meta:
        model = Bot
        fields = ["id", "name", "look", "current_version", "created_at"]
        read_only_fields = ["id", "look", "created_at"]


class LookSerializer(serializers.Serializer[Any]):
    look = serializers.CharField(
        allow_blank=True, help_text=f"`{LOOK_PATTERN}`: a digit for each of {', '.join(CHOICES)}. Empty: by its name."
    )


class NewProgramSerializer(serializers.Serializer[Any]):
    program = GivenProgramField()


class NewPhotoSerializer(serializers.Serializer[Any]):
    photo = serializers.FileField(allow_empty_file=True)  # The reader's own message for an empty file is clearer.


class PublishSerializer(serializers.Serializer[Any]):
    published = serializers.BooleanField()
