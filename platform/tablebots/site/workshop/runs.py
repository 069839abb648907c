"""What the editor's Run button shows of a bot: one game against a rival, and how often it wins."""

from typing import Any

from django.utils.translation import gettext as _

from robots.engine import GUARDS, Game, Program, play, random_start
from tablebots.accounts.metering import charged
from tablebots.accounts.models import User
from tablebots.kit.bars import in_a_hundred
from tablebots.kit.story import Seat, story
from tablebots.kit.wording import say
from tablebots.site.workshop import chances
from tablebots.site.workshop.lineups import BUILT_IN_BOTS, Fighter

_OPENING_SEED = 2  # Any start will do in which the two stand well apart.


def opening(look: str) -> dict[str, Any]:
    """The board before anything has been run."""
    rival = next(iter(GUARDS))  # The editor's list of rivals begins with it.
    seats = [Seat(_("Your bot"), GUARDS[rival], look=look), Seat(_("The rival"), GUARDS[rival], look=rival)]
    return story(seats, Game(_OPENING_SEED, random_start(2, _OPENING_SEED), (), None))


def run(*, program: Program, look: str, rival: Fighter, losing: bool, who: User | str) -> dict[str, Any]:
    programs, seed = [program, rival.program], chances.fresh_seed()
    if rival.ticket in BUILT_IN_BOTS:  # The editor's score has these worked out already.
        practice = chances.practice(program=program, who=who)
        wins, losses = next(
            one["wins"] for one in practice["matchups"] + practice["guards"] if one["name"] == rival.name
        )
    else:
        wins, losses = chances.forecast(programs=programs, who=who).odds.wins
    lost = chances.find_game(programs=programs, seat=0, result="lose", seed=seed, who=who) if losing else None
    with charged(who):
        game = lost or play(programs, seed=seed)
        seats = [Seat(_("Your bot"), program, shown=True, look=look), Seat(rival.name, programs[1], look=rival.look)]
        told = story(seats, game)
    facts = {"rival": say(rival.name), "wins": in_a_hundred(wins)}
    summary = _("It beats %(rival)s in %(wins)d of 100 games.") % facts
    if lost:
        leading = _("Here is one that it loses.")
    else:
        leading = _("It lost none of the games that we tried!") if losing else _("Here is one game.")
    ending = {0: _("It won this one!"), 1: _("It lost this one."), None: _("This one is a draw.")}[game.winner]
    return {
        "story": told,
        "summary": summary,
        "leading": leading,
        "ending": ending,
        "good": game.winner == 0,
        "can_fail": in_a_hundred(losses) > 0,
    }
