"""The lessons, for anyone, and again inside a class, where they can be set and have their answers."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from leagues.models import League
from leagues.teaching.access import classes_of, taught_league
from leagues.teaching.lessons import LESSONS
from leagues.teaching.lessons.access import class_with_answers, visible_lesson
from leagues.teaching.lessons.plan import Lesson
from tablebots.accounts.languages import speak_for_class


@require_safe
def overview(request: HttpRequest, slug: str = "") -> HttpResponse:
    league = taught_league(request, slug) if slug else None
    return _page(request, league, "overview", lessons=[lesson.outline() for lesson in LESSONS.values()])


@require_safe
def plan(request: HttpRequest, chapter: str, slug: str = "") -> HttpResponse:
    league, lesson = taught_league(request, slug) if slug else None, visible_lesson(chapter)
    return _lesson_page(request, league, lesson, "plan", plan=lesson.plan())


@require_safe
def worksheet(request: HttpRequest, chapter: str, slug: str = "") -> HttpResponse:
    league, lesson = taught_league(request, slug) if slug else None, visible_lesson(chapter)
    if league:
        speak_for_class(request, league.language)
    return _lesson_page(request, league, lesson, "worksheet", exercises=lesson.worksheet())


@require_safe
def answers(request: HttpRequest, chapter: str, slug: str) -> HttpResponse:
    league, lesson = class_with_answers(request, slug), visible_lesson(chapter)
    return _lesson_page(request, league, lesson, "answers", exercises=lesson.exercises(), solutions=lesson.solutions())


def _lesson_page(request: HttpRequest, league: League | None, lesson: Lesson, sheet: str, **shown: Any) -> HttpResponse:
    if league:
        missions = {slug for each in league.assignments.filter(for_everyone=True) for slug in each.missions}
        shown["is_set"] = all(each.slug in missions for each in lesson.chapter.missions)
    return _page(request, league, sheet, lesson=lesson.outline(), **shown)


def _page(request: HttpRequest, league: League | None, sheet: str, **shown: Any) -> HttpResponse:
    shown |= {"sheet": sheet, "body": f"teaching/lessons/{sheet}.html"}
    if league:
        shown |= {"league": league, "tab": "class", "part": "lessons"}
        shown["root"] = reverse("teaching:class-lessons", args=[league.slug])
        return render(request, "teaching/lessons/in_class.html", shown)
    shown |= {"root": reverse("teaching:lessons"), "classes": classes_of(request.user)}
    return render(request, "teaching/lessons/public.html", shown)
