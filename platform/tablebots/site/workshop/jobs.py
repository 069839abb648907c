"""The workshop's kinds of work, gathered where workers look for them."""

from tablebots.site.workshop.coaching import consult
from tablebots.site.workshop.drafts import read_draft, tidy_drafts

__all__ = ["consult", "read_draft", "tidy_drafts"]
