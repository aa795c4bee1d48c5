"""Where the bytes are kept. Each host passes in a `Folder`; `DiskFolder` is the usual one."""

import errno
import os
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

if TYPE_CHECKING:
    from filelock import BaseFileLock

T = TypeVar("T")

# On Windows, a file that a virus scanner or a sync tool has open for a moment is refused.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4)


class Folder(Protocol):
    """A flat set of named files. Every method reports a failure with `OSError`."""

    def names(self) -> list[str]: ...

    def read(self, name: str) -> bytes | None:
        """The whole file, or None if there is no such file."""

    def stamp(self, name: str) -> object:
        """A value that differs once the file has changed, and is far quicker than a read."""

    def write(self, name: str, data: bytes) -> None:
        """Replace the whole file, or leave it as it was."""

    def delete(self, name: str) -> None:
        """Remove the file, if there is one."""

    def lock(self) -> AbstractContextManager[object]:
        """Wait until no other writer holds the folder. May be entered again by its holder."""


class DiskFolder:
    """A `Folder` in a real directory, which several processes can share."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._path_of = lru_cache(16)(path.joinpath)  # every tap reads the same few files
        self._lock: BaseFileLock | None = None
        self._refused: set[str] = set()

    def names(self) -> list[str]:
        try:
            return os.listdir(self.path)  # noqa: PTH208  (no Path built for each file)
        except FileNotFoundError:
            return []

    def read(self, name: str) -> bytes | None:
        read = self._path_of(name).read_bytes
        try:
            # A file that stays unreadable must not hold up every tap.
            data = read() if name in self._refused else _retried(read)
        except FileNotFoundError:
            data = None
        except PermissionError:
            self._refused.add(name)
            raise
        self._refused.discard(name)
        return data

    def stamp(self, name: str) -> object:
        with suppress(FileNotFoundError):
            status = os.stat(f"{self.path}/{name}")  # noqa: PTH116  (no Path built for each file)
            return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
        return None

    def write(self, name: str, data: bytes) -> None:
        # Writers take turns, so one scratch name serves all and a kill leaves no litter.
        write_atomically(self._path_of(name), data, scratch=self._path_of("writing.tmp"))

    def delete(self, name: str) -> None:
        _retried(lambda: self._path_of(name).unlink(missing_ok=True))
        _flush(self.path)

    @contextmanager
    def lock(self) -> Iterator[None]:
        if self._lock is None:
            from filelock import FileLock  # slow to import, and only a writer needs it

            self._lock = FileLock(self.path / "lock")  # it makes the folder, if need be
        with self._lock:
            yield


def write_atomically(path: Path, data: bytes, scratch: Path) -> None:
    """Write a file so that after a crash it holds all of its old bytes or all of the new."""
    try:
        with _retried(lambda: scratch.open("wb")) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        try:
            _retried(lambda: scratch.replace(path))
        except PermissionError as error:  # not the folder's fault: it has just taken a file
            raise OSError(errno.EBUSY, error.strerror, str(path)) from error
    except BaseException:
        with suppress(OSError):
            scratch.unlink()
        raise
    _flush(path.parent)


def _flush(path: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and needs no such flush
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _retried(step: Callable[[], T]) -> T:
    for pause in _PAUSES:
        with suppress(PermissionError):
            return step()
        time.sleep(pause)
    return step()
