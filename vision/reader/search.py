"""Read a photo: look from coarse to fine, and stop at a tree without doubts."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from vision.pictures import Picture, PictureError, open_picture
from vision.reader import effort as costs
from vision.reader.cards import LaidCard
from vision.reader.conditions import poor_conditions
from vision.reader.doubts import is_tinted
from vision.reader.faces import strips_by_face
from vision.reader.frames import Floats, flipped, module_size, offsets, steps
from vision.reader.islands import BENEATH
from vision.reader.overhead import upright_seeds
from vision.reader.problems import Finding
from vision.reader.pyramid import Pyramid
from vision.reader.reading import Problem, Reading
from vision.reader.scan import LARGEST_MODULE, scan, seeds
from vision.reader.shadows import may_be_shaded, says_the_same, unshaded
from vision.reader.spares import find_bot
from vision.reader.strips import Strip, examine, in_place_of, not_bettered, without_repeats
from vision.reader.symptoms import PALE, ink, may_be_pale, may_be_rippled
from vision.reader.verdict import ONE_CARD, SOME_CARDS, Verdict
from vision.reader.wording import in_words

ANGLES = steps(0, 165, 15)
"""Degrees. A line that is 7.5 off still stays on a strip from end to end."""
FINER_ANGLES, CLOSE_ANGLES = steps(-24, 24, 12), steps(-28, 28, 8)
"""Degrees either side of the cards that were found."""
RESCAN_PIXELS = 3_500_000
"""Scanning a bigger level again would take the slowest readings past three seconds."""
CLEAR_MODULE = 3.6
"""Pixels per module at which a finer level has nothing to add."""
MANY_CARDS = 6
"""Evidence enough to be sure of the cards' direction."""
FACE_ROUNDS = 2
FEW_SEEDS = 40
MOST_SHADED = 6
"""Strips. A shadow's edge crosses few, where moiré makes them all uneven."""
ENOUGH_FOR_A_SIZE = 3


def read_photo(source: Path | str | bytes) -> Reading:
    """The bot in a picture file, or what is wrong with it. Bad input never raises."""
    try:
        return _read(open_picture(source))
    except PictureError as error:
        return Reading("rejected", problems=(Problem(error.code, error.message),))


def _read(picture: Picture) -> Reading:
    pyramid = Pyramid(picture)
    verdict = best_verdict(pyramid)
    if not verdict or not (verdict.shows_cards or verdict.is_a_close_up(pyramid.size)):
        findings = [*poor_conditions(pyramid, None), Finding("no-cards")]
        return Reading("rejected", problems=tuple(Problem(each.code, each.message) for each in findings))
    if verdict.findings:
        verdict.findings[:0] = poor_conditions(pyramid, verdict.layout)
    return in_words(verdict)


def best_verdict(pyramid: Pyramid) -> Verdict | None:
    """Searches the picture, and its negative too unless it plainly has cards: a dark-mode screenshot has white bars.

    If the strips show poorly or not at all, it may be a photo of a screen, or of a pale or streaky print.
    """
    search, effort = _Search(pyramid), pyramid.effort
    if not pyramid.is_light:
        search = _or_negative(search, pyramid)
    # Moiré is the slowest to undo, and a cloth passes for it. So it comes first only where it shows on the cards.
    for undo in (_or_calmed, _or_deepened, _or_mended) if search.is_banded else (_or_mended, _or_deepened, _or_calmed):
        if search.is_poor and effort.allows_another_picture:
            search = undo(search, pyramid)
    if pyramid.is_light and effort.allows_another_picture:
        search = _or_negative(search, pyramid)
    search.look_again()
    search.look_through_shadows()
    search.look_for_a_lone_card()
    return search.verdict


def _or_calmed(search: "_Search", pyramid: Pyramid) -> "_Search":
    lit = search.pyramid if search.is_promising and search.shows_cards else pyramid
    if not search.may_have_moire or not (calm := lit.without_moire()):
        return search
    again = _Search(calm, search)
    search.effort.add(costs.PIXEL_CALMED, calm.level(again.level).size)
    return again if again.betters(search) or (may_be_rippled(search.cards) and again.merit > search.merit) else search


