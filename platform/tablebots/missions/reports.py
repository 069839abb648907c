"""Missions and verdicts as the API and the play page get them, in the reader's language."""

from typing import Any

from robots.missions import Showing, Verdict, ask
from tablebots.kit.wording import say
from tablebots.missions.added import Playable
from tablebots.missions.journey import Journey, Stop
from tablebots.missions.models import Attempt

Json = dict[str, Any]


def outline(stop: Stop) -> Json:
    built_in, progress = stop.built_in, stop.progress
    return {
        "slug": built_in.slug,
        "number": built_in.number,
        "chapter": built_in.chapter,
        "title": stop.title,
        "url": stop.url,
        "par": built_in.par,
        "par_proven": built_in.par_proven,
        "passed": progress.passed,
        "stars": progress.stars,
        "tries": progress.tries,
    }


def briefing(journey: Journey, played: Playable) -> Json:
    stop = journey.stop_at(played)
    mission, question = stop.built_in.mission, ask(stop.built_in.mission)
    texts = {"title": stop.title, "story": stop.story, "hints": [say(hint) for hint in mission.hints]}
    latest = stop.progress.attempts.last() if stop.progress.tries else None
    return {
        **standing(journey, played),
        "mission": mission.to_json() | texts,
        "tasks": [say(task) for task in mission.tasks],
        "star_tasks": [say(star.task) for star in mission.stars],
        "question": question and question.to_json(),
        "latest": latest and latest.program_json,
    }


def standing(journey: Journey, played: Playable) -> Json:
    """The one place where a solution reaches a player, and only one who has passed under the present rules."""
    stop, following = journey.stop_at(played), journey.after(played)
    return {
        **outline(stop),
        "best": stop.progress.best_json,
        "solution": played.solution.to_json() if played.solution and stop.progress.best_json else None,
        "next": following and outline(following),
    }


def result(journey: Journey, played: Playable, attempt: Attempt, verdict: Verdict) -> Json:
    return {
        "id": attempt.pk,
        "chance": verdict.chance,
        "passed": verdict.passed,
        "stars": verdict.stars,
        "exact": verdict.exact,
        "starts": verdict.starts,
        "starts_passed": verdict.starts_passed,
        "summary": say(verdict.summary),
        "failure": verdict.failure and showing(verdict.failure),
        "success": verdict.success and showing(verdict.success),
        "progress": standing(journey, played),
    }


def showing(shown: Showing) -> Json:
    game = shown.game.to_json(events=True, paths_for=range(len(shown.game.start)))
    return {"game": game, "turn": shown.turn, "reason": shown.reason.value, "message": say(shown.message)}
