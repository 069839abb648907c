"""The grid's cells as HTML. There can be 8,000, which is too many for a template, but few of them differ."""

from collections.abc import Iterator, Sequence
from functools import cache

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leagues.teaching.grid import Grid, Row
from leagues.teaching.work import State, Work
from robots.missions import BuiltIn


def drawn_rows(grid: Grid, columns: Sequence[BuiltIn], *, query: str) -> Iterator[tuple[Row, SafeString]]:
    """Each row, with its cells."""
    face, today = cache(_face), grid.league.today
    base = escape(reverse("teaching:grid", args=[grid.league.slug]))
    slugs = [(each.slug, escape(f"{each.slug}/{query}")) for each in columns]
    private = format_html('<td><span class="unseen">{}</span></td>', _("Not set, so private"))
    for row in grid.rows:
        start, user, cells = f'<td><a href="{base}{row.pupil.pk}/', row.pupil.user_id, []
        for slug, escaped in slugs:
            is_late = (row.dates.get(slug) or today) < today
            end = face(row.on(slug), slug in row.dates, is_late, (user, slug) in grid.commented)
            cells.append(f'{start}{escaped}" {end}</a></td>' if row.shows(slug) else private)
        yield row, mark_safe("".join(cells))


def described(work: Work) -> str:
    if work.passed:
        return ngettext("Passed with %d star.", "Passed with %d stars.", work.stars) % work.stars
    if work.stuck:
        return ngettext("Stuck after %d try.", "Stuck after %d tries.", work.tries) % work.tries
    if work.tries:
        return ngettext("Trying: %d try so far.", "Trying: %d tries so far.", work.tries) % work.tries
    return _("Not started.")


def _face(work: Work, is_set: bool, is_late: bool, has_comment: bool) -> str:
    """A link's other attributes, and what it shows. Each state has a sign of its own, so that none rests on colour."""
    signs = {State.PASSED: f"{work.stars}★", State.STUCK: "!", State.TRYING: "…", State.NEW: ""}
    classes, words = [f"cell cell-{work.state}"], [described(work)]
    for holds, name, sentence in [
        (is_set and not work.tries, "cell-set", _("It is set.")),
        (is_late and not work.passed, "cell-late", _("It is late.")),
        (has_comment, "cell-commented", _("It has a comment.")),
    ]:
        if holds:
            classes.append(name)
            words.append(sentence)
    return format_html('class="{}" aria-label="{}">{}', " ".join(classes), " ".join(words), signs[work.state])
