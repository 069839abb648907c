"""The one call that says how a file's bytes become text. It lies this low because programs are read from bytes."""

from collections.abc import Iterable

UNICODE_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
END_OF_FILE = b"\x1a"  # DOS programs write it last. In a short file it would count as a sign of binary data.


class NotTextError(ValueError):
    """The bytes are a picture, a workbook or the like."""


def likeliest_encoding(data: bytes, legacy: Iterable[str]) -> str:
    """The name of a Python codec: one of Unicode's, or one of `legacy`."""
    import chardet  # It takes longer to load than the rules do.

    found = chardet.detect(
        data.removesuffix(END_OF_FILE),
        max_bytes=len(data) + 1,  # The only accent may be in the last line.
        include_encodings=("ascii", *UNICODE_ENCODINGS, *legacy),
        compat_names=False,
    )
    if found["encoding"] is None:
        raise NotTextError(found["mime_type"])
    return found["encoding"]
