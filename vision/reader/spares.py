"""Find the bot among the other cards on the table.

The bot is chosen by how it lies, before it is known whether it is whole. So a broken bot is not passed over for
something whole beside it.

The other cards are spares, unless one lies where the tree's parent or sibling would, or they are laid out like a bot
too. A lone action is never the bot among other cards.
"""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from vision.reader.cards import LaidCard, outline_of
from vision.reader.frames import CARD_HEIGHT
from vision.reader.islands import ALIGNED, APART, MOSTLY, Island, box_of, gaps_to, islands, spines_of
from vision.reader.problems import Finding
from vision.reader.pyramid import Pyramid
from vision.reader.strips import Strip
from vision.reader.verdict import Verdict, judge

WITHIN_REACH = 3 * CARD_HEIGHT
"""Modules from the bot's box. A card that lies where the tree would go on may belong to it up to here."""
LEVEL = 0.6 * CARD_HEIGHT
SMALLEST_SHEET = 8
"""Cards. Fewer may lie edge to edge by chance."""
DWARFED = 2.5
"""A bot with this many times their cards is not mistaken for some spares that happen to lie straight."""
EMPTY_SLOT_WORTH, UNTIDY_WORTH = 0.3, 0.1
"""How much a question without its number speaks for a bot, and one among cards that lie anyhow."""


def find_bot(pyramid: Pyramid, strips: list[Strip], sheet: Sequence[LaidCard] = ()) -> Verdict | None:
    """The verdict on all the strips, or on the bot's alone if that is better. A `sheet` has been set aside already."""
    whole = judge(pyramid, strips, sheet)
    if not whole or not whole.findings:
        return whole
    parts = islands(whole.layout.table, whole.layout.everything)
    biggest = max(parts, key=lambda island: len(island.everything))
    if not sheet and biggest.is_a_sheet and len(biggest.everything) >= SMALLEST_SHEET:
        beside = _beside_the_sheet(pyramid, strips, biggest)
        if beside and beside.shows_cards and beside.tree.top.card.branches:
            return beside
    main = max(parts, key=lambda island: _worth(pyramid, island))
    verdicts = [whole]
    if len(parts) > 1 and main.parents and (alone := _without_the_rest(pyramid, strips, [main], parts, sheet)):
        verdicts.append(alone)
        # The branches of a wide tree are islands of their own, but they lie within the box around the rest.
        wider = _within_the_box(alone, main, parts)
        if 1 < len(wider) < len(parts) and (grown := _without_the_rest(pyramid, strips, wider, parts, sheet)):
            verdicts.insert(1, grown)
    return min(verdicts, key=lambda verdict: (len(verdict.findings), not verdict.program))


def _beside_the_sheet(pyramid: Pyramid, strips: list[Strip], sheet: Island) -> Verdict | None:
    """An uncut sheet outvotes the bot on the cards' size and direction, so that few of the bot's may have been kept."""
    places = sheet.table.place(np.array([strip.frame[0] for strip in strips])) @ (1, 1j)
    distances = np.abs(places[:, None] - spines_of(sheet.table, sheet.uncut).ravel()).min(axis=1)
    return find_bot(pyramid, list(compress(strips, distances > APART + CARD_HEIGHT / 3)), sheet.uncut)


def _worth(pyramid: Pyramid, island: Island) -> tuple[bool, float]:
    """People aim the camera at their bot, so a tidy island in the middle comes before a bigger one at the edge."""
    laid = sum(1 if card.is_complete else EMPTY_SLOT_WORTH for card in island.parents)
    laid *= 1 if island.is_tidy else UNTIDY_WORTH
    return island.is_tidy and laid >= 1 and _off_centre(pyramid, island) < 0.5, laid / (
        1 + _off_centre(pyramid, island)
    ) ** 4


def _off_centre(pyramid: Pyramid, island: Island) -> float:
    """From 0 in the middle of the picture to 1 at its edge."""
    corners = np.concatenate([card.outline for card in island.everything])
    return float(np.abs((corners.min(axis=0) + corners.max(axis=0)) / pyramid.size - 1).max())


def _within_the_box(bot: Verdict, main: Island, parts: list[Island]) -> list[Island]:
    table, joined = bot.layout.table, [main]
    boxes = {island: box_of(table, island.everything) for island in parts if island is not main}
    while True:
        box = box_of(table, [card for island in joined for card in island.everything])
        near = [each for each, own in boxes.items() if each not in joined and np.hypot(*gaps_to(box, own)) < APART]
        if not near:
            return joined
        joined += near


