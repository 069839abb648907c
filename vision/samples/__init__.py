"""Pictures of bots in our own deck, so that someone with no printer can try an upload.

They are rendered, not photographed. `python -m tests.vision.scenes.remake_samples` makes them again.
"""

from dataclasses import dataclass
from pathlib import Path

from robots.engine import Program


@dataclass(frozen=True)
class Sample:
    name: str
    title: str
    program: Program

    @property
    def path(self) -> Path:
        """The JPEG, 4 wide by 3 high."""
        return Path(__file__).with_name(f"{self.name}.jpg")


_LOOKOUT = """
enemy 1 2 3
  yes: attack
  no: turn-right
"""
_HUNTER = """
enemy 1 2 3
  yes: attack
  no: edge 1
    yes: coin
      yes: turn-left
      no: turn-right
    no: forward
"""
_SURVIVOR = """
threatened
  yes: face-to-face
    yes: attack
    no: step-left
  no: life 1 2 3
    yes: rest
    no: turn-right
"""
_TRICKSTER = """
enemy 1 2 3
  yes: set 1
    then: attack
  no: if 1
    yes: step-right
    no: edge 1 2
      yes: turn-left
      no: forward
"""

SAMPLES: dict[str, Sample] = {
    title.lower(): Sample(title.lower(), title, Program.from_text(text))
    for title, text in (("Hunter", _HUNTER), ("Lookout", _LOOKOUT), ("Survivor", _SURVIVOR), ("Trickster", _TRICKSTER))
}
