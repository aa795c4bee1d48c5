"""The `Folder` of the offline app: written at once in memory, then to the browser's database."""

import asyncio
import errno
from collections.abc import Awaitable, Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Protocol


class Buffer(Protocol):
    def to_bytes(self) -> bytes: ...


class Device(Protocol):
    """The files as assets/web/python-worker.js holds them."""

    def names(self) -> Iterable[str]: ...

    def get(self, name: str) -> Buffer | None: ...

    def set(self, name: str, data: bytes) -> None: ...

    def commit(self, names: list[str]) -> Awaitable[str]:
        """Store these files as they are now, all or none. Gives the error's name, or ""."""


class Listener(Protocol):
    def report_unsaved(self, error: OSError, retry: Callable[[], None]) -> None: ...

    def report_saved(self) -> None: ...


class DeviceFolder:
    """Each commit holds every write not yet stored, so none is ever stored ahead of another."""

    def __init__(self, device: Device) -> None:
        self.listener: Listener | None = None
        self._device = device
        self._unsaved: set[str] = set()
        self._flushing: asyncio.Task[None] | None = None
        self._failed = False

    def names(self) -> list[str]:
        return list(self._device.names())

    def read(self, name: str) -> bytes | None:
        data = self._device.get(name)
        return None if data is None else data.to_bytes()

    def write(self, name: str, data: bytes) -> None:
        self._device.set(name, data)
        self._unsaved.add(name)
        self.flush()

    def lock(self) -> AbstractContextManager[object]:
        return nullcontext()  # the page holds the browser's lock for as long as it is open

    def flush(self) -> None:
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())

    async def _flush(self) -> None:
        while self._unsaved:
            batch, self._unsaved = self._unsaved, set()
            if refusal := await self._device.commit(sorted(batch)):
                self._unsaved |= batch
                self._failed = True
                if self.listener:
                    self.listener.report_unsaved(_as_error(refusal), self.flush)
                return
        if self._failed and self.listener:
            self._failed = False
            self.listener.report_saved()


def _as_error(name: str) -> OSError:
    return OSError(errno.ENOSPC if name == "QuotaExceededError" else errno.EIO, name)
