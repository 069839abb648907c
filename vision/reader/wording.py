"""Turn the reader's working state into the plain reading that it hands back."""

import numpy as np

from vision.reader.cards import LaidCard
from vision.reader.frames import Floats
from vision.reader.problems import Finding, name_of
from vision.reader.reading import FoundCard, Point, Problem, Reading
from vision.reader.verdict import Verdict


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
    )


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
