"""Read a photo: look from coarse to fine, and stop at a tree without doubts."""

from pathlib import Path

import numpy as np

from vision.pictures import Picture, PictureError, open_picture
from vision.reader.frames import Floats, module_size
from vision.reader.problems import MESSAGES
from vision.reader.pyramid import Pyramid
from vision.reader.reading import Problem, Reading
from vision.reader.scan import scan, seeds
from vision.reader.strips import Strip, examine
from vision.reader.verdict import Verdict, in_words, judge

ANGLES = np.arange(0, 180, 15)
CLEAR_MODULE = 3.6
"""Pixels per module at which a finer level has nothing to add."""
SOME_CARDS = 2.5
"""Evidence enough to rule out that the picture is inverted."""


def read_photo(source: Path | bytes) -> Reading:
    """The bot in a picture file, or what is wrong with it. Bad input never raises."""
    try:
        return read_picture(open_picture(source))
    except PictureError as error:
        return Reading("rejected", problems=(Problem(error.code, error.message),))


def read_picture(picture: Picture) -> Reading:
    verdict = best_verdict(picture)
    if not verdict or verdict.evidence < 0.7:
        return Reading("rejected", problems=(Problem("no-cards", MESSAGES["no-cards"]),))
    return in_words(verdict)


def best_verdict(picture: Picture) -> Verdict | None:
    verdict = _search(Pyramid(picture))
    if (
        not verdict
        or verdict.evidence < SOME_CARDS
        or (verdict.findings and verdict.evidence < 0.6 * len(verdict.layout.everything))
    ):
        inverted = _search(Pyramid(picture, inverted=True))
        if inverted and (not verdict or inverted.evidence > verdict.evidence):
            return inverted
    return verdict


def _search(pyramid: Pyramid) -> Verdict | None:
    def look(hits: Floats, known: list[Strip], lit: Pyramid = pyramid) -> list[Strip]:
        return examine(pyramid, lit, np.concatenate([seeds(hits), *(strip.frame[None] for strip in known)]))

    level = pyramid.first
    strips = look(
        np.concatenate([scan(pyramid.level(k), ANGLES, 2) * 2**k for k in range(level, pyramid.coarsest + 1)]), []
    )
    verdict = judge(pyramid, strips)
    while level > pyramid.finest and not (
        verdict and verdict.evidence > 1.5 and _module(verdict) / 2**level >= CLEAR_MODULE
    ):
        level -= 1
        strips = look(scan(pyramid.level(level), ANGLES, 2) * 2**level, strips)
        verdict = judge(pyramid, strips)
    if verdict and (verdict.findings or len(verdict.layout.cards) == 1):
        k = pyramid.level_for(_module(verdict))
        along = verdict.tree.top.frame[2]
        angles = np.degrees(np.arctan2(along[1], along[0])) + np.arange(-28, 29, 4)
        even = pyramid.evenly_lit(_module(verdict))
        hits = np.concatenate([scan(each.level(k), angles, 1.5) * 2**k for each in (pyramid, even)])
        strips = look(hits, strips) + look(hits, strips, even)
        verdict = judge(pyramid, strips)
    return verdict


def _module(verdict: Verdict) -> float:
    return float(np.quantile([module_size(card.frame) for card in verdict.layout.everything], 0.2))
