"""The two bots of an answer's game, as one viewer may know them. Nothing else decides whose cards are shown."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from leagues.challenges.models import Answer, Challenge
from leagues.challenges.winners import named
from robots.engine import Program
from tablebots.accounts.models import Maker
from tablebots.kit.portraits import own_look


class Side(NamedTuple):
    name: str
    program: Program
    shown: bool
    """Whether it is the viewer's own. Nobody else sees its cards."""
    look: str = ""


def defender(challenge: Challenge, viewer: Maker) -> Side:
    return Side(challenge.name, challenge.version.program, challenge.owner == viewer.user, challenge.look)


def attacker(answer: Answer, viewer: Maker) -> Side:
    """The challenge's owner gets the player's name, and not the bot's, which could be a message to them."""
    if Answer.objects.given_by(viewer).filter(pk=answer.pk).exists():
        name, look = (answer.bot.name, answer.bot.look) if answer.bot else (_("Your bot"), viewer.look)
        return Side(name, answer.program, True, own_look(name, look))
    [winner] = named([answer], owner=answer.challenge.owner)
    return Side(winner.name, answer.program, False, own_look(winner.name, winner.look))
