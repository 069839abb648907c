"""Rows of a register that may be no pupil. Each is judged against the others: a list of “Group 1” to 6 is of teams."""

import re
from collections import Counter
from statistics import median_low

from django.utils.translation import gettext as _

from leagues.classes.cells import Row
from leagues.classes.columns import MOST_COLUMNS, filled
from leagues.classes.headings import is_staff_role, label_words

EXTRA_WORDS = 4  # More than the list's usual name has: that makes a sentence.
NO_NAME = re.compile(r"[-–—=_:+*~.,#| ]+|(# |```).*|.*[:：]")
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
        is_unlike = " " in name and _shape(name) != usual_shape
        is_title = index == 0 and ((is_unlike and (is_sparse or starts_apart)) or _alone_has_a_number(names))
        is_footer = index == len(names) - 1 and is_sparse and ("," in name) != usual_shape[0]
        is_sentence = _shape(name)[1] >= usual_shape[1] + EXTRA_WORDS
        if "staff" in odd:
            doubts.append(_("This looks like a teacher, who needs no slip."))
        elif odd or NO_NAME.fullmatch(name) or is_sentence or is_title or is_footer:
            doubts.append(_("This doesn't look like a pupil's name."))
        else:
            doubts.append("")
    return doubts


def _oddities(name: str, row: Row) -> set[str]:
    signs = {
        "staff": any(map(is_staff_role, row[:MOST_COLUMNS])),
        "figure": name[0].isdigit() and not any(map(str.isalpha, name)),
        "several": name.count(", ") > 1,
        "dated": bool(DATE_OR_LABEL.search(name[:200])),
    }
    return label_words(name) | {sign for sign, shows in signs.items() if shows}


def _alone_has_a_number(names: list[str]) -> bool:
    """“7B” or “Monday 3 March” above the names, but not “R2D2”."""
    return len(names) > 2 and bool(re.search(r"(^| )\d", names[0])) and not re.search(r"\d", "".join(names[1:]))


def _shape(name: str) -> tuple[bool, int]:
    return "," in name, len(name.split())