def _without_the_rest(
    pyramid: Pyramid, strips: list[Strip], own: list[Island], parts: list[Island], sheet: Sequence[LaidCard]
) -> Verdict | None:
    """Judged afresh, as a sheet of spares can outvote the bot on which way is up."""
    table, others = own[0].table, [island for island in parts if island not in own]
    cards, spares = ([card for island in side for card in island.everything] for side in (own, others))
    places = table.place(np.array([strip.frame[0] for strip in strips])) @ (1, 1j)
    near, far = (np.abs(places[:, None] - spines_of(table, side).ravel()).min(axis=1) for side in (cards, spares))
    verdict = judge(pyramid, list(compress(strips, near < np.minimum(far, APART + CARD_HEIGHT))), [*spares, *sheet])
    if not verdict or not verdict.tree.top.card.branches:
        return None
    for island in others:
        if _could_belong(verdict, island) or _could_be_the_bot(pyramid, verdict, own[0], island):
            code = "two-bots" if island.is_whole and island.parents else "spare-cards"
            verdict.findings.append(Finding(code, outline=outline_of(island.everything)))
            verdict.program = None if code == "two-bots" else verdict.program
            break
    return verdict


def _is_upright(bot: Verdict, card: LaidCard) -> bool:
    x, y = bot.layout.table.frames(card.frame[None])[0, 2]
    return bool(abs(np.arctan2(x, y)) < ALIGNED)


def _could_belong(bot: Verdict, island: Island) -> bool:
    """Whether this is one card that lies where the tree's parent or its sibling would, if it were only a branch."""
    if len(island.cards) != 1 or not island.is_tidy or not _is_upright(bot, card := island.cards[0]):
        return False
    if card.card.branches:
        return _is_above(bot, island)
    table = bot.layout.table
    gap = gaps_to(box_of(table, bot.layout.cards), box_of(table, [card]))
    return bool(gap[0] < WITHIN_REACH and abs(table.place(card.centre) - table.place(bot.tree.top.centre))[1] < LEVEL)


def _is_above(bot: Verdict, island: Island) -> bool:
    box, own = (box_of(bot.layout.table, cards) for cards in (bot.layout.cards, island.cards))
    has_a_hole = island.is_like_a_tree and island.holes == 1  # Which the bot would fill.
    near = (gaps_to(box, own) < (WITHIN_REACH if has_a_hole else APART, WITHIN_REACH)).all()
    return bool(near and own[0, 1] < box[0, 1] - LEVEL and any(_is_upright(bot, card) for card in island.cards))


def _is_dwarfed(bot: Verdict, island: Island) -> bool:
    """Whether these few cards make no bot, and lie too low to be the rest of a tree that the bot is a branch of."""
    if DWARFED * len(island.cards) > len(bot.layout.cards) or (island.is_whole and island.is_tidy):
        return False
    second_row = [card for card in bot.tree.children[bot.tree.top] if card]
    own, row = (
        bot.layout.table.place(np.array([card.centre for card in cards]))[:, 1]
        for cards in (island.cards, [bot.tree.top, *second_row])
    )
    return bool(own.min() > row.max() + LEVEL)


def _could_be_the_bot(pyramid: Pyramid, bot: Verdict, main: Island, island: Island) -> bool:
    """Whether these cards are laid out too, and are not just a neighbour's that reach into the picture."""
    # The rest of the same bot looks untidy if some of its cards were not read.
    upright = np.mean([_is_upright(bot, card) for card in island.cards or island.everything]) >= MOSTLY
    if len(island.cards) < 2 or island.is_a_sheet or not (island.is_tidy or (upright and island.is_like_a_tree)):
        return False
    if _is_dwarfed(bot, island):
        return False
    if _off_centre(pyramid, island) < _off_centre(pyramid, main):
        return bool(island.parents) or len(island.cards) >= len(bot.layout.cards) - 1
    corners = np.concatenate([card.outline for card in island.everything])
    height = np.linalg.norm(corners[3] - corners[0])
    to_the_edge = np.minimum(corners, pyramid.size - corners).min() / height
    goes_on = to_the_edge < 0 or (to_the_edge < 1.5 and not island.is_whole and not _is_above(bot, island))
    box, own = (box_of(bot.layout.table, cards) for cards in (bot.layout.cards, island.cards))
    return bool(island.parents) and not (goes_on and np.hypot(*gaps_to(box, own)) > APART)
