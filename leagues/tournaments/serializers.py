from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from leagues.tournaments.models import FORMATS, WEIGHTS, Entrant, Match, Schedule, Tournament
from leagues.tournaments.reveal import Scene
from leagues.tournaments.rules import swiss
from leagues.tournaments.rules.formats import MOST_ENTRANTS
from leagues.tournaments.services import MOST_GAMES
from leagues.tournaments.slides import Slide


def numbers(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **options)


class PlanSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(read_only=True)
    league = serializers.CharField(source="league.slug", read_only=True)
    name = serializers.CharField()
    format = serializers.ChoiceField(FORMATS)
    games = serializers.IntegerField(required=False, help_text=f"In each match: even, from 2 to {MOST_GAMES}.")
    top = serializers.IntegerField(
        required=False,
        allow_null=True,
        help_text="How many of the ladder take part. The most, and the default: "
        + ", ".join(f"{format} {most}" for format, most in MOST_ENTRANTS.items()),
    )
    weight = serializers.ChoiceField(WEIGHTS, required=False, help_text="Heavier bots stay out. The default is heavy.")
    swiss_rounds = serializers.IntegerField(required=False, allow_null=True, help_text=f"1 to {swiss.MOST_ROUNDS}.")
    secret = serializers.BooleanField(required=False, help_text="Only organisers see results until they reveal them.")


@extend_schema_field({"type": "string", "pattern": r"^([01]?[0-9]|2[0-3]):[0-5][0-9]", "example": "16:00"})
class ClockField(serializers.TimeField):
    """The schema's own format for a time would promise an offset from UTC."""


class ScheduleSerializer(PlanSerializer):
    time = ClockField(help_text="In the league's time zone.")
    weekday = serializers.IntegerField(required=False, allow_null=True, help_text="0 is Monday. Null is every day.")
    paused = serializers.BooleanField(required=False)
    resumes_on = serializers.DateField(required=False, allow_null=True, help_text="When the pause ends by itself.")
    next_at = serializers.DateTimeField(read_only=True, allow_null=True)

    def to_representation(self, instance: Schedule) -> dict[str, Any]:
        shown = super().to_representation(instance)
        return shown if instance.is_paused else shown | {"paused": False, "resumes_on": None}


class TournamentSummarySerializer(PlanSerializer):
    starts_at = serializers.DateTimeField(required=False, allow_null=True, help_text="A past time, or none, means now.")
    status = serializers.CharField(read_only=True, help_text=", ".join(Tournament.Status.values))
    failed = serializers.BooleanField(read_only=True, help_text="It was cancelled by a fault.")
    schedule = serializers.UUIDField(source="schedule_id", read_only=True, allow_null=True)
    size = serializers.IntegerField(read_only=True)
    rounds = serializers.IntegerField(read_only=True)
    rounds_played = serializers.IntegerField(read_only=True)
    ended_at = serializers.DateTimeField(read_only=True, allow_null=True)


class TournamentEntrantSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(allow_null=True)
    bot_name = serializers.CharField()
    player_name = serializers.CharField()
    seeding = serializers.IntegerField(help_text="Matches and tables name an entrant by this.")


class TournamentSerializer(TournamentSummarySerializer):
    placings = serializers.SerializerMethodField(help_text="Every entrant, best first, once it is finished.")

    @extend_schema_field(TournamentEntrantSerializer(many=True))
    def get_placings(self, tournament: Tournament) -> Any:
        if tournament.status != Tournament.Status.FINISHED or not tournament.shows_results_to(self.context["viewer"]):
            return []
        return TournamentEntrantSerializer(tournament.entrants.with_names().order_by("rank", "seeding"), many=True).data


class TournamentMeetingSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField()
    slot = serializers.IntegerField()
    opponent = serializers.IntegerField(allow_null=True, help_text="Null for a bye.")
    points = serializers.IntegerField()
    games_won = serializers.IntegerField()
    games_lost = serializers.IntegerField()
    opponent_points = serializers.IntegerField()
    opponent_is_level = serializers.BooleanField()


class TournamentRowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(source="line.rank")
    seeding = serializers.IntegerField(source="entrant.seeding")
    bot_name = serializers.CharField(source="entrant.bot_name")
    points = serializers.IntegerField(source="line.points")
    head_to_head = serializers.IntegerField(source="line.head_to_head")
    buchholz = serializers.IntegerField(source="line.buchholz")
    sonneborn_berger = serializers.IntegerField(source="line.sonneborn_berger")
    game_difference = serializers.IntegerField(source="line.game_difference")
    meetings = TournamentMeetingSerializer(source="line.meetings", many=True)


