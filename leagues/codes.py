"""Join codes and slugs."""

import re
import secrets
import unicodedata

from django.utils.text import slugify

# Nothing that looks like something else on a projector, and no vowels, so that a code spells no word.
ALPHABET = "BCDFGHJKMNPQRSTVWXZ346789"
CODE_LENGTH = 8


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))


def spaced(code: str) -> str:
    return f"{code[: CODE_LENGTH // 2]}-{code[CODE_LENGTH // 2 :]}"


def typed_code(text: str) -> str:
    """The code in what someone typed or pasted: any case, with spaces or dashes, or a whole join link."""
    last_part = unicodedata.normalize("NFKC", text).strip().rstrip("/").rpartition("/")[2]
    return "".join(c for c in last_part.upper() if c.isascii() and c.isalnum())


def new_slug(name: str, *, ending: str = "") -> str:
    """The ending is always random: a counter would tell a founder that a private league of that name exists."""
    return f"{slugify(name)[:30].strip('-_') or 'league'}-{ending or new_code().lower()}"


def ending_of(slug: str) -> str:
    """Its random part, which a league keeps for life. A built-in league has none."""
    found = re.fullmatch(f"[a-z0-9_-]+-([{ALPHABET.lower()}]{{{CODE_LENGTH}}})", slug)
    return found[1] if found else ""
