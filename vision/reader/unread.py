"""Look for what is left of cards that were not read: a lone guard, or a card's paper with no strip to be seen."""

from collections.abc import Sequence
from itertools import islice

import cv2
import numpy as np

from vision.reader.bodies import STEP, bodies
from vision.reader.cards import LaidCard, Layout
from vision.reader.frames import CARD_HEIGHT, STRIP_LENGTH, STRIP_WIDTH, Floats, Pixels, box, point, steps
from vision.reader.hidden import hidden_parents
from vision.reader.islands import APART, box_of, gaps_to, spines_of
from vision.reader.overhead import DETAIL, FAR_OUT, Overhead, guards_in
from vision.reader.problems import Finding
from vision.reader.pyramid import Pyramid
from vision.reader.strips import FAINTEST_ICON

NEARBY = 3 * CARD_HEIGHT
"""Modules beyond the outermost cards."""
IN_A_HEAP = 1.5 * CARD_HEIGHT
"""Modules from the middle of a spare card. What shows within this is more of its heap."""
BESIDE_THE_BOT = 0.8 * APART
"""Modules from its box. What shows within this is no heap's, and may be what links the spares to the bot."""
NEXT_ROW = APART + 4
"""Modules from the top card to the nearer guard of what may be its parent. Beyond that lies a neighbour's card."""
OWN_ROW = 0.5 * CARD_HEIGHT
PAPER_HEIGHTS, PAPER_WIDTHS = (0.85 * CARD_HEIGHT, 1.2 * CARD_HEIGHT), (6, 2.3 * CARD_HEIGHT)
"""Modules: the size of a piece of paper that may be a card with its left end hidden."""
BRIGHT_TABLE = 0.3
"""If more than this share of the table is as bright as paper, a bright patch means nothing."""
FAINTEST_UNREAD = 0.6
"""A lone guard's contrast, as a share of that of the guards on the cards that were read."""
DIMMEST_PAPER = 0.8
"""As a share of the nearest card's paper."""
SQUARE = 0.82
"""Correlation with an ideal guard."""
OTHER_HUE = 0.08
"""In shares of red, green and blue. Cream paper differs from white by about 0.06, and a yellow pen by 0.2."""
WRITTEN_OVER = 0.75
"""The share of a piece of paper that has ink within a millimetre or two."""
MOST_THIN_EDGES = 9
"""In a row, on a strip: those of four thin bars, and that of the card on a dark table."""
MOST_LOOKED_AT = 16


def unread_cards(pyramid: Pyramid, layout: Layout, spares: Sequence[LaidCard], *, expected: bool) -> list[Finding]:
    """`expected` says that the tree lacks a card, so that a slighter trace of one is worth showing."""
    alone = len(layout.cards) == 1
    overhead = Overhead(pyramid, layout, FAR_OUT if alone else NEARBY)
    searched = np.full(overhead.view.shape, alone or expected, np.uint8)
    # Beside a whole tree or below it, what lies apart is a spare. Above it there may be a top card.
    bot = box_of(layout.table, layout.cards)
    low, high = overhead.samples(bot + np.array([(-APART, -NEARBY), (APART, APART)]))
    cv2.rectangle(searched, low.tolist(), high.tolist(), (1,), cv2.FILLED)
    for spot in spines_of(layout.table, list(spares)).ravel().tolist() if spares else ():
        centre = overhead.samples(np.array([spot.real, spot.imag])).tolist()
        cv2.circle(searched, centre, round(IN_A_HEAP * DETAIL), (0,), cv2.FILLED)
    low, high = overhead.samples(bot + np.array([(-1, -1), (1, 1)]) * BESIDE_THE_BOT)
    cv2.rectangle(searched, low.tolist(), high.tolist(), (1,), cv2.FILLED)
    found = _lone_guards(pyramid, layout, overhead, searched, expected) or _cards_without_strips(overhead, searched)
    if found or expected or pyramid.is_filtered:
        return found
    icons = (outline for outline in hidden_parents(overhead, searched) if _is_on_paper(pyramid, layout, outline))
    return [Finding("unread-card", outline=layout.table.in_picture(outline)) for outline in islice(icons, 1)]


def _is_on_paper(pyramid: Pyramid, layout: Layout, outline: Floats) -> bool:
    """Whether some card's paper has the colour around this place on the table. In grey, gingham can pass for icons."""
    sides = (outline + np.roll(outline, -1, axis=0)) / 2 + np.array([(0, -1), (1, 0), (0, 1), (-1, 0)])
    frames = np.array([[place, (1, 0), (0, 1)] for place in sides])
    around = np.median([_hue(pyramid, frame, 0) for frame in layout.table.frames_in_picture(frames)], axis=0)
    return any(np.abs(_hue(pyramid, card.frame, -5) - around).max() < OTHER_HUE / 2 for card in layout.everything)


