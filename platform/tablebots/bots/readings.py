"""What a read photo leaves in its row. A bot's version and the simulator's draft have these columns in common."""

from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet

from robots.messages import message_json
from tablebots.bots import photos
from tablebots.bots.models import BotVersion
from vision.messages import READER_FAILED

if TYPE_CHECKING:
    from vision.reader import Reading


def columns_of(reading: "Reading") -> dict[str, Any]:
    result = reading.to_json()
    return {
        "status": result["status"],
        "problems": result["problems"],
        "found_cards": [
            *({"label": card.label, "parent": card.parent, "branch": card.branch} for card in reading.cards),
            *({"label": "spare", "face": card.label} for card in reading.spares),
        ],
        "program_json": result["program"],
        "digest": reading.program.digest if reading.program else "",
    }


def given_up() -> dict[str, Any]:
    problem = {"code": "reader-failed", **message_json(READER_FAILED())}
    return {"status": BotVersion.Status.REJECTED, "problems": [problem]}


def settle(row: QuerySet[Any], **columns: Any) -> None:
    """Write the outcome and drop the raw upload. If the row has gone meanwhile, its new pictures go too."""
    waiting = row.select_for_update().filter(status=BotVersion.Status.READING)
    photos.discard(list(waiting.values_list("upload", flat=True)))
    if not waiting.update(upload="", **columns):
        photos.discard([columns[picture] for picture in ("photo", "marked_photo") if columns.get(picture)])
