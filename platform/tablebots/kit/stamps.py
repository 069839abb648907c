"""Telling whether a page that is open somewhere still shows what it would show now."""

import hashlib


def stamp_of(shown: str) -> str:
    """Short enough for an address. The page sends it back, and is out of date if it differs."""
    return hashlib.sha256(shown.encode()).hexdigest()[:16]
