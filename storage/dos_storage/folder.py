"""Where the bytes are kept. Each host passes in a `Folder`; `DiskFolder` is the usual one."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Folder(Protocol):
    """A flat set of named files. Every method reports a failure with `OSError`."""

    def names(self) -> list[str]: ...

    def read(self, name: str) -> bytes | None:
        """The whole file, or None if there is no such file."""

    def write(self, name: str, data: bytes) -> None:
        """Replace the whole file, or leave it as it was."""

    def lock(self) -> AbstractContextManager[object]:
        """Wait until no other writer holds the folder. May be entered again by its holder."""


class DiskFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock: BaseFileLock | None = None

    def names(self) -> list[str]:
        try:
            return os.listdir(self.path)  # noqa: PTH208  (no Path built for each file)
        except FileNotFoundError:
            return []

    def read(self, name: str) -> bytes | None:
        try:
            return (self.path / name).read_bytes()
        except FileNotFoundError:
            return None

    def write(self, name: str, data: bytes) -> None:
        # Writers take turns, so one scratch name serves all and a kill leaves no litter.
        write_atomically(self.path / name, data, scratch=self.path / "writing.tmp")

    @contextmanager
    def lock(self) -> Iterator[None]:
        if self._lock is None:
            from filelock import FileLock  # slow to import, and only a writer needs it

            self._lock = FileLock(self.path / "lock")
        self.path.mkdir(parents=True, exist_ok=True)
        with self._lock:
            yield


def write_atomically(path: Path, data: bytes, scratch: Path) -> None:
    """After a crash or a power cut, `path` holds all of its old bytes or all of the new."""
    try:
        with scratch.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(path)
    except BaseException:
        with suppress(OSError):
            scratch.unlink()
        raise
    with suppress(OSError):  # Windows cannot open a folder, and needs no such flush
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
