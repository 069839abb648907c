"""Teaching's kinds of work, gathered where workers look for them."""

from leagues.teaching.own.proofs import search

__all__ = ["search"]
