"""An own mission as a file, which `services.write_mission` and `tablebots mission` both read."""

import json
from typing import Any

from django.http import HttpResponse
from django.utils.text import slugify

from leagues.teaching.models import OwnMission
from tablebots.kit.downloads import download


def file_json(own: OwnMission) -> dict[str, Any]:
    return own.mission.to_json() | ({"solution": own.solution_text} if own.proven else {})


def file_download(own: OwnMission) -> HttpResponse:
    """A key to a line, so that it can be changed by hand."""
    lines = (f'  "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in file_json(own).items())
    name = slugify(own.mission.title, allow_unicode=True) or "mission"
    return download("{\n" + ",\n".join(lines) + "\n}\n", filename=f"{name}.json", content_type="application/json")
