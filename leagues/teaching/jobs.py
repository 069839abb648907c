"""Teaching's kinds of work, gathered where workers look for them."""

from leagues.teaching.mistakes.jobs import diagnose, find_undiagnosed
from leagues.teaching.own.proofs import search

__all__ = ["diagnose", "find_undiagnosed", "search"]
