from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from leagues.teaching.lessons import LESSONS
from leagues.teaching.lessons.access import class_with_answers, visible_lesson
from leagues.teaching.lessons.exercises import Figure
from tablebots.bots.serializers import ProgramField


def _texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(allow_blank=True), **options)


def _squares(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.ListField(child=serializers.IntegerField()), **options)


class DiagramRobotSerializer(serializers.Serializer[Any]):
    x = serializers.IntegerField()
    y = serializers.IntegerField()
    heading = serializers.CharField()


class DiagramSerializer(serializers.Serializer[Any]):
    robots = DiagramRobotSerializer(many=True, help_text="The round robot is the first.")
    flags = _squares()
    route = _squares(help_text="In an answer: where the first robot stands at the start, and after each turn.")


class ChoiceSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    right = serializers.BooleanField(allow_null=True, help_text="Null on a worksheet.")


class FigureSerializer(serializers.Serializer[Figure]):
    caption = serializers.CharField(allow_blank=True)
    card = serializers.CharField(source="question.label", allow_null=True, help_text="A question on its own.")
    program = ProgramField(source="program.to_json", allow_null=True)
    board = DiagramSerializer(allow_null=True)
    choices = ChoiceSerializer(many=True)
    to_draw = serializers.BooleanField(help_text="Whether pupils draw the program. Only an answer then has one.")


class ExerciseSerializer(serializers.Serializer[Any]):
    task = serializers.CharField()
    figures = FigureSerializer(many=True)
    columns = _texts()
    rows = serializers.ListField(child=_texts(), help_text="On a worksheet, only each first cell is filled in.")
    remark = serializers.CharField(allow_blank=True)


class LessonStepSerializer(serializers.Serializer[Any]):
    minutes = serializers.IntegerField()
    title = serializers.CharField()
    do = serializers.CharField()
    say = serializers.CharField()


class UnpluggedSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    steps = _texts()
    example = ExerciseSerializer()


class TroubleSerializer(serializers.Serializer[Any]):
    sign = serializers.CharField()
    remedy = serializers.CharField()


class LessonOutlineSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField(help_text="Its chapter's.")
    number = serializers.IntegerField()
    title = serializers.CharField()
    aim = serializers.CharField()
    minutes = serializers.IntegerField()
    missions = _texts()


class LessonSerializer(LessonOutlineSerializer):
    check = serializers.CharField(help_text="How to tell that a pupil has understood.")
    background = serializers.CharField(help_text="The rules that the teacher needs.")
    materials = _texts()
    steps = LessonStepSerializer(many=True)
    unplugged = UnpluggedSerializer()
    troubles = TroubleSerializer(many=True)
    quick = serializers.CharField()
    slow = serializers.CharField()
    worksheet = ExerciseSerializer(many=True)


class SolutionSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    title = serializers.CharField()
    solution = ProgramField(source="solution.to_json")
    stars = serializers.IntegerField()
    summary = serializers.CharField()


class LessonAnswersSerializer(serializers.Serializer[Any]):
    worksheet = ExerciseSerializer(many=True)
    solutions = SolutionSerializer(many=True)


class Lessons(ListAPIView[Any]):
    """The lessons, in order."""

    permission_classes = [AllowAny]
    serializer_class = LessonOutlineSerializer

    def get_queryset(self) -> Any:
        return [lesson.outline() for lesson in LESSONS.values()]


class OneLesson(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="A lesson's plan and its blank worksheet", responses=LessonSerializer)
    def get(self, request: Request, chapter: str) -> Response:
        lesson = visible_lesson(chapter)
        return Response(LessonSerializer({**lesson.plan(), "worksheet": lesson.worksheet()}).data)


class Answers(APIView):
    @extend_schema(summary="A lesson's answers, for the organisers of a class", responses=LessonAnswersSerializer)
    def get(self, request: Request, slug: str, chapter: str) -> Response:
        class_with_answers(request, slug)
        lesson = visible_lesson(chapter)
        answers = {"worksheet": lesson.exercises(), "solutions": lesson.solutions()}
        return Response(LessonAnswersSerializer(answers).data)


urlpatterns = [
    path("lessons/", Lessons.as_view(), name="lessons"),
    path("lessons/<slug:chapter>/", OneLesson.as_view(), name="lesson"),
    path("leagues/<slug:slug>/lessons/<slug:chapter>/answers/", Answers.as_view(), name="lesson-answers"),
]
