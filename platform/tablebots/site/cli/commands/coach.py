"""`tablebots coach`."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from robots import engine
from tablebots.site.cli.bots import BOT_HELP, Bot, distinct_names, load_bots
from tablebots.site.cli.terminal import JsonOption, progress_bar, say

if TYPE_CHECKING:
    from robots.engine import Advice


def coach(
    argument: Annotated[str, typer.Argument(metavar="BOT", help=BOT_HELP)],
    against: Annotated[
        list[str] | None, typer.Option(metavar="BOT", help="An opponent; repeat for more. Default: the house bots.")
    ] = None,
    guards: Annotated[bool, typer.Option("--guards", help="Meet the guards, so that the score is the trial.")] = False,
    hints: Annotated[int, typer.Option(min=1, help="How many changes to suggest at most.")] = 5,
    seconds: Annotated[int, typer.Option(min=1, max=86_400, help="Stop looking after about this long.")] = 20,
    as_json: JsonOption = False,
) -> None:
    """Say where a bot loses life, which cards do nothing, and which single card to change."""
    bot, *opponents = load_bots([argument, *(against or [])])
    opponents += [Bot(name, program) for name, program in engine.GUARDS.items() if guards]
    opponents = opponents or [Bot(name, program) for name, program in engine.HOUSE_BOTS.items()]
    named = zip(distinct_names(opponents), (opponent.program for opponent in opponents), strict=True)
    with progress_bar("Trying changes") as report:
        advice = engine.coach(bot.program, named, hints=hints, seconds=seconds, progress=report)
    if as_json:
        print(json.dumps(advice.to_json()))
        return

    say(f"{bot.name} scores {_about(advice.exact)}{advice.score:.2%}.\n")
    for line, text in enumerate(bot.program.to_text().splitlines(), 1):
        say(f"{line:>4}  {text}")
    for section in (_matchups, _idle_cards, _hints):
        say()
        say("\n".join(section(advice)))


def _about(exact: bool) -> str:
    return "" if exact else "about "


def _matchups(advice: "Advice") -> Iterator[str]:
    width = max(len("Against"), *(len(matchup.name) for matchup in advice.matchups))
    yield f"{'':{width + 28}}Life lost in a game, to"
    yield f"{'Against':{width}}     Win    Draw    Lose    walls  collisions  shots"
    for matchup in advice.matchups:
        (win, lose), lost = matchup.odds.wins, matchup.life_lost
        yield (
            f"{matchup.name:{width}}{win:8.1%}{matchup.odds.draw:8.1%}{lose:8.1%}"
            f"{lost.walls:9.2f}{lost.collisions:12.2f}{lost.shots:7.2f}{'' if matchup.odds.exact else '  (estimate)'}"
        )


def _idle_cards(advice: "Advice") -> Iterator[str]:
    yield "Cards that do nothing" if advice.idle_cards else "Every card has a job."
    for card in advice.idle_cards:
        yield f"  Line {card.place + 1}: {card.message}"


def _hints(advice: "Advice") -> Iterator[str]:
    if advice.hints:
        yield f"The best of {advice.tried:,} one-card changes. Make one, then ask again."
    else:
        yield f"None of {advice.tried:,} one-card changes was found to help. Try adding cards."
    for hint in advice.hints:
        gain = f"{_about(hint.exact)}+{100 * hint.gain:.2f} points, to {hint.score:.2%}"
        yield f"  Line {hint.place + 1}: {hint.message} ({gain})"
        for mistake in advice.mistakes:
            if mistake.place == hint.place:
                game = f"{advice.matchups[mistake.opponent].name} with --seed {mistake.seed}"
                yield f"      To see why, play against {game}, and watch turn {mistake.turn}."
    if not advice.complete:
        yield "Time ran out, so there may be better changes. Allow more with --seconds."
