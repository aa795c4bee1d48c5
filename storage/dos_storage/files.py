"""Reading the data folder's files. A read gives a value, nothing there, or could not read."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from tinydb import TinyDB

from dos_storage.database import VERSION, Tables, dump_database, open_database, version_of
from dos_storage.folder import Folder
from dos_storage.journal import JOURNAL, Contents, Journal
from dos_storage.problems import BadData, CannotRead, Fault, Notice, Trouble

T = TypeVar("T")


class Files:
    """Keeps account of the reads that failed, so that no write can follow one."""

    def __init__(self, folder: Folder) -> None:
        self.notices: dict[str, Notice] = {}
        self.failure: Notice | None = None  # the first since `refresh`
        self._journal = Journal(folder)

    def refresh(self) -> None:
        self.failure = None
        self.notices.pop(JOURNAL, None)
        try:
            self._journal.refresh()
        except CannotRead as error:
            self.fail(error.notice)

    def names(self) -> set[str]:
        try:
            names = self._journal.names()
        except OSError:
            raise self.fail(Notice("games-*.json", Trouble.UNREADABLE)) from None
        self.notices.pop("games-*.json", None)
        return names

    def read(self, name: str) -> bytes | None:
        """None if there is no such file. Raises `CannotRead`."""
        try:
            data = self._journal.read(name)
        except OSError:
            raise self.fail(Notice(name, Trouble.UNREADABLE)) from None
        if self.notices.get(name) == Notice(name, Trouble.UNREADABLE):
            del self.notices[name]
        return data

    def fail(self, notice: Notice) -> CannotRead:
        self.notices[notice.file] = notice
        self.failure = self.failure or notice
        return CannotRead(notice)

    @contextmanager
    def optional_reads(self) -> Iterator[None]:
        """For reads that nothing written will depend on."""
        failure = self.failure
        try:
            with suppress(CannotRead):
                yield
        finally:
            self.failure = failure

    def check_reads(self) -> None:
        if self.failure:
            raise CannotRead(self.failure)

    def write(self, new: Contents) -> None:
        self.check_reads()
        self._journal.write(new)


class FilesAsTheyWere(Files):
    """Some files, read into memory at one moment, for a long read that changes must not disturb."""

    def __init__(self, files: Files, names: Iterable[str]) -> None:
        self.notices = files.notices
        self._contents: dict[str, bytes | None] = {}
        for name in names:
            with suppress(CannotRead):  # it has left a notice
                self._contents[name] = files.read(name)

    def names(self) -> set[str]:
        return set(self._contents)

    def read(self, name: str) -> bytes | None:
        return self._contents[name]


@dataclass(frozen=True)
class Parsed(Generic[T]):
    data: bytes | None
    value: T
    version: int = VERSION
    trouble: Trouble | None = None  # with any, `value` is the empty one


class File(Generic[T]):
    """One file, parsed only when its bytes have changed: this runs before every tap."""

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
                self._files.notices.pop(self.name, None)
            self.last = self._parse(data)
        if self.last.trouble:
            self._files.notices[self.name] = Notice(self.name, self.last.trouble)
        return self.last.value

    def latest(self) -> T:
        """For showing. If it cannot be read, it is as last seen, and no write can follow."""
        with suppress(CannotRead):
            self.read()
            self._refuse_newer()
        return self.last.value

    def replaced_by(self, tables: Tables | None) -> dict[str, bytes | None]:
        """What to write after a read. A damaged file, or one in an older format, is kept too."""
        self._refuse_newer()
        old, new = self.last, None if tables is None else dump_database(tables)
        if new == old.data:
            return {}
        kept: dict[str, bytes | None] = {}
        if old.trouble:
            kept[f"{self.name}.damaged-{os.urandom(4).hex()}"] = old.data
        elif old.version < VERSION:
            name = f"{self.name}.v{old.version}"
            taken = self._files.read(name) is not None  # an older app has run here again
            kept[f"{name}-{os.urandom(4).hex()}" if taken else name] = old.data
        return kept | {self.name: new}

    def _refuse_newer(self) -> None:
        if self.last.trouble is Trouble.NEWER:
            raise self._files.fail(Notice(self.name, Trouble.NEWER))

    def _parse(self, data: bytes | None) -> Parsed[T]:
        nothing = Parsed(data, self._empty)
        if data is None:
            return nothing
        try:
            database = open_database(data)
            return Parsed(data, self._load(database), version_of(database))
        except BadData as error:
            newer = error.fault is Fault.NEWER
            return replace(nothing, trouble=Trouble.NEWER if newer else Trouble.DAMAGED)