def _or_deepened(search: "_Search", pyramid: Pyramid) -> "_Search":
    if not may_be_pale(search.pyramid, search.cards) or not (deep := pyramid.deepened(*ink(pyramid, search.cards))):
        return search
    again = _Search(deep, search)
    return again if again.merit >= search.merit and again.verdict and again.verdict.is_more_than_marks else search


def _or_mended(search: "_Search", pyramid: Pyramid) -> "_Search":
    """Dim light hides streaks, and a close-up makes them too wide to tell. So without cards, it is tried anyway."""
    streaked = pyramid.streaked_level()
    levels = [streaked] if streaked is not None else [] if search.shows_cards else [pyramid.first, pyramid.first + 1]
    for level in levels:
        if (again := _Search(pyramid.without_streaks(level), search)).betters(search):
            return again
        if not search.effort.allows_another_picture:
            break
    return search


def _or_negative(search: "_Search", pyramid: Pyramid) -> "_Search":
    if search.is_convincing:
        return search
    return max(search, _Search(pyramid.inverted()), key=lambda each: (each.shows_cards, each.evidence))


class _Search:
    """The strips found so far in one picture, and the verdict on them."""

    def __init__(self, pyramid: Pyramid, earlier: "_Search | None" = None) -> None:
        """An `earlier` search of the same picture may have shown that the first level is too coarse."""
        self.pyramid, self.effort = pyramid, pyramid.effort
        self.level = pyramid.first
        levels = range(pyramid.first, pyramid.coarsest + 1)
        if earlier and earlier.evidence > 2 * MANY_CARDS and max(earlier.level, pyramid.finest) < pyramid.first:
            self.level = max(earlier.level, pyramid.finest)
            levels = range(self.level, self.level + 1)
            known = np.array([strip.frame for strip in earlier.strips])
            self.seeds = np.concatenate([self._seeds(pyramid, levels, earlier._angles), known])
        else:
            self.seeds = self._seeds(pyramid, levels[:2], ANGLES)
        self.strips: list[Strip] = self._examined(pyramid, self.seeds)
        if levels[2:] and not self._has_small_cards:
            bigger = self._seeds(pyramid, levels[2:], ANGLES)
            self.seeds = np.concatenate([bigger, self.seeds])
            self.strips = without_repeats(self.strips + self._examined(pyramid, bigger))
        self.verdict = find_bot(self.pyramid, self.strips)
        while self._should_go_finer:
            self._go_finer()
        self._unshaded: set[Strip] = set()
        self.look_through_shadows()

    def betters(self, other: "_Search") -> bool:
        """It must show more of the cards. A doubt that merely goes away may have been a true one."""
        return self.merit > other.merit and self.evidence > other.evidence + ONE_CARD / 2

    @property
    def evidence(self) -> float:
        return self.verdict.evidence if self.verdict else 0

    @property
    def shows_cards(self) -> bool:
        return bool(self.verdict and self.verdict.shows_cards)

    @property
    def cards(self) -> list[LaidCard]:
        """None if what was found is only like cards."""
        return self.verdict.layout.everything if self.verdict and self.shows_cards else []

    @property
    def is_promising(self) -> bool:
        return self.evidence > SOME_CARDS and not (self.verdict and self.verdict.is_murky)

    @property
    def is_convincing(self) -> bool:
        """Some codes look like others in the negative, but those make no bot, and have more problems than cards."""
        return self.is_promising and self.verdict is not None and len(self.verdict.findings) < self.evidence / 2

    @property
    def merit(self) -> float:
        return self.evidence - len(self.verdict.findings) / 2 if self.verdict and self.verdict.shows_cards else -np.inf

    @property
    def may_have_moire(self) -> bool:
        return not self.verdict or (
            bool(self.verdict.findings) and (may_be_rippled(self.cards) or not self.is_promising)
        )

    @property
    def is_poor(self) -> bool:
        if not self.verdict or self.verdict.findings or not self.shows_cards:
            return True
        first, *others = self.verdict.layout.everything
        return not others and first.side.bars.contrast < PALE  # The rest of its bot may be paler still.

    @property
    def is_banded(self) -> bool:
        return bool(self.verdict and self.shows_cards and self.verdict.layout.is_banded)

    @property
    def _may_be_a_branch(self) -> bool:
        """Whether the bot is one card, or is whole below something like a strip, which scissors may have cut."""
        if not self.verdict or len(self.verdict.layout.cards) == 1:
            return bool(self.verdict)
        u, v = offsets(self.verdict.tree.top.frame[None], np.array([strip.frame[0] for strip in self.strips]))[0].T
        above = (np.abs(u) < BENEATH[0]) & (-v > BENEATH[1]) & (-v < BENEATH[2])
        return bool(above.any()) and not self.verdict.findings

    @property
    def _has_small_cards(self) -> bool:
        """Whether there are plainly strips of a size that the first level shows. Then there are no huge ones."""
        clear = np.array([module_size(strip.frame) for strip in self.strips if strip.cost == 0])
        return int(np.count_nonzero(clear < LARGEST_MODULE * 2**self.level)) >= ENOUGH_FOR_A_SIZE

    @property
    def _should_go_finer(self) -> bool:
        clear = self.verdict and not self.verdict.is_murky and _module(self.verdict) / 2**self.level >= CLEAR_MODULE
        # One card alone may be all there is, or the only one of many that happened to show.
        enough = self.is_promising or (self.verdict and _module(self.verdict) / 2**self.level >= 2 * CLEAR_MODULE)
        return self.level > self.pyramid.finest and not (clear and enough)

    @property
    def _direction(self) -> float:
        """Degrees: that of the strips found so far."""
        assert self.verdict
        x, y = np.median([card.frame[2] for card in self.verdict.layout.cards], axis=0)
        return float(np.degrees(np.arctan2(y, x)))

    @property
    def _angles(self) -> Floats:
        # Cards with a problem each may be an uncut sheet, and the bot may lie another way.
        is_the_bot = self.verdict and self.is_promising and self.evidence > max(MANY_CARDS, len(self.verdict.findings))
        return self._direction + FINER_ANGLES if is_the_bot else ANGLES

    def _go_finer(self) -> None:
        self.level -= 1
        rough = [self._seeds(self.pyramid, [self.level], self._angles), *(strip.frame[None] for strip in self.strips)]
        self.strips = self._examined(self.pyramid, np.concatenate(rough))
        self.verdict = find_bot(self.pyramid, self.strips)

    def look_again(self) -> None:
        """Use what the cards that were found say of size and direction, and divide the shadows out."""
        pyramid = self.pyramid
        may_be_a_branch = self._may_be_a_branch
        if not self.verdict or not (self.verdict.findings or may_be_a_branch):
            self._look_for_faces()
            return
        even, at_first = pyramid.evenly_lit(_module(self.verdict)), self.evidence
        if not self.effort.allows_another_picture:  # There may be time for one look only, and faces find more.
            self._look_for_faces()
        if (self.effort.allows_another_look and self.is_poor) or may_be_a_branch:
            self._look_from_above(even)
        if self.is_poor or self.effort.allows_another_picture:
            self._look_for_faces()
        if self.is_poor and self.effort.allows_another_look and even.level(even.first).size < RESCAN_PIXELS:
            rough = self._seeds(even, [even.first], self._direction + CLOSE_ANGLES, spacing=1.5)
            before = self.evidence
            self._add(self._examined(even, rough))
            # The view from above reaches only so far beyond the cards that were known.
            has_grown = self.evidence > min(before, 2 * at_first) + ONE_CARD
            if self.is_poor and self.effort.allows_another_look and has_grown:
                self._look_from_above(even)
                self._look_for_faces()

    def look_through_shadows(self) -> None:
        """Even without doubts, as an edge may have added a bar. A finger is told from a shadow by its colour."""
        if not self.verdict or self.pyramid.is_filtered or len(self.verdict.findings) > 2 * MOST_SHADED:
            return
        if self.is_banded and self.evidence > 2 * MOST_SHADED:
            return
        cards = [card for card in self.verdict.layout.everything if not card.icon_agrees and may_be_shaded(card.side)]
        worst = sorted(cards, key=lambda card: -card.side.cost)[:MOST_SHADED]
        sides = {id(card.side) for card in worst if not is_tinted(self.pyramid, card)}
        shaded = [each for each in self.strips if sides & {id(each.positive), id(each.negative)}]
        shaded = [each for each in shaded if each not in self._unshaded]
        self.effort.add(costs.SHADOW_FITTED, len(shaded))
        lifted = [unshaded(self.pyramid, strip) for strip in shaded]
        self._unshaded.update(lifted)
        if changed := [strip for strip in lifted if strip not in shaded]:
            self.strips = in_place_of(self.strips, changed)
            was_doubted = any(finding.card in worst for finding in self.verdict.findings)
            if was_doubted or self.evidence < MANY_CARDS or not all(map(says_the_same, shaded, lifted)):
                self.verdict = find_bot(self.pyramid, self.strips) or self.verdict

    def look_for_a_lone_card(self) -> None:
        """Scissors, a cloth's stripes or a shadow's edge can hide the bars' width, which no other card gives.

        And the letters on a note can outvote one card, so the best strip is judged by itself.
        """
        old = self.verdict if self.verdict and self.shows_cards and not self.verdict.is_like_print else None
        if not self.is_poor or (old and len(old.layout.everything) > 1) or len(self.seeds) == 0:
            return
        few = self.seeds[:FEW_SEEDS]
        lights = self.pyramid, self.pyramid.evenly_lit(float(np.quantile(module_size(few), 0.75)))
        looked_odd = old.program if old and all(finding.code == "odd-card" for finding in old.findings) else None
        for upright in (True, False):
            rough = np.concatenate([few, flipped(few, -1, -1)]) if upright else few
            strips = [strip for lit in lights for strip in self._examined(lit, rough, upright=upright)]
            best = min(strips, key=lambda strip: (strip.cost, -module_size(strip.frame)), default=None)
            lone = best and find_bot(self.pyramid, [unshaded(self.pyramid, best)])
            if not lone or lone.findings or not lone.shows_cards:
                continue
            top = lone.tree.top
            is_plain = not upright or (top.looks == 0 and top.code != 0)  # An upright fit forces a strip's shape.
            if top.icon_agrees or (lone.program == looked_odd if old else is_plain):
                self.verdict = lone
                return

    def _look_for_faces(self) -> None:
        """Again after each gain, as a card that is found widens the view and steadies the table's plane."""
        for _ in range(FACE_ROUNDS):
            before = self.evidence
            # Where there are no doubts yet, a face may raise one, and so the effort is no matter.
            if self.verdict and self.verdict.may_lack_faces and (self.effort.allows_faces or not self.verdict.findings):
                self.effort.add(costs.FACE_SEARCH)
                faces = strips_by_face(self.pyramid, self.verdict.layout, self.verdict.spares)
                self.strips = not_bettered(self.strips, faces)
                self._add(faces)
            if self.evidence < before + ONE_CARD:
                return

    def _look_from_above(self, even: Pyramid) -> None:
        assert self.verdict
        layout, found = self.verdict.layout, []
        known = np.array([card.frame for card in layout.everything])
        for lit in (self.pyramid, even):
            self.effort.add(costs.VIEW_FROM_ABOVE)
            found += self._examined(lit, np.concatenate([upright_seeds(lit, layout), known]), upright=True)
        self._add(found)

    def _add(self, strips: list[Strip]) -> None:
        if not strips:
            return
        self.strips = without_repeats(self.strips + strips)
        self.verdict = find_bot(self.pyramid, self.strips) or self.verdict

    def _examined(self, lit: Pyramid, rough: Floats, *, upright: bool = False) -> list[Strip]:
        self.effort.add(costs.SEED_EXAMINED, len(rough) * (3 if upright else 1))  # Each is read in three ways.
        return examine(self.pyramid, lit, rough, upright=upright)

    def _seeds(self, lit: Pyramid, levels: Sequence[int], angles: Floats, spacing: float = 2) -> Floats:
        hits = np.concatenate([scan(lit.level(k), angles, spacing) * 2**k for k in levels])
        self.effort.add(costs.PIXEL_SCANNED, sum(lit.level(k).size for k in levels) * len(angles) * 2 / spacing)
        self.effort.add(costs.HIT, len(hits))
        return seeds(hits)


def _module(verdict: Verdict) -> float:
    """Pixels per module of the cards that are furthest from the camera."""
    return float(np.quantile([module_size(card.frame) for card in verdict.layout.everything], 0.2))
