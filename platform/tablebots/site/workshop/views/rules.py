from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from robots import engine
from robots.engine import BOSSES, HOUSE_BOTS, MAX_CARDS, MAX_ROWS, NUMBER_CARDS
from tablebots.kit.given_names import built_in_name
from tablebots.kit.story import Seat
from tablebots.site.workshop.lessons import ACTION_LESSONS, MEMORY_LESSONS, QUESTION_LESSONS
from vision.deck import number_svg, program_svg

EXPLANATIONS = {
    "wall-walker": _(
        "Three cards make a robot! Is the wall right ahead? Then turn right. If not, step forward. "
        "It never hits a wall, but it never shoots either."
    ),
    "dodger": _(
        "It shoots at anything in range. If someone aims at it, a coin picks which way to jump, so nobody can guess. "
        "The rest of the time it patrols. Watch out: a jump can land it in the wall."
    ),
    "duelist": _(
        "It shoots too, but it knows when to quit: face to face with only 1 or 2 life left, it steps aside. "
        "When it sees a robot just out of range, it walks closer."
    ),
    "veteran": _(
        "The duelist with two more cards: when someone aims at it and it has nobody in sight, it steps back. "
        "Can you change one card and make it better?"
    ),
}
MEMORY_EXAMPLE = engine.Program.from_text("if 1\n yes: attack\n no: set 1\n  then: turn-right")
OPENING_TURNS = range(8, 15)  # The opening game is long enough to show each kind of move, and no longer.


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {
        "actions": ACTION_LESSONS,
        "questions": QUESTION_LESSONS,
        "memory": MEMORY_LESSONS,
        "bosses": list(BOSSES),
        "most_cards": MAX_CARDS,
        "most_rows": MAX_ROWS,
    }
    return render(request, "workshop/rules/page.html", context | _examples(translation.get_language()))


@cache
def _examples(language: str) -> dict[str, Any]:
    with translation.override(language):
        return _worked_examples()


def _worked_examples() -> dict[str, Any]:
    seats = [Seat(built_in_name(name), HOUSE_BOTS[name], shown=True) for name in ("dodger", "wall-walker")]
    games = (engine.play([seat.program for seat in seats], seed=seed) for seed in range(1000))
    return {
        "seats": seats,
        "game": next(game for game in games if game.winner == 0 and len(game.turns) in OPENING_TURNS),
        "numbers": [mark_safe(number_svg(numbers)) for numbers in NUMBER_CARDS],
        "memory_example": mark_safe(program_svg(MEMORY_EXAMPLE, translation)),
        "house": [
            {
                "name": name,
                "tree": mark_safe(program_svg(program, translation)),
                "cards": program.size,
                "explanation": EXPLANATIONS[name],
                "odds": [(other, engine.odds(program, rival)) for other, rival in HOUSE_BOTS.items() if other != name],
            }
            for name, program in HOUSE_BOTS.items()
        ],
    }
