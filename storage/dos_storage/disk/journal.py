"""Writes several files as one: after a crash or a full disk, all have changed or none has.

`journal.json` holds the files' old bytes until the last new one is written. While it is there,
readers get the old bytes from it, and the next writer puts them back.
"""

from collections.abc import Mapping
from contextlib import suppress

from dos_storage.disk.folder import Folder
from dos_storage.errors import CannotRead, DataError, DataProblem, FileProblem, FileWarning
from dos_storage.formats.database import dump_database, new_database, open_database
from dos_storage.formats.fields import file_name, need

JOURNAL = "journal.json"

Contents = Mapping[str, bytes | None]  # by file name; None is no such file


class Journal:
    """Reads and writes a folder so that no reader sees half of a change."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._old: Contents | None = None

    def refresh(self) -> None:
        """Look for a write that was cut off, or that another process has under way."""
        try:
            data = self._folder.read(JOURNAL)
            self._old = None if data is None else _load(data)
        except OSError:
            raise CannotRead(FileWarning(JOURNAL, FileProblem.UNREADABLE)) from None
        except DataError as error:
            if error.problem is DataProblem.NEWER:
                raise CannotRead(FileWarning(JOURNAL, FileProblem.NEWER)) from None
            self._old = {}  # it is written whole before any other file, so this is not ours

    def names(self) -> set[str]:
        names, old = set(self._folder.names()), self._old or {}
        return (names - old.keys()) | {name for name, data in old.items() if data is not None}

    def read(self, name: str) -> bytes | None:
        return self._old[name] if self._old and name in self._old else self._folder.read(name)

    def stamp(self, name: str) -> object:
        return self._old[name] if self._old and name in self._old else self._folder.stamp(name)

    def write(self, new: Contents) -> None:
        """Write all of these files or none. The caller holds the lock from `refresh` until here."""
        self._roll_back()
        if len(new) <= 1:
            self._put(new)
            return
        old = {name: self._folder.read(name) for name in new}
        self._folder.write(JOURNAL, _dump(old))
        self._old = old
        try:
            self._put(new)
            self._folder.delete(JOURNAL)
        except BaseException:
            with suppress(OSError):
                self._roll_back()
            raise
        self._old = None

    def _roll_back(self) -> None:
        if self._old is None:
            return
        # New files are removed first, which makes room on a full disk.
        for name, data in sorted(self._old.items(), key=lambda file: file[1] is not None):
            if self._folder.read(name) != data:
                self._put({name: data})
        self._folder.delete(JOURNAL)
        self._old = None

    def _put(self, files: Contents) -> None:
        for name, data in files.items():
            if data is None:
                self._folder.delete(name)
            else:
                self._folder.write(name, data)


def _dump(old: Contents) -> bytes:
    # Latin-1 gives each byte a character, so even a damaged file comes back exactly.
    texts = {name: None if data is None else data.decode("latin-1") for name, data in old.items()}
    return dump_database(new_database({"files": ({"name": n, "bytes": texts[n]} for n in old)}))


def _load(data: bytes) -> Contents:
    old = {}
    for record in open_database(data).table("files"):
        held = record.get("bytes")
        contents = None if held is None else str(held).encode("latin-1", "replace")
        old[need(record, "name", file_name)] = contents
    return old
