"""Pictures of bots in our own deck, so that someone with no printer can try an upload.

They are rendered, not photographed. `python -m tests.vision.scenes.remake_samples` makes them again.
"""

from dataclasses import dataclass
from pathlib import Path

from robots import languages
from robots.engine import Program
from robots.messages import Sentence
from robots.messages import gettext_noop as _


@dataclass(frozen=True)
class Sample:
    name: str
    title: str
    program: Program

    @property
    def path(self) -> Path:
        """The JPEG, 4 wide by 3 high."""
        return Path(__file__).with_name(f"{self.name}.jpg")

    def path_in(self, code: str) -> Path:
        """With that language's cards, if they have been rendered."""
        own = self.path.parent / (languages.closest(code) or languages.SOURCE) / self.path.name
        return own if own.exists() else self.path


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

_TITLED = {
    # Translators: The name of a sample bot, which walks about and shoots.
    _("Hunter"): _HUNTER,
    # Translators: The name of a sample bot, which stands still and looks round.
    _("Lookout"): _LOOKOUT,
    # Translators: The name of a sample bot, which dodges and rests.
    _("Survivor"): _SURVIVOR,
    # Translators: The name of a sample bot, which shoots and then steps aside.
    _("Trickster"): _TRICKSTER,
}
SAMPLES: dict[str, Sample] = {
    title.lower(): Sample(title.lower(), Sentence(f"sample.{title.lower()}", title)(), Program.from_text(text))
    for title, text in _TITLED.items()
}
