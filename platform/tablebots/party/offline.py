"""What a browser keeps so that the score pad opens with no network. It is the same for all readers of a language."""

import hashlib
import json
import re
from functools import cache
from pathlib import Path
from urllib.parse import urljoin

from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language

from tablebots.accounts.languages import PARAMETER
from tablebots.party.art.sprite import sprite_url

LINKED = re.compile(rf'(?:href|src)="({settings.STATIC_URL}[^"]+)"')
IMPORTED = re.compile(r'(?:from |import[ (])"(\.[^"]+\.js)"')


def in_this_language(view: str) -> str:
    """The worker sends no cookie. And with a new address, a browser replaces its worker, and so its pad."""
    return f"{reverse(view)}?{PARAMETER}={get_language()}"


def empty_pad() -> str:
    """Drawn with no request, so that it can't hold anything of a player."""
    return render_to_string("party/stored_pad.html")


@cache
def worker_script(pad: str) -> str:
    """The service worker for that page. It changes with any file that it keeps, so browsers then fetch them all."""
    files, wanted = {}, LINKED.findall(pad)
    while wanted:
        if (url := wanted.pop()) not in files:
            files[url] = _read(url)
            if url.endswith(".js"):
                wanted += [urljoin(url, path) for path in IMPORTED.findall(files[url].decode())]
    version = hashlib.sha256(b"".join([pad.encode(), *files.values()])).hexdigest()[:12]
    kept = {"version": version, "pad": in_this_language("party:pad"), "files": [*files, sprite_url()]}
    return f"const KEPT = {json.dumps(kept)};\n" + _read(f"{settings.STATIC_URL}party/worker.js").decode()


def _read(url: str) -> bytes:
    return Path(str(finders.find(url.removeprefix(settings.STATIC_URL)))).read_bytes()
