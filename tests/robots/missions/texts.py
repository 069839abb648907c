"""Writes `robots/missions/data/texts.py` from the missions' files, for `makemessages`, which cannot read JSON."""

import json

from robots.missions import CHAPTERS
from tests import needs

PATH = needs.ROOT / "robots/missions/data/texts.py"
QUOTED_CARD = " Call a quoted card what the context “card” calls it."
HEAD = '''"""Shows `makemessages` each Sentence of the files beside this one.

`python -m tests.robots.missions.texts` writes it.
"""

# ruff: noqa: E501
# fmt: off
from robots.messages import gettext_noop as _

'''


def source():
    texts = []
    for chapter in CHAPTERS:
        texts += [("The title of a chapter of missions.", chapter.title)]
        texts += [(f"The story of the chapter “{chapter.title}”.", chapter.story)]
        for mission in (one.mission for one in chapter.missions):
            texts += [("The title of a mission. Keep it short: it needn't be literal.", mission.title)]
            texts += [(f"The story of the mission “{mission.title}”.", mission.story)]
            texts += [(f"A hint for the mission “{mission.title}”.", hint) for hint in mission.hints]
    return HEAD + "".join(
        f"# Translators: {note}{QUOTED_CARD * (chr(34) in text)}\n_({json.dumps(text, ensure_ascii=False)})\n"
        for note, text in texts
    )


if __name__ == "__main__":
    PATH.write_text(source(), encoding="utf-8")