def _lone_guards(
    pyramid: Pyramid, layout: Layout, overhead: Overhead, searched: Pixels, expected: bool
) -> list[Finding]:
    """Where a guard lies on paper that is no card's."""
    (guards, paper), cards = guards_in(overhead.view), overhead.cards
    strips = overhead.samples(layout.table.place(np.array([card.frame[0] for card in cards])))
    reach = STRIP_LENGTH * DETAIL // 2
    own = [guards[max(y - reach, 0) : y + reach, max(x - DETAIL, 0) : x + DETAIL] for x, y in strips.tolist()]
    usual = np.median([around.max(initial=0) for around in own])

    # Stripes that end at a card's left edge look like guards on its paper, so the mask reaches out to that side.
    read = np.zeros(guards.shape, np.uint8)
    for outline in overhead.outlines:
        reaching = outline + np.array([(-4, -1), (0.5, -1), (0.5, 1), (-4, 1)])
        cv2.fillConvexPoly(read, cv2.convexHull(overhead.samples(np.vstack([outline, reaching]))), (1,))
    ys, xs = np.nonzero((guards > max(FAINTEST_UNREAD * usual, 0.1)) & (read < searched))
    spots = np.column_stack([xs, ys])[np.argsort(-guards[ys, xs])[:2000]]
    nearest = ((spots[:, None] - strips) ** 2).sum(axis=2).argmin(axis=1)
    papers = np.array([card.side.bars.paper for card in cards])
    spots = spots[paper[spots[:, 1], spots[:, 0]] > DIMMEST_PAPER * papers[nearest]]

    findings: list[Finding] = []
    for _ in range(MOST_LOOKED_AT):
        if len(spots) == 0:
            break
        frame = np.array([overhead.places(spots[0]), (1, 0), (0, 1)])
        is_above = spots[0, 1] < strips[:, 1].min()
        if (
            (expected or _is_like_a_guard(overhead.view, *spots[0]))
            and _could_be_a_card(pyramid, layout, overhead, read, frame, expected)
            and (expected or _is_ink_on_paper(pyramid, layout, frame, is_above))
        ):
            findings.append(Finding("unread-card", outline=layout.table.in_picture(box(frame, -3, 9, 5))))
        spots = spots[(np.abs(spots - spots[0]) > np.array([1, 0.8]) * CARD_HEIGHT * DETAIL).any(axis=1)]
    return findings


def _is_like_a_guard(view: Pixels, x: int, y: int) -> bool:
    return _is_square(view, x, y) and not _runs_on(view, x, y) and not _repeats(view, x, y)


def _is_square(view: Pixels, x: int, y: int) -> bool:
    """Whether these are two level bars that end together, with blank paper after them. A pen's rings are not."""
    us, vs = np.arange(-3, 12) / DETAIL, np.arange(-5, 6) / DETAIL
    bars = (us < STRIP_WIDTH / 2) & (np.abs(np.abs(vs[:, None]) - 1) < 0.5)
    guard = cv2.GaussianBlur(1 - bars.astype(np.float32), (3, 3), 0.7)
    around = cv2.getRectSubPix(view, (len(us) + 6, len(vs) + 2), (x + 4.0, float(y))).astype(np.float32)
    return bool(cv2.matchTemplate(around, guard, cv2.TM_CCOEFF_NORMED).max() > SQUARE)


def _runs_on(view: Pixels, x: int, y: int) -> bool:
    """Whether the bars go on to the left, far beyond a strip's width, as those of a shop's barcode or a cloth do."""
    us, vs = np.meshgrid(np.arange(-6 * DETAIL, 1, dtype=np.float32), DETAIL * np.arange(-1, 2, dtype=np.float32))
    for slope in steps(-0.4, 0.4, 0.1):
        above, gap, below = cv2.remap(view, float(x) + us, float(y) + vs + slope * us, cv2.INTER_LINEAR).astype(
            np.float32
        )
        swing = gap - np.maximum(above, below)
        if swing.min() > 0.3 * swing.max():
            return True
    return False


def _repeats(view: Pixels, x: int, y: int) -> bool:
    """Whether thin bars follow each other for longer than in any code, as the rings on a pen's grip do."""
    vs = steps(-10, 10, 1 / DETAIL)[None] * DETAIL
    middle, smooth = vs.size // 2, cv2.blur(view, (3, 1))
    for slope in steps(-0.3, 0.3, 0.15):
        xs, ys = (float(x) + slope * vs).astype(np.float32), (float(y) + vs).astype(np.float32)
        line = cv2.remap(smooth, xs, ys, cv2.INTER_LINEAR)[0].astype(np.float32)
        guard = line[middle - DETAIL : middle + DETAIL + 1]
        edges = np.flatnonzero(np.diff(line > (guard.min() + guard.max()) / 2))
        rows = np.split(edges, np.flatnonzero(np.diff(edges) > 1.5 * DETAIL) + 1)
        if any(len(row) > MOST_THIN_EDGES and row[0] < middle <= row[-1] for row in rows):
            return True
    return False


