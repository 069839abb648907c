"""Any model's rows as lines of JSON, and back, without losing a microsecond or changing an id."""

import base64
import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO, Any

from django.db import connection, models
from django.db.migrations.state import ProjectState

Table = type[models.Model]
BATCH_ROWS = 2000


def tables_of(state: ProjectState) -> list[Table]:
    found = state.apps.get_models(include_auto_created=True)
    return [model for model in found if model._meta.managed and not model._meta.proxy]


def member_name(table: Table) -> str:
    return f"tables/{table._meta.db_table}.jsonl"


def columns_of(table: Table) -> list[str]:
    return [field.attname for field in table._meta.concrete_fields if not field.generated]


def file_names(tables: Iterable[Table]) -> set[str]:
    """Every file in the photo store that a row names."""
    fields = [(table, field) for table in tables for field in table._meta.fields if isinstance(field, models.FileField)]
    return {name for table, field in fields for name in table._base_manager.values_list(field.name, flat=True) if name}


def write_rows(table: Table, out: IO[bytes]) -> None:
    for row in table._base_manager.order_by().values_list(*columns_of(table)).iterator(BATCH_ROWS):
        out.write(json.dumps(row, default=_as_text, separators=(",", ":")).encode() + b"\n")


def load_rows(table: Table, columns: list[str], lines: Iterable[bytes]) -> None:
    """Plain SQL, because saving a model would overwrite its automatic timestamps."""
    by_name = {field.attname: field for field in table._meta.concrete_fields}
    fields = [by_name[column] for column in columns]
    names = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
    slots = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {connection.ops.quote_name(table._meta.db_table)} ({names}) VALUES ({slots})"
    rows: Iterator[list[Any]] = (
        [field.get_db_prep_save(field.to_python(value), connection) for field, value in zip(fields, row, strict=True)]
        for row in map(json.loads, lines)
    )
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH_ROWS)):
            cursor.executemany(insert, batch)


def _as_text(value: object) -> str:
    """The forms that each field's `to_python` reads."""
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
