"""Reading and writing the data folder's files, with a warning for each one that has a problem."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from tinydb import TinyDB

from dos_storage.disk.folder import Folder
from dos_storage.disk.journal import JOURNAL, Contents, Journal
from dos_storage.errors import CannotRead, DataError, DataProblem, FileProblem, FileWarning
from dos_storage.formats.database import (
    VERSION,
    Tables,
    dump_database,
    editable,
    is_empty,
    new_database,
    open_database,
    version_of,
)
from dos_storage.formats.documents import TABLE_FILE
from dos_storage.formats.upgrade import upgrade_folder

T = TypeVar("T")


class Files:
    """The folder's bytes. After a read has failed, it refuses to write until the next `refresh`.

    A change that was worked out from half of what is stored could otherwise erase the rest.
    """

    def __init__(self, folder: Folder) -> None:
        self.warnings: dict[str, FileWarning] = {}
        self.failure: FileWarning | None = None  # the first since `refresh`
        self._journal = Journal(folder)
        self._upgraded: dict[str, bytes] = {}  # stand in for old files, until the next write
        self._table_file: bytes | None = None

    def refresh(self) -> None:
        self.failure = None
        self.warnings.pop(JOURNAL, None)
        try:
            self._journal.refresh()
        except CannotRead as error:
            self.fail(error.warning)

    def names(self) -> set[str]:
        try:
            names = self._journal.names()
        except OSError:
            raise self.fail(FileWarning("games-*.json", FileProblem.UNREADABLE)) from None
        self.warnings.pop("games-*.json", None)
        return names | self._upgraded.keys()

    def read(self, name: str) -> bytes | None:
        """None if there is no such file. Raises `CannotRead`."""
        try:
            data = self._journal.read(name)
        except OSError:
            raise self.fail(FileWarning(name, FileProblem.UNREADABLE)) from None
        if name in self.warnings and self.warnings[name].problem is FileProblem.UNREADABLE:
            del self.warnings[name]
        if name == TABLE_FILE and data != self._table_file:
            self._upgraded = upgrade_folder(data, self.read) if data else {}
            self._table_file = data
        return self._upgraded.get(name, data)

    def read_if_possible(self, name: str) -> bytes | None:
        """Read a file that only saves time. If that fails, nothing is wrong."""
        with suppress(OSError):
            return self._journal.read(name)
        return None

    def stamp(self, name: str) -> object:
        """A value that differs once the file has changed. It takes no read, and never fails."""
        with suppress(OSError):
            return self._upgraded.get(name) or self._journal.stamp(name)
        return None

    def write(self, new: Contents) -> None:
        """Write all of these files or none, along with any that have been upgraded."""
        self.check_reads()
        if self._upgraded and self._table_file:
            old = self.kept_copy(TABLE_FILE, self._table_file)
            new = {**old, **self._upgraded, **new}
        self._journal.write(new)
        self._upgraded = {}

    def kept_copy(self, name: str, data: bytes) -> dict[str, bytes]:
        """The file that keeps the bytes of an older version, such as `players.json.v1`."""
        kept = f"{name}.v{version_of(open_database(data))}"
        if self.read(kept) is not None:  # an older app has run here again
            kept += f"-{os.urandom(4).hex()}"
        return {kept: data}

    def fail(self, warning: FileWarning) -> CannotRead:
        self.warnings[warning.file] = warning
        self.failure = self.failure or warning
        return CannotRead(warning)

    @contextmanager
    def optional_reads(self) -> Iterator[None]:
        """Run reads that nothing written will depend on. One that fails ends the block."""
        failure = self.failure
        try:
            with suppress(CannotRead):
                yield
        finally:
            self.failure = failure

    def check_reads(self) -> None:
        if self.failure:
            raise CannotRead(self.failure)


class FilesAsTheyWere(Files):
    """Some files, read into memory at one moment, for a long read that changes must not disturb."""

    def __init__(self, files: Files, contents: Contents) -> None:
        self.warnings = files.warnings
        self._contents = contents

    def names(self) -> set[str]:
        return set(self._contents)

    def read(self, name: str) -> bytes | None:
        return self._contents[name]


@dataclass(frozen=True)
class Parsed(Generic[T]):
    """What one read of a file gave. With any `problem`, the value is the file's empty one."""

    data: bytes | None
    value: T
    database: TinyDB | None = None
    problem: FileProblem | None = None


class File(Generic[T]):
    """One file and its value. It is read before every tap, so it is parsed only when it changes."""

    def __init__(self, files: Files, name: str, load: Callable[[TinyDB], T], empty: T) -> None:
        self.name = name
        self.last = Parsed(None, empty)  # from the last read that worked
        self._files = files
        self._load = load
        self._empty = empty

    def read(self) -> T:
        """The empty value if the file is absent, damaged or newer. Raises `CannotRead`."""
        data = self._files.read(self.name)
        if data != self.last.data:
            if self.last.data is not None:  # it may have been mended
                self._files.warnings.pop(self.name, None)
            self.last = self._parse(data)
        if self.last.problem:
            self._files.warnings[self.name] = FileWarning(self.name, self.last.problem)
        return self.last.value

    def latest(self) -> T:
        """The value to show. If the file cannot be read, that is the last one seen."""
        with suppress(CannotRead):
            self.read()
            self.refuse_if_newer()
        return self.last.value

    def refuse_if_newer(self) -> None:
        if self.last.problem is FileProblem.NEWER:
            raise self._files.fail(FileWarning(self.name, FileProblem.NEWER))

    def _parse(self, data: bytes | None) -> Parsed[T]:
        nothing = Parsed(data, self._empty)
        if data is None:
            return nothing
        try:
            database = open_database(data)
            return Parsed(data, self._load(database), database)
        except DataError as error:
            newer = error.problem is DataProblem.NEWER
            return replace(nothing, problem=FileProblem.NEWER if newer else FileProblem.DAMAGED)


class Transaction:
    """Changes to several files, made with TinyDB's own calls and then written as one.

    Each file must have been read under the same lock. One that ends up empty is deleted.
    """

    def __init__(self, files: Files) -> None:
        self._files = files
        self._edited: dict[str, tuple[Parsed[Any], TinyDB]] = {}
        self._ready: dict[str, bytes | None] = {}

    def open(self, file: File[Any]) -> TinyDB:
        """The file's database, to change."""
        if file.name not in self._edited:
            file.refuse_if_newer()
            self._edited[file.name] = file.last, editable(file.last.database)
        return self._edited[file.name][1]

    def replace(self, file: File[Any], tables: Tables) -> None:
        file.refuse_if_newer()
        self._edited[file.name] = file.last, new_database(tables)

    def put(self, contents: Contents) -> None:
        """Add files whose bytes are ready, or with None delete them unread."""
        self._ready |= contents

    def contents(self) -> Contents:
        """The files that differ. The old bytes of a damaged or upgraded file are kept beside it."""
        new = dict(self._ready)
        for name, (old, database) in self._edited.items():
            data = None if is_empty(database) else dump_database(database)
            if data == old.data:
                continue
            if old.problem:
                new[f"{name}.damaged-{os.urandom(4).hex()}"] = old.data
            elif old.data and old.database is not None and version_of(old.database) < VERSION:
                new |= self._files.kept_copy(name, old.data)
            new[name] = data
        return new
