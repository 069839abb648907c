"""A whole site in one zip file, which either database and either photo store can write and read.

    manifest.json     the format, the migrations that were applied, and each table's columns
    secret-key        so that logins, pupils' slips and reset links survive
    tables/*.jsonl    one row a line
    photos/…          every file that a row names

Tables are read and written through the models as they were at those migrations, so a later release can restore it.
"""

FORMAT = 1
MANIFEST = "manifest.json"
SECRET_KEY = "secret-key"
PHOTOS = "photos/"


class BackupError(Exception):
    """Says in one line why nothing was done."""
