"""Join the cards into a tree, or find where cards are missing or too many."""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from robots.engine import NUMBER_CARDS, Program
from vision.geometry import BLANK_NUMBER_CODE
from vision.reader.cards import LaidCard, Layout
from vision.reader.frames import CARD_HEIGHT, Floats
from vision.reader.islands import outlier
from vision.reader.problems import Finding
from vision.reader.rows import Rows, rows_by_eye, rows_by_grammar

RIVAL_COST = 5.0
"""Other rows that cost less than this much more may be what was meant."""
HOPELESS_DROP, LEAST_DROP = 0.2 * CARD_HEIGHT, 0.5 * CARD_HEIGHT
STEEPEST_STEP, HOPELESS_STEP = 0.55, 0.85
"""As a share of the distance between rows. A card that lies lower than that may belong to the next row."""
ROOM_FOR_A_ROW, UNUSUAL_GAP = 1.85 * CARD_HEIGHT, 1.55
"""A row is missing where the step down has room for one, and is this many times the bot's smallest other step."""
ROOMY_ROWS = 1.5 * CARD_HEIGHT
"""The step that is assumed in a bot that has no other."""
WORTH_KEEPING = 200
"""Modules. Of too many cards in a row, an action card is the likelier spare: the others have cards below."""
CHILD_ASIDE = 12
"""Modules from a condition's centre to where its YES or NO card is looked for first."""


@dataclass
class Tree:
    top: LaidCard
    children: dict[LaidCard, list[LaidCard | None]] = field(default_factory=dict)
    """None where a card is missing."""
    findings: list[Finding] = field(default_factory=list)

    def walk(self) -> list[LaidCard]:
        """The cards that hang on the top card, in the program's order."""
        found, waiting = [], [self.top]
        while waiting:
            found.append(card := waiting.pop())
            waiting.extend(child for child in reversed(self.children[card]) if child)
        return found

    def program(self) -> Program | None:
        """None if a card or a number is missing. Raises ProgramError if it is too big."""
        built: dict[LaidCard | None, Program] = {}
        for card in reversed(self.walk()):
            number = card.number.code if card.number else BLANK_NUMBER_CODE
            if None in self.children[card] or (card.card.takes_numbers and number == BLANK_NUMBER_CODE):
                return None
            numbers = NUMBER_CARDS[number] if card.number else ()
            built[card] = Program(card.card, numbers, tuple(built[child] for child in self.children[card]))
        return built[self.top]


def grow(layout: Layout, size: tuple[int, int]) -> Tree:
    cards = layout.cards
    places = layout.table.place(np.array([card.centre for card in cards]))
    ways = rows_by_grammar(places, [len(card.card.branches) for card in cards])
    if ways and not _is_far_fetched(ways[0]):
        tree = _joined(layout, places, ways[0], size)
        tree.findings += _row_doubts(cards, ways)
        if not tree.findings and (far := outlier(layout.table, cards)):
            tree.findings.append(Finding("far-card", far))
        return tree
    rows = rows_by_eye(places)
    tree = _joined(layout, places, rows, size)
    tree.findings = tree.findings or _row_doubts(cards, [rows])
    only = tree.findings[0] if len(tree.findings) == 1 else None
    spare_action = only and only.code == "extra-card" and only.card and only.card.card.is_action
    if not spare_action and (second := _second_bot(cards, places)):
        tree.findings = [Finding("two-bots", second)]
    return tree


def _pitch(rows: Rows) -> float:
    """Modules from one row to the next. The lower quartile, as a card in the wrong row lies far too low."""
    return max(float(np.quantile(list(rows.drops.values()) or [0], 0.25, method="lower")), CARD_HEIGHT)


def _is_far_fetched(rows: Rows) -> bool:
    """Whether the count of cards fits only because one has been pulled into a row where it plainly doesn't lie."""
    steepest = max(map(abs, rows.steps.values()), default=0)
    return min(rows.drops.values(), default=CARD_HEIGHT) < HOPELESS_DROP or steepest > HOPELESS_STEP * _pitch(rows)


def _row_doubts(cards: list[LaidCard], ways: list[Rows]) -> list[Finding]:
    best = ways[0]
    if not best.drops:
        return []
    steepest = min(STEEPEST_STEP * _pitch(best), 0.8 * CARD_HEIGHT)
    unclear = {card for card, drop in best.drops.items() if drop < LEAST_DROP}
    for row in best.rows:
        for left, right in pairwise(row):
            if abs(best.steps[right]) > steepest:
                unclear.add(right if best.steps[right] > 0 else left)
            elif _one_above_the_other(cards[left], cards[right]):
                unclear.add(right)
    if len(ways) > 1 and ways[1].cost < best.cost + RIVAL_COST:
        moved = [set(ours) - set(theirs) for ours, theirs in zip(best.rows, ways[1].rows, strict=False)]
        unclear.update(*moved)
    findings = [Finding("unclear-row", cards[card]) for card in sorted(unclear)]

    # The grammar misses one loss only: a `set` card that had a row to itself. Its row stays empty.
    drops = [float(np.median([best.drops[card] for card in row])) for row in best.rows[1:]]
    for index, (drop, row) in enumerate(zip(drops, best.rows[1:], strict=True)):
        usual = min(drops[:index] + drops[index + 1 :], default=ROOMY_ROWS)
        if len(row) == 1 and drop > max(ROOM_FOR_A_ROW, UNUSUAL_GAP * usual):
            findings.append(Finding("empty-row", cards[row[0]]))
    return findings


