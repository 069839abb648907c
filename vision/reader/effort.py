"""A bound on the work for one picture. It counts steps and not time, so a slow machine reads the same as a fast one."""

from dataclasses import dataclass

PIXEL_SCANNED, HIT, STRIP_JUDGED, PIXEL_CALMED, FACE_SEARCH = 7e-9, 8e-6, 1.1e-3, 2e-7, 0.2
SHADOW_FITTED = 0.012
"""Seconds that each takes on the benchmarks' machine."""
FOR_OTHER_PICTURES, FOR_SECOND_LOOKS = 1.1, 1.8
"""Seconds after which no more of these is begun. That keeps the slowest readings under three."""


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
