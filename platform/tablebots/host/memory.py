"""What a site remembers of its computer between starts. It is a file, so no backup carries it to another computer."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass
class Memory:
    lets_in: bool = False
    chosen_number: str = ""
    chosen_adapter: str = ""
    last_url: str = ""  # The one on the newest slips.

    @classmethod
    def read(cls, file: Path) -> "Memory":
        """A file that is missing or damaged lets nobody in."""
        try:
            stored = json.loads(file.read_text("utf-8"))
            return cls(**{name: stored[name] for name, new in asdict(cls()).items() if type(stored[name]) is type(new)})
        except (OSError, ValueError, KeyError, TypeError):
            return cls()

    def write(self, file: Path) -> None:
        file.write_text(json.dumps(asdict(self), indent=1), "utf-8")