class TournamentMatchSerializer(serializers.Serializer[Match]):
    round = serializers.IntegerField()
    slot = serializers.IntegerField()
    lineup = numbers(help_text="The entrants' seedings, by seat. One alone has a bye.")
    seeds = numbers(help_text="One for each start.")
    decider = serializers.CharField(help_text="games, outlasting, odds, seeding or bye. Empty until it is played.")
    wins = numbers()
    places = numbers()
    outlasted = numbers()
    winners = serializers.ListField(child=serializers.IntegerField(allow_null=True), help_text="A seat for each game.")
    odds = serializers.JSONField(allow_null=True, help_text="For a level knockout match.")


class TournamentGameSerializer(serializers.Serializer[Any]):
    names = serializers.ListField(child=serializers.CharField())
    seed = serializers.IntegerField()
    start = serializers.ListField(child=serializers.DictField())
    turns = serializers.ListField(child=serializers.ListField(child=serializers.DictField()))
    winner = serializers.IntegerField(allow_null=True)


class RevealStepSerializer(serializers.Serializer[Any]):
    step = serializers.IntegerField(help_text="From 1.")


class ShownBotSerializer(serializers.Serializer[Any]):
    bot_name = serializers.CharField(source="entrant.bot_name")
    player_name = serializers.CharField(source="entrant.player_name")


class ShownSideSerializer(ShownBotSerializer):
    wins = serializers.IntegerField(allow_null=True)
    fate = serializers.CharField(allow_blank=True, help_text="won, lost or drew. Empty until the result is shown.")


class ShownMatchSerializer(serializers.Serializer[Any]):
    sides = ShownSideSerializer(source="listed", many=True)
    unlisted = serializers.IntegerField(help_text="How many more were in a class's heat.")


class ShownRowSerializer(ShownBotSerializer):
    rank = serializers.IntegerField()
    points = serializers.IntegerField(source="line.points")


class ShownPlaceSerializer(serializers.Serializer[Entrant]):
    place = serializers.IntegerField(source="podium_place")
    bot_name = serializers.CharField()
    player_name = serializers.CharField()


class SlideSerializer(serializers.Serializer[Slide]):
    step = serializers.IntegerField(source="number")
    scene = serializers.CharField(source="step.scene", help_text=", ".join(Scene))
    round = serializers.IntegerField(source="step.round")
    game = serializers.IntegerField(source="step.game", help_text="Of the final. 0 in any other scene.")
    matches = ShownMatchSerializer(many=True)
    score = serializers.SerializerMethodField(help_text="The games that each side of the final won before this one.")
    table = ShownRowSerializer(source="rows", many=True)
    podium = ShownPlaceSerializer(many=True)

    def get_score(self, slide: Slide) -> list[int]:
        return [wins for _side, wins in slide.score]


class RevealSerializer(serializers.Serializer[Any]):
    secret = serializers.BooleanField()
    shown = SlideSerializer(allow_null=True, help_text="Null until an organiser has shown a step.")


class NewsPlacingSerializer(serializers.Serializer[Entrant]):
    tournament = serializers.UUIDField(source="tournament_id")
    name = serializers.CharField(source="tournament.name")
    bot_name = serializers.CharField()
    rank = serializers.IntegerField()
    size = serializers.IntegerField(source="tournament.size")


class NewsSeasonSerializer(serializers.Serializer[Any]):
    league = serializers.CharField(source="season.league.slug")
    number = serializers.IntegerField(source="season.number")
    bot_name = serializers.CharField()
    rank = serializers.IntegerField()


class NewsMoveSerializer(serializers.Serializer[Any]):
    league = serializers.CharField(source="entry.league.slug")
    bot_name = serializers.CharField(source="entry.name")
    rank = serializers.IntegerField()
    earlier_rank = serializers.IntegerField(allow_null=True)


class NewsSeatSerializer(serializers.Serializer[Any]):
    league = serializers.CharField(source="entry.league.slug")
    entry = serializers.UUIDField(source="entry.pk")
    bot_name = serializers.CharField(source="entry.name")
    won = serializers.BooleanField(help_text="False if it has lost its seat.")


class NewsSerializer(serializers.Serializer[Any]):
    seats = NewsSeatSerializer(many=True)
    placings = NewsPlacingSerializer(many=True)
    seasons = NewsSeasonSerializer(many=True)
    moves = NewsMoveSerializer(many=True)
