"""What the editor starts from."""

from dataclasses import dataclass, field, replace
from typing import Any

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from leagues.challenges.access import own_answer
from robots.engine import MAX_CARDS, MAX_ROWS, NUMBER_CARDS, Card
from robots.engine.text_form import Sketch
from tablebots.accounts.visitors import maker_of
from tablebots.bots.models import Bot, BotVersion
from tablebots.kit.refusals import Refusal
from tablebots.kit.rows import uuid_or_none
from tablebots.kit.wording import worded
from tablebots.missions.access import own_progress, visible_mission
from tablebots.site.workshop.lineups import BUILT_IN_BOTS
from tablebots.site.workshop.models import Draft


@dataclass(frozen=True)
class Start:
    query: dict[str, str] = field(default_factory=dict)
    """What names this start in the editor's address."""
    sketch: Sketch | None = None
    bot: Bot | None = None
    """The bot that saving adds a version to. Without one, saving makes a new bot."""
    photo_url: str = ""
    problems: list[dict[str, Any]] = field(default_factory=list)
    loose: list[Sketch] = field(default_factory=list)
    """Branches of a photo that hang from nothing, because the card above them is missing."""
    laid: Sketch | None = None
    """Cards to lay over the start, as a change that Undo takes back."""

    @property
    def doubts(self) -> dict[int, str]:
        """The reader's doubts, by the place of their card."""
        return {each["card"]: each["message"] for each in worded(self.problems) if each.get("card") is not None}


def start_for(request: HttpRequest) -> Start:
    given = request.GET
    if "bot" in given:
        bot = get_object_or_404(Bot.objects.visible_to(request.user), pk=uuid_or_none(given["bot"]))
        return _from_bot(request, bot)
    if "version" in given:
        versions = BotVersion.objects.visible_to(request.user).select_related("bot")
        return _from_version(request, get_object_or_404(versions, pk=uuid_or_none(given["version"])))
    if "draft" in given:
        draft = get_object_or_404(Draft.objects.visible_to(maker_of(request)), pk=uuid_or_none(given["draft"]))
        if draft.bot:
            return replace(_from_bot(request, draft.bot), laid=draft.program_json)
        photo_url = reverse("workshop:draft-photo", args=[draft.pk]) if draft.marked_photo else ""
        return _from_reading({"draft": str(draft.pk)}, draft, None, photo_url)
    if "answer" in given:
        answer = own_answer(request, uuid_or_none(given["answer"]))
        if answer.bot:
            return replace(_from_bot(request, answer.bot), laid=answer.program_json)
        return Start({"answer": str(answer.pk)}, answer.program_json)
    if "mission" in given:
        progress = own_progress(request, visible_mission(request, given["mission"]))
        return Start(laid=progress.best_json if progress else None)
    if "house" in given:
        if given["house"] not in BUILT_IN_BOTS:
            raise Http404
        return Start({"house": given["house"]}, BUILT_IN_BOTS[given["house"]].to_json())
    return Start()


def _from_bot(request: HttpRequest, bot: Bot) -> Start:
    return _from_version(request, bot.current_version) if bot.current_version else Start({"bot": str(bot.pk)}, bot=bot)


def _from_version(request: HttpRequest, version: BotVersion) -> Start:
    query = {"version": str(version.pk)}
    if not request.user.is_authenticated or version.bot.owner_id != request.user.pk:
        return Start(query, version.program_json)
    photo_url = reverse("bots:marked-photo", args=[version.pk]) if version.marked_photo else ""
    return _from_reading(query, version, version.bot, photo_url)


def _from_reading(query: dict[str, str], reading: BotVersion | Draft, bot: Bot | None, photo_url: str) -> Start:
    if reading.status == BotVersion.Status.READING:
        raise Refusal(_("This photo is still being read. Wait a moment."), code="version-reading", status=409)
    trees = [reading.program_json] if reading.program_json else sketches_from(reading.found_cards)
    return Start(query, trees[0] if trees else None, bot, photo_url, reading.problems, trees[1:])


def sketches_from(cards: list[dict[str, Any]]) -> list[Sketch]:
    """The trees that the reader's cards make, the top one first, with gaps where cards are missing."""
    placed: dict[int, tuple[Sketch, int]] = {}
    trees = []
    for index, found in enumerate(cards[:MAX_CARDS]):
        name, *digits = found["label"].split()
        if name not in tuple(Card):
            continue
        numbers = tuple(int(digit) for digit in digits if digit.isdecimal())
        fits = Card(name).takes_numbers and numbers in NUMBER_CARDS
        node: Sketch = {"card": name, "numbers": list(numbers)} if fits else {"card": name}
        parent, row = placed.get(found["parent"], (None, 0))
        if parent and row + 1 < MAX_ROWS:
            parent[found["branch"]] = node
        else:
            trees.append(node)
            row = 0
        placed[index] = node, row + 1
    return trees
