"""Weigh the ways that a set of strips may be read."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from robots.engine import Program, ProgramError
from vision.reader.cards import LaidCard, Layout
from vision.reader.doubts import card_doubts
from vision.reader.effort import CARD_JUDGED, JUDGEMENT, STRIP_LAID
from vision.reader.frames import CARD_HEIGHT, module_size
from vision.reader.icons import FEW_CARDS, follow_icons
from vision.reader.layouts import lay_numbers, layouts, settle
from vision.reader.oddities import FLAWLESS
from vision.reader.problems import Finding
from vision.reader.pyramid import Pyramid
from vision.reader.strips import CLEAR_COST, GLARE, Strip
from vision.reader.tree import Tree, grow
from vision.reader.unread import unread_cards

WORTH_A_TREE = 3.0
"""A way for the picture to lie that costs this much more than the best is not looked at further."""
RIVAL_COST = 0.5
OUR_ICON = 2.0
MURKY = 0.6
ONE_CARD, SOME_CARDS = 0.7, 1.7
"""Evidence: the least that is worth telling, and enough to be sure that these are cards."""
ROUGH, INKED_RIM = 0.3, 0.1
"""Of the true cards in generated scenes, 98 in 100 cost less than the first. No lone one had half the second."""
A_WHOLE_DECK = 10
MOST_STRIPS = 900
"""The biggest program has 382 with its number cards, and there are phantoms between them."""


@dataclass
class Verdict:
    layout: Layout
    tree: Tree
    program: Program | None
    findings: list[Finding]
    spares: Sequence[LaidCard] = ()

    @property
    def cost(self) -> float:
        """One of our icons shows which way the picture lies, even where it contradicts its strip."""
        # In a mirror, a classic arrow is a little like our opposite one.
        wrong = [card for card in self.layout.everything if card.is_plain_to_see or not self.layout.mirrored]
        ours = sum(card.icon_agrees for card in self.layout.everything) + sum(card.has_a_wrong_bar for card in wrong)
        explained = sum(card.has_a_wrong_bar for card in self.layout.everything)
        doubts = max(len(self.findings) - len(self.tree.findings) - explained, 0)
        return self.layout.cost + min(len(self.tree.findings), 3) + min(doubts, 3) - OUR_ICON * ours

    @property
    def evidence(self) -> float:
        """About the number of clearly seen cards."""
        return sum(1 / (1 + card.looks**4) for card in self.layout.everything)

    @property
    def is_murky(self) -> bool:
        """Whether most of what was taken for cards shows poorly."""
        return bool(np.median([card.looks for card in self.layout.everything]) > MURKY)

    @property
    def is_like_print(self) -> bool:
        """Lines of letters can spell strips, but have no blank paper around an icon."""
        cards = self.layout.everything
        is_inked = np.median([card.side.body.rim for card in cards]) > 2 * INKED_RIM
        return bool(is_inked and self.findings) and not any(card.icon_agrees for card in cards)

    @property
    def may_lack_faces(self) -> bool:
        """Whether our faces are worth a search. A hand or glare may have hidden strips without leaving a hole."""
        cards = self.layout.everything
        if len(self.layout.cards) <= FEW_CARDS:
            return True
        if not any(card.is_plain_to_see for card in cards):
            return bool(self.findings) and len(cards) < A_WHOLE_DECK
        return bool(self.findings) or any(card.side.bars.fading > GLARE for card in cards)

    @property
    def shows_cards(self) -> bool:
        """False for things like cards: print, gravel or a fence. Those fit poorly, and make no bot."""
        cards = self.layout.everything
        if self.evidence < (SOME_CARDS if self.findings and self.is_murky else ONE_CARD):
            return False
        if any(card.icon_agrees for card in cards):
            return True
        rough = bool(np.median([card.looks for card in cards]) > ROUGH)
        if all(card.code == 0 for card in cards):  # Any two pairs of dark marks make this code.
            is_perfect = len(cards) == 1 and cards[0].looks == 0
            return not rough and (is_perfect or bool(np.median([card.side.body.rim for card in cards]) <= INKED_RIM))
        return not rough or len(self.findings) <= self.evidence

    @property
    def is_more_than_marks(self) -> bool:
        """A pale chart or a pencil drawing can pass for one classic card, though hardly for a good one with a code."""
        cards = self.layout.everything
        return len(cards) > 1 or any(card.icon_agrees or (card.code != 0 and card.looks < FLAWLESS) for card in cards)

    def is_a_close_up(self, size: tuple[int, int]) -> bool:
        """A poor strip will do if its face plainly agrees, and the picture has no room for a card that was missed."""
        card = self.tree.top
        has_room = max(size) > 2 * CARD_HEIGHT * module_size(card.frame)
        return card.icon_agrees and card.is_plain_to_see and not has_room


def judge(pyramid: Pyramid, strips: list[Strip], spares: Sequence[LaidCard] = ()) -> Verdict | None:
    """The clear strips are tried alone first: a poor one is mostly wood grain, or a piece of an icon."""
    strips = sorted(strips, key=lambda strip: strip.cost)[:MOST_STRIPS]
    clear = [strip for strip in strips if strip.cost < CLEAR_COST]
    first = _judge(pyramid, _ways(pyramid, clear), spares)
    if len(clear) == len(strips) or (first and not first.findings):
        return first
    ways = _ways(pyramid, strips)
    if first and ways and len(ways[0].everything) == len(first.layout.everything):
        return first
    both = [verdict for verdict in (first, _judge(pyramid, ways, spares)) if verdict]
    return min(both, key=lambda verdict: (not verdict.program, len(verdict.findings) - verdict.evidence), default=None)


def _ways(pyramid: Pyramid, strips: list[Strip]) -> list[Layout]:
    pyramid.effort.add(STRIP_LAID, len(strips))
    return layouts(strips, max(pyramid.size)) if strips else []


def _judge(pyramid: Pyramid, ways: list[Layout], spares: Sequence[LaidCard]) -> Verdict | None:
    if not ways:
        return None
    verdicts = [_verdict(pyramid, layout) for layout in ways if layout.cost < ways[0].cost + WORTH_A_TREE]
    best, *others = sorted(verdicts, key=lambda verdict: verdict.cost)
    rivals = (other for other in others if other.cost < best.cost + RIVAL_COST and not other.findings)
    if best.program and any(rival.program != best.program for rival in rivals):
        best.findings.append(Finding("unclear-direction", best.tree.top))
    best.spares = spares
    pyramid.effort.add(JUDGEMENT + CARD_JUDGED * sum(len(verdict.layout.everything) for verdict in verdicts))
    best.findings += unread_cards(pyramid, best.layout, spares, expected=bool(best.tree.findings))
    return best


def _verdict(pyramid: Pyramid, layout: Layout) -> Verdict:
    settle(layout, pyramid.size)
    if follow_icons(pyramid, layout):
        lay_numbers(layout, layout.everything)
    tree = grow(layout, pyramid.size)
    small = [card for card in layout.cards if card.is_like_a_number]
    if tree.findings and 0 < len(small) < len(layout.cards):
        layout.cards = [card for card in layout.cards if card not in small]
        layout.stray_numbers += small
        for card in small:
            card.is_number = True
        tree = grow(layout, pyramid.size)
    findings = tree.findings + card_doubts(pyramid, layout)
    try:
        program = None if any(finding.code == "two-bots" for finding in findings) else tree.program()
    except ProgramError as error:
        program = None
        findings.append(Finding("too-many-cards", words={"reason": error.message}))
    return Verdict(layout, tree, program, findings)
