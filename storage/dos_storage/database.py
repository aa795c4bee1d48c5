"""One small TinyDB file in a `Folder`, stamped with its format version."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tinydb import TinyDB
from tinydb.storages import Storage

from dos_storage.fields import keyed, mapping, need, text, whole
from dos_storage.folder import Folder
from dos_storage.problems import BadData, Fault

VERSION = 1


class _Snapshot(Storage):
    """A file's tables, parsed once. TinyDB changes them here, and `editing` writes them once."""

    def __init__(self, tables: dict[str, Any]) -> None:
        self.tables = tables

    def read(self) -> dict[str, Any]:
        return self.tables

    def write(self, data: dict[str, Any]) -> None:
        self.tables = data


def open_database(data: bytes | None) -> TinyDB:
    """A new TinyDB for every use: a long-lived one would miss another process's writes."""
    if data is None:
        return TinyDB({"format": {"1": {"version": VERSION}}}, storage=_Snapshot)
    try:
        tables = json.loads(data)
    except (ValueError, RecursionError):  # an empty file too: it may be a loss
        raise BadData(Fault.NOT_JSON) from None
    stamp = need(need(tables, "format", mapping), "1", mapping)
    if (version := need(stamp, "version", whole(1, 10**9))) > VERSION:
        raise BadData(Fault.NEWER, version=version)
    keyed(text, keyed(_document_id, mapping))(tables)
    return TinyDB(tables, storage=_Snapshot)


def _document_id(key: str) -> str:
    if not (key.isascii() and key.isdigit() and len(key) < 10):
        raise BadData(Fault.WRONG_VALUE, value=key)
    return key


@contextmanager
def editing(folder: Folder, name: str, data: bytes | None = None) -> Iterator[TinyDB]:
    """Change the tables in `data`, or new ones, and write the file in one atomic step."""
    database = open_database(data)
    yield database
    tables = database.storage.read()
    folder.write(name, json.dumps(tables, separators=(",", ":")).encode())
