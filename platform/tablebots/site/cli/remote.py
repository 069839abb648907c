"""A site's API, as a command calls it. Whatever goes wrong is a `BadInputError` that names the cause."""

import time
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

import httpx

from tablebots.site.cli.bots import printable
from tablebots.site.cli.errors import BadInputError

Json = dict[str, Any]

SILENT_SECONDS = 60
SHORTEST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.1, 2.0


class RefusedError(BadInputError):
    """The site understood, and said no."""

    def __init__(self, answer: Json, status: int) -> None:
        super().__init__(printable(str(answer["detail"])))
        self.code, self.status = answer["code"], status


class Remote:
    """It follows no redirect, so the token goes only to the address that was given."""

    def __init__(self, address: str, token: str) -> None:
        self.address = _site_address(address)
        token = token.strip().removeprefix("Token ")
        if not token:
            raise BadInputError(f"Give a token with --token or TABLEBOTS_TOKEN. {self._where_tokens_are}")
        if not (token.isascii() and token.isprintable()) or " " in token:
            raise BadInputError(f"That is not a token: it has spaces or odd characters. {self._where_tokens_are}")
        headers = {"Authorization": f"Token {token}", "Accept": "application/json"}
        self.client = httpx.Client(base_url=f"{self.address}/api/v1/", headers=headers, timeout=SILENT_SECONDS)

    def close(self) -> None:
        self.client.close()

    def get(self, path: str) -> Json:
        return self._call("GET", path)

    def post(self, path: str, **body: Any) -> Json:
        """`body` is `json` or `files`."""
        return self._call("POST", path, **body)

    def listed(self, path: str, **query: str) -> Iterator[Json]:
        """Not by the `next` links: behind a proxy they may name another host."""
        for number in count(1):
            page = self._call("GET", path, params={**query, "page": number})
            yield from page["results"]
            if not page["next"]:
                return

    def awaited(self, path: str, is_ready: Callable[[Json], bool], *, seconds: float) -> Json | None:
        """The first answer that is ready, or None when the time is up."""
        deadline, pause = time.monotonic() + seconds, SHORTEST_PAUSE_SECONDS
        while not is_ready(answer := self.get(path)):
            if time.monotonic() >= deadline:
                return None
            time.sleep(pause)
            pause = min(pause * 1.5, LONGEST_PAUSE_SECONDS)
        return answer

    @property
    def _where_tokens_are(self) -> str:
        return f"Make one at {self.address}/account/tokens/."

    def _call(self, method: str, path: str, **options: Any) -> Json:
        try:
            response = self.client.request(method, path, **options)
        except httpx.RequestError as error:
            raise BadInputError(f"{self.address} can't be reached: {str(error) or type(error).__name__}") from None
        if response.has_redirect_location:
            moved = printable(response.headers["Location"].partition("/api/v1/")[0])
            raise BadInputError(f"{self.address} sends us on to {moved}. If that is the site, give it as --site.")
        answer = _json_of(response)
        if response.is_success and answer:
            return answer
        if response.is_server_error:
            raise BadInputError(f"{self.address} is in trouble (HTTP {response.status_code}). Try again later.")
        if not {"detail", "code"} <= answer.keys():
            message = f"{self.address} doesn't answer like a Tablebots site (HTTP {response.status_code})."
            raise BadInputError(f"{message} Give the address of its home page as --site.")
        if response.status_code == httpx.codes.UNAUTHORIZED:
            raise BadInputError(f"The site doesn't accept this token. {self._where_tokens_are}")
        raise RefusedError(answer, response.status_code)


def _site_address(given: str) -> str:
    try:
        url = httpx.URL(given.strip())
    except (httpx.InvalidURL, UnicodeError):
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or url.userinfo or (url.port or 0) >= 2**16:
        raise BadInputError(f'"{printable(given)}" is not a site\'s address. One looks like http://localhost:8000.')
    return str(url.copy_with(query=None, fragment=None)).rstrip("/").removesuffix("/api/v1")


def _json_of(response: httpx.Response) -> Json:
    try:
        answer = response.json()
    except ValueError:
        return {}
    return answer if isinstance(answer, dict) else {}
