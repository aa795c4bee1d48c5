"""One reader for each kind of file that users bring. Each turns bytes into a backup."""

import json
import re
from datetime import datetime

from dos_storage.backup import read_backup
from dos_storage.importers.incoming import Incoming, Options, Source
from dos_storage.jsontext import check_size, read_json
from dos_storage.problems import BadData, Fault
from dos_storage.work import Work

_JSON_START = re.compile(r'\s*(\{|\[\s*[][{"]|\Z)|.*"(games|plays|players)"\s*:\s*\[', re.DOTALL)


def is_sheet(data: bytes) -> bool:
    """Whatever does not begin as JSON. Reading it takes the spreadsheet libraries."""
    return not _JSON_START.match(data[:4096].decode(json.detect_encoding(data), "replace"))


def read_file(data: bytes, options: Options, now: datetime) -> Work[Incoming]:
    """Checks the whole file. Raises `BadData` with the first fault and its place."""
    try:
        return (yield from _read(data, options, now))
    except MemoryError:
        pass  # raised below, once the half-read file has been freed
    raise BadData(Fault.NO_MEMORY)


def _read(data: bytes, options: Options, now: datetime) -> Work[Incoming]:
    check_size(len(data))
    if is_sheet(data):
        from dos_storage.importers.sheets import read_sheets

        return (yield from read_sheets(data, options, now))
    record = read_json(data)
    if isinstance(record, dict) and "plays" in record and "format" not in record:
        from dos_storage.importers.bg_stats import read_plays

        return (yield from read_plays(record, options))
    return Incoming((yield from read_backup(record)), Source.BACKUP)
