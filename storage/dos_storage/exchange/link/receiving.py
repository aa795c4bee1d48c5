"""Reads a link as a backup. The scores that it carries for a guest's page are never used."""

from dataclasses import replace

from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.backup import check_notes, read_backup
from dos_storage.exchange.incoming import Incoming, Source
from dos_storage.exchange.link.wrapping import unwrap
from dos_storage.formats.json_text import read_json
from dos_storage.model.table import Gone
from dos_storage.work import Work


def read_link(text: str) -> Work[Incoming]:
    """Read and check the first link in some text. Raises `DataError` with the first problem."""
    document = unwrap(text)
    try:
        record = yield from read_json(document)
    except DataError:
        raise DataError(DataProblem.LINK_ALTERED) from None
    if not isinstance(record, dict):
        raise DataError(DataProblem.LINK_ALTERED)
    # A link brings games, and may not change the language or the text size.
    wanted = {key: value for key, value in record.items() if key not in ("settings", "copies")}
    try:
        backup = yield from read_backup(wanted)
    except DataError as error:
        if error.problem is DataProblem.NEWER:
            raise DataError(DataProblem.LINK_NEWER) from None
        raise error if error.place else DataError(DataProblem.LINK_ALTERED) from None
    check_notes(backup)
    # Of a deleted game only the id is taken, so that nothing is stored that the preview hides.
    deleted = tuple(Gone(one.id) for one in backup.deleted)
    return Incoming(replace(backup, deleted=deleted), Source.BACKUP, is_link=True)
