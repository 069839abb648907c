"""What a mission's page hands to the editor: its board before a run, its opening question, and each run's game."""

from dataclasses import replace
from itertools import product

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from robots.engine import MAX_CARDS, Card, Game, Placement, Program
from robots.missions import Mission, Showing, Verdict, ask
from robots.missions.mission import EVERY_SQUARE
from tablebots.accounts.visitors import maker_of, spender
from tablebots.bots.models import BotVersion
from tablebots.bots.serializers import NewProgramSerializer
from tablebots.bots.services import program_from
from tablebots.kit.api import validated
from tablebots.kit.given_names import built_in_name
from tablebots.kit.looks import ROOKIE
from tablebots.kit.portraits import look_for
from tablebots.kit.stamps import stamp_of
from tablebots.kit.story import Seat, story, told_apart
from tablebots.kit.wording import say
from tablebots.missions import reports, services
from tablebots.missions.access import visible_mission
from tablebots.missions.added import Added, Playable, rules_changed
from tablebots.missions.journey import Journey
from tablebots.missions.reports import Json

_NAMELESS_RIVAL = "031311"  # A look.
_SEAT_SPACING = 7  # In a robot's list of squares, so that robots that may start anywhere are first shown apart.


def page(journey: Journey, played: Playable) -> Json:
    briefing, mission, slug = reports.briefing(journey, played), played.mission, played.slug
    look = journey.maker.look
    tasks = briefing["tasks"]
    if mission.starts > 1:
        ways = ngettext("There is %d start.", "There are %d starts.", mission.starts)
        tasks = [*tasks, ways % mission.starts]
    rules = f"?rules={_rules_stamp(mission)}" if isinstance(played, Added) else ""
    setup = {
        "source": f"mission={slug}",
        "program": mission.starter and mission.starter.to_json(),
        "latest": briefing["latest"],
        "offered": mission.cards,
        "cardLimit": mission.max_cards if mission.max_cards < MAX_CARDS else None,
        "opening": _story(mission, look, Program(Card.REST), Game(0, _some_start(mission), (), None)),
        "opener": None if briefing["tries"] else _opener(mission, look),
        "hints": briefing["mission"]["hints"],
        "solution": briefing["solution"],
        "urls": {"run": reverse("api:mission-run", args=[slug]) + rules},
        "words": {
            "hint": _("Hint %(number)s of %(count)s"),
            "stars": _("Stars: %(stars)s of %(most)s"),
            "watch": _("Watch this robot and its cards."),
            "guess": _("What will this robot do next?"),
            "guessHow": _("Follow its cards from the top, and pick one."),
            "right": _("Yes, that's it!"),
            "wrong": _("Not quite. Look at the cards that light up."),
            "gone": _("This mission is being changed, or has been deleted. Ask your teacher. Your cards are kept."),
            "solutionLaid": _("These are the fewest cards that we know of. Undo brings yours back."),
        },
    }
    starts = mission.start.squares
    return {
        "briefing": briefing,
        "home_url": played.home_url if isinstance(played, Added) else "",
        "tasks": tasks,
        "setup": setup,
        "robots": len(mission.robots),
        "starts": starts if 1 < len(starts) < len(EVERY_SQUARE) else (),
    }


class RunSerializer(NewProgramSerializer):
    failing = serializers.BooleanField(default=False)
    photographed = serializers.BooleanField(default=False)


class Run(APIView):
    """The Run button. With `failing`, it shows where cards that have just passed can still fail, and counts no try."""

    schema = None
    permission_classes = [AllowAny]

    def post(self, request: Request, slug: str) -> Response:
        played, given = visible_mission(request, slug), validated(RunSerializer, request.data)
        if "rules" in request.GET and request.GET["rules"] != _rules_stamp(played.mission):
            raise rules_changed()
        program = program_from(given["program"])
        verdict = services.judge_program(mission=played, program=program, who=spender(request))
        shown = run(played.mission, program, verdict, look=maker_of(request).look, failing=given["failing"])
        if given["failing"]:
            return Response(shown)
        maker = maker_of(request, making=True)
        source = BotVersion.Source.PHOTO if given["photographed"] else BotVersion.Source.EDITOR
        services.record_attempt(maker=maker, mission=played, program=program, verdict=verdict, source=source)
        # Fetched again, as this attempt may have become its solution.
        return Response(shown | {"progress": reports.standing(Journey(maker), visible_mission(request, slug))})


def run(mission: Mission, program: Program, verdict: Verdict, *, look: str = ROOKIE, failing: bool = False) -> Json:
    """A verdict as the editor's arena acts it out. Its game stops at the turn that goes wrong."""
    shown = verdict.failure if failing and verdict.failure else verdict.shown
    is_exception = not shown.succeeded and verdict.chance > 0
    return {
        "story": _story(mission, look, program, cut_short(shown)),
        "summary": say(verdict.summary),
        "leading": _("Here is one where it doesn't.") if is_exception else _("Watch what happens."),
        "lasting": is_exception,
        "ending": say(shown.message),
        # With one start and no luck, the game itself is the verdict, and is not given away beforehand.
        "surprise": mission.starts == 1 and verdict.starts_passed is not None and verdict.chance in (0, 1),
        "good": shown.succeeded,
        "can_fail": shown.succeeded and verdict.failure is not None,
        "stars": verdict.stars,
        "star_tasks": [star.earned(program.size, verdict.chance) for star in mission.stars],
    }


def _rules_stamp(mission: Mission) -> str:
    """New words leave it as it is. `Mission.rules` won't do, as each process lists a set in another order."""
    bare = replace(mission, title="", story="", hints=(), starter=None, opener=None, stars=())
    return stamp_of(repr(bare.to_json()))


def _opener(mission: Mission, look: str) -> Json | None:
    if (question := ask(mission)) is None:
        return None
    return {
        "program": question.program.to_json(),
        "choices": question.choices,
        "answer": question.answer,
        "story": _story(mission, look, question.program, question.game),
    }


def cut_short(shown: Showing) -> Game:
    return replace(shown.game, turns=shown.game.turns[: shown.turn])


def seats(mission: Mission, program: Program, *, name: str, look: str) -> list[Seat]:
    names = told_apart([name, *(built_in_name(rival.name or _("Rival")) for rival in mission.rivals)])
    seated = [Seat(names[0], program, shown=True, look=look)]
    for called, rival in zip(names[1:], mission.rivals, strict=True):
        seated.append(Seat(called, rival.program, look=look_for(rival.name) if rival.name else _NAMELESS_RIVAL))
    return seated


def _story(mission: Mission, look: str, program: Program, game: Game) -> Json:
    seated = seats(mission, program, name=_("Your robot"), look=look)
    return story(seated, game, lives=mission.lives, flags=mission.goal.visit)


def _some_start(mission: Mission) -> tuple[Placement, ...]:
    choices = []
    for seat, robot in enumerate(mission.robots):
        free = [square for square in robot.squares if square not in mission.goal.visit]
        first = (len(free) // 2 + seat * _SEAT_SPACING) % (len(free) or 1)
        choices.append([*free[first:], *free[:first], *robot.squares])
    squares = next(each for each in product(*choices) if len(set(each)) == len(each))
    return tuple(Placement(*square, robot.headings[0]) for square, robot in zip(squares, mission.robots, strict=True))
