"""Six lessons, one for each chapter of missions. A module holds a lesson's words, and picks its exercises."""

from leagues.teaching.lessons import coins, danger, duels, memory, moving, seeing
from leagues.teaching.lessons.plan import Lesson

LESSONS: dict[str, Lesson] = {each.LESSON.slug: each.LESSON for each in (moving, seeing, danger, coins, memory, duels)}
"""By the chapter's slug, in order."""
