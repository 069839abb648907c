"""A bound on the work for one picture. It counts steps and not time, so a slow machine reads the same as a fast one."""

from dataclasses import dataclass

PIXEL_SCANNED, HIT, PIXEL_CALMED, SEED_EXAMINED = 4.5e-9, 6e-6, 2e-7, 1e-4
STRIP_LAID, JUDGEMENT, CARD_JUDGED = 4e-4, 0.018, 5e-4
SHADOW_FITTED, VIEW_FROM_ABOVE, FACE_SEARCH = 0.012, 0.03, 0.2
"""Seconds that each takes on the benchmarks' machine."""
FOR_OTHER_PICTURES, FOR_SECOND_LOOKS, FOR_FACES = 1.3, 1.8, 2.05
"""Seconds after which no more of these is begun. That keeps the slowest readings to about two and a half."""


@dataclass
class Effort:
    seconds: float = 0

    def add(self, cost: float, count: float = 1) -> None:
        self.seconds += cost * count

    @property
    def allows_another_picture(self) -> bool:
        """Such as the negative, or the picture without moiré."""
        return self.seconds < FOR_OTHER_PICTURES

    @property
    def allows_another_look(self) -> bool:
        return self.seconds < FOR_SECOND_LOOKS

    @property
    def allows_faces(self) -> bool:
        return self.seconds < FOR_FACES
