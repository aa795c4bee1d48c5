"""Reads any file that a user brings, by choosing the reader for its kind."""

import json
import re
from dataclasses import replace
from datetime import datetime

from dos_rules.corrections import MAX_NOTE
from dos_rules.names import clean_note
from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.backup import check_notes, read_backup
from dos_storage.exchange.incoming import ImportNote, ImportTopic, Incoming, Options, Source
from dos_storage.exchange.link.receiving import read_link
from dos_storage.exchange.link.wrapping import MAX_LINK, begins_with_link
from dos_storage.formats.fields import Json
from dos_storage.formats.json_text import MAX_MEGABYTES, read_json
from dos_storage.work import Work

MAX_SHEET_MEGABYTES = 20

_JSON_START = re.compile(r'\s*(\{|\[\s*[][{"]|\Z)|.*"(games|plays|players)"\s*:\s*\[', re.DOTALL)


def is_sheet(data: bytes) -> bool:
    """Whether the file begins neither as JSON nor as a link, and so needs the sheet libraries."""
    return not (_JSON_START.match(start := _text(data[:4096])) or begins_with_link(start))


def _text(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), "replace")


def check_file_size(start: bytes, size: int, most_megabytes: int = MAX_MEGABYTES) -> None:
    """Refuses a file by its first bytes and its size, so that the rest need not be read."""
    if size > most_megabytes * 2**20:
        raise DataError(DataProblem.TOO_BIG, most=most_megabytes)
    if size > MAX_SHEET_MEGABYTES * 2**20 and is_sheet(start):
        raise DataError(DataProblem.SHEET_TOO_BIG, most=MAX_SHEET_MEGABYTES)


def read_file(data: bytes, options: Options, now: datetime) -> Work[Incoming]:
    """Read and check a whole file. Raises `DataError` with the first problem and its place."""
    try:
        return (yield from _read(data, options, now))
    except MemoryError:
        pass  # raised below, once the half-read file has been freed
    raise DataError(DataProblem.NO_MEMORY)


def _read(data: bytes, options: Options, now: datetime) -> Work[Incoming]:
    check_file_size(data, len(data))
    if is_sheet(data):
        from dos_storage.exchange.spreadsheet.sheets import read_sheets

        return _with_notes_cut((yield from read_sheets(data, options, now)))
    if begins_with_link(start := _text(data[: 8 * MAX_LINK])) and not _JSON_START.match(start):
        return (yield from read_link(start))
    record = yield from read_json(data)
    if isinstance(record, dict) and "plays" in record and "format" not in record:
        from dos_storage.exchange.bg_stats.plays import read_plays

        return _with_notes_cut((yield from read_plays(record, options)))
    backup = yield from read_backup(record)
    if not _is_written_by_the_app(record):
        check_notes(backup)
    return Incoming(backup, Source.BACKUP)


def _is_written_by_the_app(record: Json) -> bool:
    """Whether a release wrote this file. It opens whole, as old notes had no limit."""
    return isinstance(record["format"], dict) or record.keys() >= {"settings", "half_entered"}


def _with_notes_cut(incoming: Incoming) -> Incoming:
    """Cut each note that is too long, since the game's scores are still worth having."""
    games, import_notes = [], list(incoming.import_notes)
    for game in incoming.backup.games:
        if len(note := clean_note(game.note)) > MAX_NOTE:
            import_notes.append(ImportNote(ImportTopic.NOTE_CUT, f"{game.started:%F}"))
        games.append(replace(game, note=note[:MAX_NOTE]) if game.note else game)
    backup = replace(incoming.backup, games=tuple(games))
    return replace(incoming, backup=backup, import_notes=tuple(import_notes))
