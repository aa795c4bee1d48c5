"""One small TinyDB file, stamped with its format version."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from tinydb import TinyDB
from tinydb.storages import Storage

from dos_storage.fields import Json, keyed, mapping, need, text, whole
from dos_storage.jsontext import check_depth
from dos_storage.problems import BadData, Fault

VERSION = 2

Tables = Mapping[str, Iterable[Json]]


class _Snapshot(Storage):
    """A file's tables in memory. TinyDB's own storage writes in place, which a crash would cut."""

    def __init__(self, tables: dict[str, Any]) -> None:
        self.tables = tables

    def read(self) -> dict[str, Any]:
        return self.tables

    def write(self, data: dict[str, Any]) -> None:
        self.tables = data


def open_database(data: bytes) -> TinyDB:
    try:
        check_depth(data)
        tables = json.loads(data)
    except ValueError:  # an empty file too: it may be a loss
        raise BadData(Fault.NOT_JSON) from None
    return as_database(tables)


def as_database(tables: Any) -> TinyDB:
    stamp = need(need(tables, "format", mapping), "1", mapping)
    if (version := need(stamp, "version", whole(1, 10**9))) > VERSION:
        raise BadData(Fault.NEWER, version=version)
    keyed(text, keyed(_document_id, mapping))(tables)
    return TinyDB(tables, storage=_Snapshot)


def dump_database(tables: Tables) -> bytes:
    database = TinyDB({}, storage=_Snapshot)
    for name, records in {"format": [{"version": VERSION}], **tables}.items():
        database.table(name).insert_multiple(map(dict, records))
    return json.dumps(database.storage.read(), separators=(",", ":")).encode()


def only_record(database: TinyDB, table: str) -> Json:
    return next(iter(database.table(table)), None) or {}


def version_of(database: TinyDB) -> int:
    return int(only_record(database, "format")["version"])


def _document_id(key: str) -> str:
    if not (key.isascii() and key.isdigit() and len(key) < 10):
        raise BadData(Fault.WRONG_VALUE, value=key)
    return key
