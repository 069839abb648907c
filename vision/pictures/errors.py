"""Why a file is refused."""

from collections.abc import Iterator
from contextlib import contextmanager

from vision import messages


class PictureError(Exception):
    """A file that cannot be used as a picture. `code` is for programs, and `message` for the player."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return str(self.message)


def cut_short() -> PictureError:
    return PictureError("cut-short", messages.CUT_SHORT())


def damaged() -> PictureError:
    return PictureError("damaged", messages.DAMAGED())


@contextmanager
def refusing_damage() -> Iterator[None]:
    """Turn a decoder's failure into our refusal. On damaged data, decoders raise errors of nearly every type."""
    try:
        yield
    except PictureError:
        raise
    except Exception as error:
        ended_early = isinstance(error, EOFError) or "truncated" in str(error).lower()
        raise (cut_short() if ended_early else damaged()) from error
