"""Reading the site's own exports. `from_json` and `from_csv` make an `Archive`, and `plan` compares it with a group."""

from django.core.files.base import File
from django.utils.translation import gettext as _

from tablebots.kit.refusals import Refusal
from tablebots.kit.text import NotTextError, decode
from tablebots.party.imports import from_csv, from_json
from tablebots.party.imports.archive import Archive, bad_file
from vision.pictures import MAX_BYTES


def read_archive(file: "File[bytes]") -> Archive:
    """All of the file is checked here, so a bad one changes nothing."""
    if file.size > MAX_BYTES:
        raise bad_file(_("That file is too big. It can have up to %(most)d MB.") % {"most": MAX_BYTES // 2**20})
    try:
        decoded = decode(file.read())
    except NotTextError:
        raise bad_file(_("That is not a CSV or JSON file. In a spreadsheet, choose Save as, and then CSV.")) from None
    if not (text := decoded.text.lstrip("\ufeff").rstrip("\x1a")) or text.isspace():
        raise bad_file(_("That file is empty."))
    try:
        archive = from_json.read(text) if text.lstrip().startswith(("{", "[")) else from_csv.read(text)
    except Refusal as refusal:
        raise bad_file(refusal.message) from None
    if decoded.is_guess:
        archive.notes.append(_("Check the names' letters. If some are wrong, save the file as CSV UTF-8."))
    return archive