def _one_above_the_other(left: LaidCard, right: LaidCard) -> bool:
    along = (right.centre - left.centre) @ np.linalg.inv(left.frame[1:])
    return bool(abs(along[0]) < 0.3 * (left.width + right.width))


def _joined(layout: Layout, places: Floats, rows: Rows, size: tuple[int, int]) -> Tree:
    cards = layout.cards
    pitch = _pitch(rows)
    # A spare action card may lie above the bot, or beside its top card.
    first = next((at for at, row in enumerate(rows.rows) if any(cards[card].card.branches for card in row)), 0)
    middle = places[:, 0].mean()
    top = min(rows.rows[first], key=lambda card: (cards[card].card.is_action, abs(places[card, 0] - middle)))
    tree = Tree(cards[top], {card: [] for card in cards})
    spare = [card for row in rows.rows[: first + 1] for card in row if card != top]
    orphans_expected = 0
    for above, row in pairwise([*rows.rows[first:], ()]):
        needs = [(parent, branch) for parent in above for branch in cards[parent].card.branches]
        wanted = [
            places[parent] + ({"yes": -1, "no": 1}.get(branch, 0) * CHILD_ASIDE, pitch) for parent, branch in needs
        ]
        needed = [WORTH_KEEPING * bool(cards[card].card.branches) * cards[card].is_complete for card in row]
        matches = _matched([float(place[0]) for place in wanted], places[list(row), 0].tolist(), needed)
        for index, (parent, branch) in enumerate(needs):
            tree.children[cards[parent]].append(cards[row[matches[index]]] if index in matches else None)
            if index not in matches:
                x, y = layout.table.in_picture(wanted[index] + (0, 0.3 * CARD_HEIGHT))
                seen = 0 <= x < size[0] and 0 <= y < size[1]
                tree.findings.append(Finding(f"missing-{branch}" if seen else "cut-off", cards[parent]))
        left_over = [card for index, card in enumerate(row) if index not in matches.values()]
        spare += left_over[orphans_expected:]  # The children of a missing card are no fault of their own.
        orphans_expected = 2 * (len(needs) - len(matches))
    for card in spare:
        tree.findings.append(Finding("two-top-cards" if card in rows.rows[first] else "extra-card", cards[card]))
    return tree


def _matched(wanted: list[float], found: list[float], bonus: list[int]) -> dict[int, int]:
    """Map indices of `wanted` to those of `found`, in order, over the least distance less each one's bonus."""
    costs = np.abs(np.array(wanted)[:, None] - found) - bonus
    if len(wanted) <= len(found):
        return dict(enumerate(_cheapest_in_order(costs)))
    return {theirs: ours for ours, theirs in enumerate(_cheapest_in_order(costs.T))}


def _cheapest_in_order(costs: Floats) -> list[int]:
    """A column for each row, each right of the one before, with the least total cost."""
    totals, before = [], np.zeros(costs.shape[1])
    for row in costs:
        totals.append(row + before)
        before = np.r_[np.inf, np.minimum.accumulate(totals[-1])[:-1]]
    columns = [costs.shape[1]]
    for total in reversed(totals):
        columns.append(int(total[: columns[-1]].argmin()))
    return columns[:0:-1]


def _second_bot(cards: list[LaidCard], places: Floats) -> LaidCard | None:
    """The top card of the smaller bot, if a straight line parts the cards into two whole bots."""
    surplus = np.array([1 - len(card.card.branches) for card in cards])
    if surplus.sum() != 2:
        return None
    for angle in np.radians([0, 90, 15, -15, 30, -30, 45, -45, 75, -75]):
        along = places @ (np.cos(angle), np.sin(angle))
        order = np.argsort(along)
        has_room = np.diff(along[order]) > CARD_HEIGHT / 2
        for cut in (np.flatnonzero(has_room & (np.cumsum(surplus[order])[:-1] == 1)) + 1).tolist():
            halves = sorted((order[:cut], order[cut:]), key=len)
            if len(halves[0]) > 1 and all(_is_whole(places[half], 1 - surplus[half]) for half in halves):
                return cards[int(halves[0][places[halves[0], 1].argmin()])]
    return None


def _is_whole(places: Floats, children: np.ndarray) -> bool:
    """Whether these cards make a bot, which may face the other way."""
    rows = rows_by_eye(places).rows
    return any(
        [len(row) for row in way] + [0] == [1] + [children[list(row)].sum() for row in way]
        for way in (rows, rows[::-1])
    )
