"""What a lesson is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise as Text

from leagues.teaching.lessons.exercises import Exercise, judged
from robots.missions import CHAPTERS, MISSIONS, Chapter
from tablebots.kit.wording import say

DECKS = _("For each team of three or four: a starter deck, and the board with its tokens (page 5 of the full deck).")
TABLETS = _("A worksheet each, login slips, a tablet or more for each team, and a projector.")

# Translators: A step of a lesson.
PAPER_BOARD = _("Paper board")
WORKSHEET, ON_TABLETS = _("Worksheet"), _("Missions")
# Translators: The last step of a lesson, a review.
LOOK_BACK = _("Look back")


@dataclass(frozen=True)
class Step:
    minutes: int
    title: Text
    do: Text
    say: Text


@dataclass(frozen=True)
class Lesson:
    """In any of its texts, `%(first-steps)s` stands for that mission's title."""

    slug: str
    aim: Text
    check: Text
    """How to tell that a pupil has understood."""
    background: Text
    """The rules that the teacher needs for this lesson."""
    materials: tuple[Text, ...]
    steps: tuple[Step, ...]
    unplugged_title: Text
    unplugged: tuple[Text, ...]
    example: Callable[[], Exercise]
    """The unplugged activity. Anyone sees it, so it never holds a mission's solution or a worksheet's answer."""
    troubles: tuple[tuple[Text, Text], ...]
    """What the teacher sees, and what to do about it."""
    quick: Text
    slow: Text
    exercises: Callable[[], list[Exercise]]

    @property
    def chapter(self) -> Chapter:
        return next(chapter for chapter in CHAPTERS if chapter.slug == self.slug)

    def outline(self) -> dict[str, Any]:
        chapter = self.chapter
        return {
            "slug": self.slug,
            "number": chapter.number,
            "title": say(chapter.title),
            "aim": str(self.aim),
            "minutes": sum(step.minutes for step in self.steps),
            "missions": [each.slug for each in chapter.missions],
        }

    def plan(self) -> dict[str, Any]:
        """In the reader's language."""
        titles = {slug: say(each.mission.title) for slug, each in MISSIONS.items()}

        def filled(text: Text) -> str:
            return str(text) % titles

        return {
            **self.outline(),
            "check": filled(self.check),
            "background": filled(self.background),
            "materials": [filled(each) for each in self.materials],
            "steps": [
                {"minutes": step.minutes, "title": filled(step.title), "do": filled(step.do), "say": filled(step.say)}
                for step in self.steps
            ],
            "unplugged": {
                "title": filled(self.unplugged_title),
                "steps": [filled(each) for each in self.unplugged],
                "example": self.example(),
            },
            "troubles": [{"sign": filled(sign), "remedy": filled(remedy)} for sign, remedy in self.troubles],
            "quick": filled(self.quick),
            "slow": filled(self.slow),
        }

    def worksheet(self) -> list[Exercise]:
        """For anyone: it holds no answer."""
        return [exercise.blank() for exercise in self.exercises()]

    def solutions(self) -> list[dict[str, Any]]:
        """Like the answers in `exercises`, these are only for a class's organisers."""
        return [
            {
                "slug": each.slug,
                "number": each.number,
                "title": say(each.mission.title),
                "solution": each.solution,
                "stars": verdict.stars,
                "summary": say(verdict.summary),
            }
            for each in self.chapter.missions
            for verdict in [judged(each.slug, each.solution)]
        ]
