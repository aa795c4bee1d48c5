"""The `Folder` of the offline app: written at once in memory, then to the browser's database."""

import errno
from collections.abc import AsyncIterator, Awaitable, Iterable
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from typing import Protocol


class Buffer(Protocol):
    """A JavaScript array of bytes, as Pyodide passes it."""

    def to_bytes(self) -> bytes: ...


class Listener(Protocol):
    """What the worker calls in Python."""

    def early_scores(self) -> str:
        """JSON, to be stored with each change."""

    def report(self, refusal: str) -> None:
        """After each try at storing: the error's name, or ""."""

    def receive(self, message: str) -> None: ...


class BrowserStorage(Protocol):
    """The files as assets/web/offline/device.js holds them. It stores each change by itself."""

    def names(self) -> Iterable[str]: ...

    def get(self, name: str) -> Buffer | None: ...

    def set(self, name: str, data: bytes) -> None: ...

    def delete(self, name: str) -> None: ...

    def retry(self) -> object: ...

    def begin(self) -> Awaitable[None]:
        """Store nothing more until `commit`."""

    def commit(self) -> Awaitable[str]:
        """Gives the error's name, or ""."""

    def end(self, keep: bool) -> None:
        """Keep what was written since `begin`, or forget it."""

    def fetchArchive(self, name: str) -> Awaitable[str]:
        """Gives the path at which one of the site's archives now lies, or ""."""

    def send(self, message: str) -> None: ...

    def attach(self, listener: Listener) -> None: ...


class DeviceFolder:
    """A `Folder` whose files the worker keeps in the browser's database."""

    def __init__(self, device: BrowserStorage) -> None:
        self._device = device

    def names(self) -> list[str]:
        return list(self._device.names())

    def read(self, name: str) -> bytes | None:
        data = self._device.get(name)
        return None if data is None else data.to_bytes()

    def write(self, name: str, data: bytes) -> None:
        self._device.set(name, data)

    def delete(self, name: str) -> None:
        self._device.delete(name)

    def lock(self) -> AbstractContextManager[object]:
        return nullcontext()  # the page holds the browser's lock for as long as it is open

    @asynccontextmanager
    async def all_or_nothing(self) -> AsyncIterator[None]:
        """What is written inside is in the database afterwards, or it is undone with `OSError`."""
        await self._device.begin()
        stored = False
        try:
            yield
            if refusal := await self._device.commit():
                raise as_error(refusal)
            stored = True
        finally:
            self._device.end(stored)


def as_error(refusal: str) -> OSError:
    return OSError(errno.ENOSPC if refusal == "QuotaExceededError" else errno.ENOTCONN, refusal)
