"""Writes `robots/missions/data/texts.py` from the missions' files, for `makemessages`, which cannot read JSON."""

import json

from robots.missions import CHAPTERS
from tests import needs

PATH = needs.ROOT / "robots/missions/data/texts.py"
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
        texts += [chapter.title, chapter.story]
        for one in chapter.missions:
            texts += [one.mission.title, one.mission.story, *one.mission.hints]
    return HEAD + "".join(f"_({json.dumps(text, ensure_ascii=False)})\n" for text in texts)


if __name__ == "__main__":
    PATH.write_text(source(), encoding="utf-8")
