"""Rows of a register that may be no pupil. Each is judged against the others: a list of “Group 1” to 6 is of teams."""

import re
from collections import Counter
from statistics import median_low

from django.utils.translation import gettext as _

from leagues.classes.cells import Row
from leagues.classes.columns import MOST_COLUMNS, filled
from leagues.classes.headings import is_staff_role, label_words

EXTRA_WORDS = 4  # More than the list's usual name has: that makes a sentence.
NO_NAME = re.compile(r"[-–—=_:+*~.,#| ]+|# .*|.*[:：]")
DATE_OR_LABEL = re.compile(r"\d[-./]\d+[-./]\d| 20[2-9]\d\b|^20[2-9]\d\b|: ")


def doubts_about(names: list[str], rows: list[Row], *, starts_apart: bool = False) -> list[str]:
    """For each name and the row that it is from, why it is doubtful, or nothing."""
    if not names:
        return []
    oddities = [_oddities(name, row) for name, row in zip(names, rows, strict=True)]
    counts = Counter(oddity for each in oddities for oddity in each)
    usual_shape = median_low(map(_shape, names))
    usual_width = median_low(map(filled, rows))
    doubts = []
    for index, (name, row) in enumerate(zip(names, rows, strict=True)):
        odd = {oddity for oddity in oddities[index] if 2 * counts[oddity] <= len(names)}
        # What a gradebook has above or below its pupils, such as "Points Possible", fills few of its columns.
        is_sparse = usual_width > 2 and 2 * filled(row) <= usual_width
        stands_apart = (is_sparse and index in (0, len(names) - 1)) or (starts_apart and index == 0)
        is_unlike = " " in name and _shape(name) != usual_shape
        is_sentence = _shape(name)[1] >= usual_shape[1] + EXTRA_WORDS
        if "staff" in odd:
            doubts.append(_("This looks like a teacher, who needs no slip."))
        elif odd or NO_NAME.fullmatch(name) or is_sentence or (stands_apart and is_unlike):
            doubts.append(_("This doesn't look like a pupil's name."))
        else:
            doubts.append("")
    return doubts


def _oddities(name: str, row: Row) -> set[str]:
    signs = {
        "staff": any(map(is_staff_role, row[:MOST_COLUMNS])),
        "figure": name[0].isdigit() and not any(map(str.isalpha, name)),
        "dated": bool(DATE_OR_LABEL.search(name[:200])),
    }
    return label_words(name) | {sign for sign, shows in signs.items() if shows}


def _shape(name: str) -> tuple[bool, int]:
    return "," in name, len(name.split())
