"""Turn the reader's working state into the plain reading that it hands back."""

from collections import Counter

import numpy as np

from vision.reader.cards import LaidCard, outline_of
from vision.reader.frames import Floats
from vision.reader.problems import Finding, name_of
from vision.reader.reading import FoundCard, Point, Problem, Reading
from vision.reader.verdict import Verdict

MOST_USEFUL = (
    *("too-dark", "too-far", "blurry", "two-bots", "too-many-cards"),
    *("cut-card", "cut-off", "covered", "unread-card", "upside-down", "sideways", "wrong-icon", "unclear-strip"),
    *("two-top-cards", "missing-yes", "missing-no", "missing-then", "missing-number", "blank-number"),
)
"""Causes come before what they may have caused: a covered card also leaves a hole. Any other code follows these."""
PLAIN_SPARE = 0.8
"""A cost. What looks worse than this, away from the bot, is as likely the table's pattern as a card."""


def in_words(verdict: Verdict) -> Reading:
    tree, layout = verdict.tree, verdict.layout
    in_order = tree.walk()
    index = {card: at for at, card in enumerate(in_order)} if verdict.program else {}
    index |= {card.number: at for card, at in index.items() if card.number}
    problems = [_problem(finding, index) for finding in _most_useful_first(_one_for_the_heap(verdict))]

    cards = in_order + [card for card in (*layout.cards, *layout.stray_numbers) if card not in in_order]
    links = {
        child: (cards.index(parent), branch)
        for parent, children in tree.children.items()
        for child, branch in zip(children, parent.card.branches, strict=False)
    }
    found = [
        FoundCard(_label(card), _points(_from_top_left(card, verdict)), *links.get(card, (None, None)))
        for card in cards
    ]
    middle = layout.table.place(np.mean([card.centre for card in cards], axis=0))
    right, down = _points(layout.table.frames_in_picture(np.array([[middle, (1, 0), (0, 1)]]))[0, 1:])
    return Reading(
        "rejected" if not verdict.program else "unsure" if problems else "ok",
        verdict.program,
        tuple(dict.fromkeys(problems)),
        tuple(found),
        (right, down),
        tuple(
            FoundCard(name_of(card.face) if card.icon_agrees else "", _points(card.outline))
            for card in verdict.spares
            if card.icon_agrees or card.side.cost < PLAIN_SPARE
        ),
    )


def _one_for_the_heap(verdict: Verdict) -> list[Finding]:
    """Cards that lie close to a whole tree get one finding, and not one for each thing that they lack."""
    if not verdict.program:
        return verdict.findings
    own = {each for card in verdict.tree.walk() for each in (card, card.number)}
    theirs = [finding for finding in verdict.findings if finding.card and finding.card not in own]
    if len(theirs) < 2:
        return verdict.findings
    rest = [each for each in verdict.findings if each.card in own - {None} or (not each.card and each.outline is None)]
    return [*rest, Finding("spare-cards", outline=outline_of([each.card for each in theirs if each.card]))]


def _most_useful_first(findings: list[Finding]) -> list[Finding]:
    """One of each kind comes before the second of any."""
    seen, keys = Counter[str](), []
    for finding in findings:
        keys.append((seen[finding.code], (*MOST_USEFUL, finding.code).index(finding.code)))
        seen[finding.code] += 1
    return [findings[at] for at in sorted(range(len(findings)), key=keys.__getitem__)]


def _problem(finding: Finding, index: dict[LaidCard, int]) -> Problem:
    if card := finding.card:
        return Problem(finding.code, finding.message, _points(card.outline), index.get(card))
    return Problem(finding.code, finding.message, () if finding.outline is None else _points(finding.outline))


def _from_top_left(card: LaidCard, verdict: Verdict) -> Floats:
    """The outline, starting at the corner that is the top left one in the tree, however the card is turned."""
    return np.roll(card.outline, -verdict.layout.table.place(card.outline).sum(axis=1).argmin(), axis=0)


def _label(card: LaidCard) -> str:
    return " ".join(name_of(each.face) for each in (card, card.number) if each)


def _points(points: Floats) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in points.tolist())
