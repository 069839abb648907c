"""`tablebots mission`."""

import json
from difflib import get_close_matches
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from robots.engine import ProgramError
from tablebots.site.cli import board
from tablebots.site.cli.bots import BOT_HELP, load_bot, plain_name, printable, read_argument
from tablebots.site.cli.errors import BadInputError
from tablebots.site.cli.terminal import JsonOption, percent, say

if TYPE_CHECKING:
    from robots.missions import Mission


def mission(
    name: Annotated[str, typer.Argument(metavar="MISSION", help="A JSON file, or a slug from `tablebots missions`.")],
    argument: Annotated[str, typer.Argument(metavar="BOT", help=BOT_HELP)],
    as_json: JsonOption = False,
) -> None:
    """Judge a bot on a mission, over every start and every coin flip."""
    from robots.missions import MAX_STARS, judge  # Other commands need not wait for the catalogue.

    task, bot = _load_mission(name), load_bot(argument)
    try:
        verdict = judge(task, bot.program)
    except ProgramError as error:
        raise BadInputError(f"{printable(argument)}: {error}") from None
    if as_json:
        print(json.dumps(verdict.to_json()))
        return

    say(f"{task.title}: {' '.join(task.tasks)}")
    if not verdict.passed and (failure := verdict.failure):
        names = [bot.name, *(rival.name or "rival" for rival in task.rivals)]
        draw = partial(board.frame, ascii_only=board.plain_terminal(), lives=task.lives, flags=task.goal.visit)
        for turn in range(failure.turn + 1):
            say("\n" + "\n".join(draw(failure.game, turn, names)))
        say(f"\n{failure.message}")
    say(f"\n{verdict.summary} The chance is {percent(verdict.chance, exact=verdict.exact)}.")
    say(f"Passed, with {verdict.stars} of {MAX_STARS} stars." if verdict.passed else "Not passed.")


def _load_mission(argument: str) -> "Mission":
    """A file wins over a built-in mission of the same name."""
    from robots.missions import MISSIONS, MissionError, parse_mission
    from robots.missions.json_form import MAX_BYTES

    slug = plain_name(argument)
    try:
        data = read_argument(argument, MAX_BYTES, built_in=slug in MISSIONS)
        return MISSIONS[slug].mission if data is None else parse_mission(data)
    except FileNotFoundError:
        near = get_close_matches(slug, MISSIONS, n=1)
        advice = f'Did you mean "{near[0]}"?' if near else "`tablebots missions` lists them."
        raise BadInputError(f"{printable(argument)}: There is no such file or mission. {advice}") from None
    except MissionError as error:
        raise BadInputError(f"{printable(argument)}: {error}") from None
