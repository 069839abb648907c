"""Trying and keeping the coach's changes. The bot may have moved on since the advice, as when another hint was kept."""

from dataclasses import dataclass
from statistics import fmean
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from robots import engine
from robots.engine import Program
from tablebots.accounts.metering import metered
from tablebots.accounts.models import User
from tablebots.bots.models import BotVersion
from tablebots.kit import rows
from tablebots.kit.refusals import Refusal
from tablebots.kit.tags import whole_percent
from tablebots.site.workshop import advice, drafts
from tablebots.site.workshop.models import Consultation
from tablebots.site.workshop.opposition import field_for


@dataclass(frozen=True)
class Proposal:
    base: BotVersion
    """The version that it changes: the bot's current one if it fits there, or else the one that the advice is about."""
    place: int
    program: Program


def hint_name(hint: dict[str, Any]) -> str:
    """The place and the card tell it from any that has since taken its rank."""
    return f"{hint['place']} {hint['after']}"


def removal_name(place: int) -> str:
    return f"{place} away"


def proposal(consultation: Consultation, name: str) -> Proposal:
    offered, coached = advice.changes(consultation), consultation.version
    if offered.withheld:
        message = _("In your league, the coach gives clues and you find the change. Go back, and try your own idea!")
        raise Refusal(message, code="changes-withheld", status=403)
    for hint in offered.hints:
        if hint_name(hint) == name:
            return _swap(coached, hint["place"], Program.from_json(hint["program"]).at(hint["place"]))
    for place, branch in offered.removals.items():
        if removal_name(place) == name:
            below = dict(coached.program.at(place).branches)[branch]
            return Proposal(coached, place, coached.program.replace(place, below))
    raise Refusal(_("The coach has newer advice now. Go back, and reload the page."), code="old-hint", status=404)


def keep_hint(*, player: User, consultation: Consultation, name: str) -> BotVersion:
    """Save the change on top of the bot's current cards, so that it undoes nothing, and only if it still helps."""
    proposed, bot = proposal(consultation, name), consultation.version.bot
    current = bot.current_version
    assert current is not None
    if proposed.program != current.program:
        if proposed.base.digest != current.digest:
            raise _moved_on()
        if current.digest != consultation.version.digest:
            _require_gain(player, consultation, current.program, proposed.program)
    with transaction.atomic():
        rows.lock(bot)
        if bot.versions.filter(status=BotVersion.Status.OK, number__gt=current.number).exclude(
            digest=proposed.program.digest
        ):
            raise _moved_on()
        del bot.current_version
        return drafts.save_version(bot=bot, program=proposed.program)


def _swap(coached: BotVersion, place: int, card: Program) -> Proposal:
    current, base = coached.bot.current_version, coached
    same_shape = current and _shape(current.program) == _shape(coached.program)
    if current and same_shape and current.program.at(place).label in (coached.program.at(place).label, card.label):
        base = current
    swapped = Program(card.card, card.numbers, base.program.at(place).children)
    return Proposal(base, place, base.program.replace(place, swapped))


def _shape(program: Program) -> list[int]:
    return [len(node.children) for node in program.walk()]


def _require_gain(player: User, consultation: Consultation, before: Program, after: Program) -> None:
    """Each gain was for that change alone. Two good ones can get in each other's way."""
    rivals = field_for(consultation.version, consultation.league, guards=consultation.guards).programs
    if not rivals:
        return
    with metered(player):
        old, new = (
            fmean(odds.score() for odds in engine.odds_many((one, rival) for rival in rivals))
            for one in (before, after)
        )
    if new <= old:
        message = _(
            "On top of your newest cards, this change doesn't help: the score would go from %(old)s to %(new)s. "
            "Nothing was saved. Ask the coach about your newest version."
        )
        raise Refusal(message % {"old": whole_percent(old), "new": whole_percent(new)}, code="no-gain", status=409)


def _moved_on() -> Refusal:
    message = _(
        "Your bot has new cards since this advice, and keeping it would undo them. Nothing was saved. "
        "Ask the coach about your newest version."
    )
    return Refusal(message, code="bot-has-changed", status=409)
