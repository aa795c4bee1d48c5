"""One file of the data folder as a TinyDB database, stamped with its format version."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from tinydb import TinyDB
from tinydb.storages import Storage

from dos_storage.errors import DataError, DataProblem
from dos_storage.formats.fields import Json, keyed, mapping, need, text, whole
from dos_storage.formats.json_text import check_depth

VERSION = 3

Tables = Mapping[str, Iterable[Json]]  # the records of each table, by its name


class _InMemory(Storage):
    """Holds a file's tables until a `Transaction` writes them through the journal.

    TinyDB's own storage writes in place, so a crash could cut a file short.
    """

    def __init__(self, tables: dict[str, Any]) -> None:
        self._tables = tables

    def read(self) -> dict[str, Any]:
        return self._tables

    def write(self, data: dict[str, Any]) -> None:
        self._tables = data


def open_database(data: bytes) -> TinyDB:
    """Parse a file. Raises `DataError` if it is damaged, or from a later version."""
    try:
        check_depth(data)
        tables = json.loads(data)
    except ValueError:  # an empty file is damaged too: its contents may have been lost
        raise DataError(DataProblem.NOT_JSON) from None
    return as_database(tables)


def as_database(tables: Any) -> TinyDB:
    stamp = need(need(tables, "format", mapping), "1", mapping)
    if (version := need(stamp, "version", whole(1, 10**9))) > VERSION:
        raise DataError(DataProblem.NEWER, version=version)
    keyed(text, keyed(_document_id, mapping))(tables)
    return TinyDB(tables, storage=_InMemory)


def new_database(tables: Tables) -> TinyDB:
    database = editable(None)
    for name, records in tables.items():
        database.table(name).insert_multiple(map(dict, records))
    return database


def editable(database: TinyDB | None) -> TinyDB:
    """A copy in today's version, to insert into and remove from. It shares the old records."""
    tables = {} if database is None else database.storage.read() or {}
    stamp = {"format": {"1": {"version": VERSION}}}
    # The stamp goes first, where `upgrade_folder` looks for it, and replaces any older one.
    return TinyDB(stamp | tables | stamp, storage=_InMemory)


def dump_database(database: TinyDB) -> bytes:
    return json.dumps(database.storage.read(), separators=(",", ":")).encode()


def is_empty(database: TinyDB) -> bool:
    return not any(len(database.table(name)) for name in database.tables() - {"format"})


def only_record(database: TinyDB, table: str) -> Json:
    return next(iter(database.table(table)), None) or {}


def version_of(database: TinyDB) -> int:
    return int(only_record(database, "format")["version"])


def _document_id(key: str) -> str:
    if not (key.isascii() and key.isdigit() and len(key) < 10):
        raise DataError(DataProblem.WRONG_VALUE, value=key)
    return key
