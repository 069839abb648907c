from functools import cached_property
from typing import Any

from django.urls import reverse
from rest_framework import serializers

from leagues.classes.board import Misunderstanding, Progress, Stage
from leagues.classes.cells import LONGEST_TEXT
from leagues.classes.files import ENCODINGS
from leagues.classes.models import Slip
from leagues.classes.namesakes import Line
from leagues.classes.roster import MOST_NAMES, Roster
from robots.missions.mistakes import Kind
from tablebots.bots.serializers import ProblemsField, VersionSerializer
from tablebots.kit.sharing import Link, link_to_share


class ClassListSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(
        required=False, max_length=LONGEST_TEXT, trim_whitespace=False, help_text="As it was pasted."
    )
    file = serializers.FileField(required=False, help_text="In place of `text`: a CSV or text file.")
    encoding = serializers.ChoiceField(
        list(ENCODINGS), default="", allow_blank=True, help_text="The file's. Empty: a guess."
    )
    part = serializers.CharField(
        default="",
        allow_blank=True,
        help_text="Of each name: `whole`, or its `first`, `second` or `last` word. Empty: the likeliest.",
    )
    take = serializers.CharField(
        default="", allow_blank=True, help_text="A column's number from 1, `rows` or `cells`. Empty: the likeliest."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "text" not in attrs and "file" not in attrs:
            raise serializers.ValidationError({"text": self.fields["text"].error_messages["required"]})
        return attrs


class RosterLineSerializer(serializers.Serializer[Line]):
    name = serializers.CharField()
    wanted = serializers.BooleanField()
    note = serializers.CharField()


class RosterSerializer(serializers.Serializer[Roster]):
    names = serializers.ListField(child=serializers.CharField(), help_text="Send these on, to make the accounts.")
    listed_as = serializers.ListField(child=serializers.CharField(), help_text="Send these on with the names.")
    take = serializers.CharField()
    choices = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()), help_text="Each possible `take`, with a label."
    )
    lines = RosterLineSerializer(many=True)
    notes = serializers.ListField(child=serializers.CharField())
    encoding = serializers.SerializerMethodField(help_text="What the file was read as. Null for a text.")
    encoding_is_guess = serializers.SerializerMethodField()

    def get_encoding(self, _roster: Roster) -> str | None:
        return str(self.context["decoded"].encoding) if self.context["decoded"] else None

    def get_encoding_is_guess(self, _roster: Roster) -> bool:
        return bool(self.context["decoded"] and self.context["decoded"].is_guess)


class NewPupilsSerializer(serializers.Serializer[Any]):
    names = serializers.ListField(child=serializers.CharField(), min_length=1, max_length=MOST_NAMES)
    listed_as = serializers.ListField(
        child=serializers.CharField(allow_blank=True),
        required=False,
        max_length=MOST_NAMES,
        help_text="From the preview, one for each name. A later preview then knows those whose names you changed.",
    )


class SlipSerializer(serializers.Serializer[Slip]):
    pupil = serializers.UUIDField(source="pk", help_text="The pupil's id among the league's members.")
    name = serializers.CharField(source="membership.name")
    code = serializers.CharField(source="spaced_code")
    link = serializers.SerializerMethodField(help_text="What the QR code holds.")
    link_is_local = serializers.SerializerMethodField(help_text="The link works on the site's own computer only.")
    issued_at = serializers.DateTimeField()

    def get_link(self, slip: Slip) -> str:
        return slip.link(self._sign_in)

    def get_link_is_local(self, slip: Slip) -> bool:
        return self._sign_in.is_local

    @cached_property
    def _sign_in(self) -> Link:
        return link_to_share(self.context["request"], reverse("classes:sign-in"))


class NewSlipsSerializer(serializers.Serializer[Any]):
    slips = SlipSerializer(many=True)


class MisunderstandingSerializer(serializers.Serializer[Misunderstanding]):
    diagnosis = serializers.UUIDField(help_text="With `kind`, it names this as an example for the projector.")
    kind = serializers.ChoiceField(list(Kind))
    name = serializers.CharField(source="label")
    mission = serializers.CharField(help_text="The slug of the mission that was attempted. Empty for a bot.")
    place = serializers.IntegerField(source="finding.place", help_text="The card's line in the text form, from 0.")
    message = serializers.CharField(help_text="What was checked.")
    question = serializers.CharField(help_text="What a teacher might ask.")
    classmate = serializers.UUIDField(allow_null=True, help_text="For a copy, the pupil who had these cards first.")


class PupilsVersionSerializer(VersionSerializer):
    misunderstandings = MisunderstandingSerializer(
        many=True,
        source="diagnosis.misunderstandings",
        allow_null=True,
        help_text="Null unless it has been looked into, as each bot's newest working version is.",
    )

    class Meta(VersionSerializer.Meta):
        fields = [*VersionSerializer.Meta.fields, "misunderstandings"]


class PupilProgressSerializer(serializers.Serializer[Progress]):
    id = serializers.UUIDField(source="pupil.pk")
    name = serializers.CharField(source="pupil.name")
    stage = serializers.ChoiceField(Stage.choices)
    has_working_bot = serializers.BooleanField()
    newest_version = serializers.UUIDField(source="newest.pk", allow_null=True)
    newest_is_entered = serializers.BooleanField()
    problems = ProblemsField()
    misunderstandings = MisunderstandingSerializer(many=True)
    entry = serializers.UUIDField(source="entry.pk", allow_null=True)
    rank = serializers.IntegerField(allow_null=True)
    last_signed_in = serializers.DateTimeField(source="pupil.user.last_login", allow_null=True)


class SlipCodeSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(max_length=300, help_text="The code on a slip, or the link in its QR code.")
    device = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=100,
        help_text="Any name for this device. Its wrong codes then hold up no other device at its address.",
    )


class SlipTokenSerializer(serializers.Serializer[Any]):
    token = serializers.CharField()
    name = serializers.CharField()
    slug = serializers.SlugField(help_text="The pupil's league.")
