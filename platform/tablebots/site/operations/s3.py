"""The photo store on an S3-compatible server."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from boto3.exceptions import Boto3Error  # type: ignore[import-untyped]
from botocore.config import Config  # type: ignore[import-untyped]
from botocore.exceptions import BotoCoreError, ClientError  # type: ignore[import-untyped]
from storages.backends.s3 import S3Storage  # type: ignore[import-untyped]

_FULL_CODES = ("507", "InsufficientStorage", "QuotaExceeded", "XMinioStorageFull")


class PhotoBucket(S3Storage):  # type: ignore[misc]
    """Fails as a folder would: a file is missing, the store is full, or it is out of reach.

    No refusal is a photo's fault, whether the server is busy or the key or the bucket is wrong. All are outages.
    """

    def get_default_settings(self) -> dict[str, Any]:
        client = Config(
            # By default, an unreachable server holds a request for minutes.
            connect_timeout=3,
            read_timeout=20,
            retries={"mode": "standard", "total_max_attempts": 2},
            # Many servers other than Amazon's know neither bucket host names nor the newer checksums.
            s3={"addressing_style": "path"},
            request_checksum_calculation="when_required",
            response_checksum_validation="when_required",
        )
        return {**super().get_default_settings(), "client_config": client}

    def _open(self, name: str, mode: str = "rb") -> Any:
        with _outages(), self._missing(name):
            return super()._open(name, mode).open()  # Fetches it now, not at the first read.

    def _save(self, name: str, content: Any) -> Any:
        with _outages():
            return super()._save(name, content)

    def delete(self, name: str) -> None:
        with _outages():
            super().delete(name)

    def exists(self, name: str) -> Any:
        with _outages():
            return super().exists(name)

    def listdir(self, name: str) -> Any:
        with _outages():
            return super().listdir(name)

    def size(self, name: str) -> Any:
        with _outages(), self._missing(name):
            return super().size(name)

    def get_modified_time(self, name: str) -> Any:
        with _outages(), self._missing(name):
            return super().get_modified_time(name)

    @contextmanager
    def _missing(self, name: str) -> Iterator[None]:
        """To a HEAD, a missing bucket looks like a missing file. A listing tells them apart."""
        try:
            yield
        except (FileNotFoundError, ClientError) as error:
            if isinstance(error, ClientError) and _status(error) != 404:
                raise
            super().listdir(name)
            raise FileNotFoundError(errno.ENOENT, "The photo store has no such file", name) from None


@contextmanager
def _outages() -> Iterator[None]:
    try:
        yield
    except (Boto3Error, BotoCoreError, ClientError) as error:
        if isinstance(error, ClientError) and {str(_status(error)), _code(error)} & set(_FULL_CODES):
            raise OSError(errno.ENOSPC, f"The photo store is full: {error}") from error
        raise ConnectionError(f"The photo store failed: {error}") from error


def _status(error: ClientError) -> object:
    return error.response.get("ResponseMetadata", {}).get("HTTPStatusCode")


def _code(error: ClientError) -> object:
    return error.response.get("Error", {}).get("Code")