def _is_ink_on_paper(pyramid: Pyramid, layout: Layout, guard: Floats, is_above: bool) -> bool:
    """Whether the guard's gap has the colour of some card's paper. The rings of a yellow pen look alike in grey.

    A card above the bot leaves no hole in the tree, and may be of other paper. So there the paper beside it will do.
    """
    frame = layout.table.frames_in_picture(guard[None])[0]
    gap, beside = _hue(pyramid, frame, 0), _hue(pyramid, np.vstack([point(frame, 2.2, 0), frame[1:]]), 0)
    papers = np.array([beside] if is_above else [_hue(pyramid, card.frame, -5) for card in layout.everything])
    return bool(np.abs(papers - gap).max(axis=1).min() < OTHER_HUE)


def _hue(pyramid: Pyramid, frame: Floats, v: float) -> Floats:
    """The shares of red, green and blue across a strip, at this height."""
    colour = pyramid.colours(frame, steps(-0.5, 1, 0.5), np.array([v])).mean(axis=(0, 1)) + 4
    return np.asarray(colour / colour.sum())


def _could_be_a_card(
    pyramid: Pyramid, layout: Layout, overhead: Overhead, read: Pixels, guard: Floats, expected: bool
) -> bool:
    """Whether there is room for a card with this guard at its top or its bottom, and an icon beside it.

    Without a hole in the tree, a card that runs off the picture matters only where it may be cut off the bot.
    """
    either = [np.vstack([point(guard, 0, v), guard[1:]]) for v in (5, -5)]
    strips = [strip for strip in either if _has_room(layout, overhead, read, strip)]
    if expected or not strips:
        return bool(strips)
    corners = overhead.table.in_picture(np.concatenate([box(strip, 0, 12, 3) for strip in strips]))
    if not pyramid.holds(corners):
        top = min(layout.cards, key=lambda card: layout.table.place(card.centre)[1])
        own = box_of(layout.table, [top])
        is_next = guard[0, 1] < own[:, 1].mean() and (gaps_to(own, guard[[0, 0]]) < (NEARBY, NEXT_ROW)).all()
        return bool(is_next) or len(overhead.cards) == 1
    beside = bodies(pyramid, overhead.table.frames_in_picture(np.array(strips)), steps(4, 12, STEP))
    return any(body.ink > FAINTEST_ICON and body.clear > 0.4 for body in beside)


def _has_room(layout: Layout, overhead: Overhead, read: Pixels, strip: Floats) -> bool:
    """A `set` card with a row to itself leaves no hole, and so counts even if its top is under its parent."""
    depths = layout.table.place(np.array([card.frame[0] for card in layout.cards]))[:, 1] - strip[0, 1]
    is_a_row = depths.min() < 0 < depths.max() and np.abs(depths).min() > OWN_ROW
    xs, ys = overhead.samples(box(strip, 1, 8, 1) + 2 * strip[2] if is_a_row else box(strip, 1, 8, 4)).T
    inside = (xs >= 0) & (xs < read.shape[1]) & (ys >= 0) & (ys < read.shape[0])
    return not read[ys[inside], xs[inside]].any()


def _cards_without_strips(overhead: Overhead, searched: Pixels) -> list[Finding]:
    """Pieces of paper above the bot that are one card high and have ink on them.

    Only there can a card go unseen without leaving a hole in the tree. This needs a table that is darker than paper.
    """
    top = int(overhead.outlines[..., 1].mean(axis=1).argmin())
    above = overhead.view[: max(overhead.samples(overhead.outlines[top].mean(axis=0))[1], 1)]
    paper = overhead.cards[top].side.bars.paper
    bright = (above > DIMMEST_PAPER * paper).astype(np.uint8)
    if bright.sum() > BRIGHT_TABLE * np.count_nonzero(above):
        return []
    findings = []
    for contour in cv2.findContours(bright, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(contour)
        sized = (
            PAPER_HEIGHTS[0] < height / DETAIL < PAPER_HEIGHTS[1] and PAPER_WIDTHS[0] < width / DETAIL < PAPER_WIDTHS[1]
        )
        sized = sized and bool(searched[y + height // 2, x + width // 2])
        if sized and y + height < len(above) and cv2.contourArea(contour) > 0.6 * width * height:
            corners = np.array([(x, y), (x + width, y), (x + width, y + height), (x, y + height)])
            if _has_an_icon(above < 0.85 * DIMMEST_PAPER * paper, contour):
                findings.append(Finding("unread-card", outline=overhead.table.in_picture(overhead.places(corners))))
    return findings


def _has_an_icon(ink: np.ndarray, contour: np.ndarray) -> bool:
    """Whether this piece of paper has some ink on it, but is not written all over as a note is."""
    x, y, width, height = cv2.boundingRect(contour)
    paper = np.zeros((height, width), np.uint8)
    cv2.drawContours(paper, [cv2.convexHull(contour)], 0, (1,), cv2.FILLED, offset=(-x, -y))
    inner = cv2.erode(paper, np.ones((2 * DETAIL + 1,) * 2, np.uint8), borderValue=(0,)) > 0
    marks = ink[y : y + height, x : x + width] & inner
    written = cv2.dilate(marks.astype(np.uint8), np.ones((DETAIL + 2,) * 2, np.uint8))
    return bool(marks.sum() > 0.01 * inner.sum() and written[inner].mean() < WRITTEN_OVER)
