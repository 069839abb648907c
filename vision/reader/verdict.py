"""Weigh the ways that a set of strips may be read, and put the best into words."""

from dataclasses import dataclass

import numpy as np

from robots.engine import NUMBER_CARDS, Program, ProgramError
from vision.geometry import BLANK_NUMBER_CODE
from vision.reader.cards import LaidCard, Layout, layouts, settle
from vision.reader.doubts import card_doubts
from vision.reader.frames import Floats
from vision.reader.leftovers import unread_cards
from vision.reader.problems import Finding, message
from vision.reader.pyramid import Pyramid
from vision.reader.reading import FoundCard, Point, Problem, Reading
from vision.reader.strips import Strip, without_phantoms
from vision.reader.tree import Tree, grow

WORTH_A_TREE = 3.0
"""A way for the picture to lie that costs this much more than the best is not looked at further."""
RIVAL_COST = 0.5
MOST_STRIPS = 400
"""More than the biggest program has, with its number cards."""


@dataclass
class Verdict:
    layout: Layout
    tree: Tree
    program: Program | None
    findings: list[Finding]

    @property
    def cost(self) -> float:
        return self.layout.cost + min(len(self.tree.findings), 3) + min(len(self.findings) - len(self.tree.findings), 3)

    @property
    def evidence(self) -> float:
        """About the number of clearly seen cards."""
        return sum(1 / (1 + card.side.cost**4) for card in self.layout.everything)


def judge(pyramid: Pyramid, strips: list[Strip]) -> Verdict | None:
    strips = without_phantoms(strips)[:MOST_STRIPS]
    ways = [layout for layout in layouts(strips, max(pyramid.size)) if layout.cards] if strips else []
    if not ways:
        return None
    verdicts = [_verdict(pyramid, layout) for layout in ways if layout.cost < ways[0].cost + WORTH_A_TREE]
    best, *others = sorted(verdicts, key=lambda verdict: verdict.cost)
    rivals = (other for other in others if other.cost < best.cost + RIVAL_COST and not other.findings)
    if best.program and any(rival.program != best.program for rival in rivals):
        best.findings.append(Finding("unclear-direction", best.tree.top))
    best.findings += unread_cards(pyramid, best.layout)
    return best


def _verdict(pyramid: Pyramid, layout: Layout) -> Verdict:
    settle(layout, max(pyramid.size))
    tree = grow(layout, pyramid.size)
    findings = tree.findings + card_doubts(pyramid, layout)
    try:
        program = None if any(finding.code == "two-bots" for finding in findings) else tree.program()
    except ProgramError as error:
        program = None
        findings.append(Finding("too-big", detail=str(error)))
    return Verdict(layout, tree, program, findings)


def in_words(verdict: Verdict) -> Reading:
    tree, layout = verdict.tree, verdict.layout
    in_order = tree.walk()
    index = {card: at for at, card in enumerate(in_order)} if verdict.program else {}
    index |= {card.number: at for card, at in index.items() if card.number}
    problems = [_problem(finding, index) for finding in verdict.findings]

    cards = in_order + [card for card in (*layout.cards, *layout.stray_numbers) if card not in in_order]
    links = {
        child: (cards.index(parent), branch)
        for parent, children in tree.children.items()
        for child, branch in zip(children, parent.card.branches, strict=False)
    }
    found = [FoundCard(_label(card), _points(card.outline), *links.get(card, (None, None))) for card in cards]
    middle = layout.table.place(np.mean([card.centre for card in cards], axis=0))
    right, down = _points(layout.table.frames_in_picture(np.array([[middle, (1, 0), (0, 1)]]))[0, 1:])
    return Reading(
        "rejected" if not verdict.program else "unsure" if problems else "ok",
        verdict.program,
        tuple(dict.fromkeys(problems)),
        tuple(found),
        (right, down),
    )


def _problem(finding: Finding, index: dict[LaidCard, int]) -> Problem:
    if card := finding.card:
        return Problem(finding.code, message(finding, _name(card)), _points(card.outline), index.get(card))
    return Problem(finding.code, message(finding, ""), () if finding.outline is None else _points(finding.outline))


def _name(card: LaidCard) -> str:
    if not card.is_number:
        return card.card.value
    return "blank" if card.code == BLANK_NUMBER_CODE else " ".join(map(str, NUMBER_CARDS[card.code]))


def _label(card: LaidCard) -> str:
    return f"{_name(card)} {_name(card.number)}" if card.number else _name(card)


def _points(points: Floats) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in points.tolist())
