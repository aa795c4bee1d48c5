import asyncio
import errno
from collections.abc import Callable
from types import SimpleNamespace

from dos_app.hosting.device_folder import DeviceFolder


class Phone:
    """A browser's database, whose commits end when the test says, and the session it reports to."""

    def __init__(self) -> None:
        self.memory: dict[str, bytes] = {}
        self.stored: dict[str, bytes] = {}
        self.outcomes: asyncio.Queue[str] = asyncio.Queue()
        self.error: OSError | None = None
        self.folder = DeviceFolder(self)
        self.folder.listener = self

    def names(self) -> list[str]:
        return list(self.memory)

    def get(self, name: str) -> SimpleNamespace | None:
        return SimpleNamespace(to_bytes=lambda: self.memory[name]) if name in self.memory else None

    def set(self, name: str, data: bytes) -> None:
        self.memory[name] = data

    async def commit(self, names: list[str]) -> str:
        files = {name: self.memory[name] for name in names}
        if not (refusal := await self.outcomes.get()):
            self.stored |= files
        return refusal

    def report_unsaved(self, error: OSError, retry: Callable[[], None]) -> None:
        self.error, self.retry = error, retry

    def report_saved(self) -> None:
        self.error = None

    async def run(self, *outcomes: str) -> None:
        for outcome in outcomes:
            self.outcomes.put_nowait(outcome)
        for _ in range(5):
            await asyncio.sleep(0)


def test_a_write_is_read_back_at_once_and_stored_after_earlier_ones() -> None:
    async def scenario() -> None:
        phone = Phone()
        phone.folder.write("game", b"1")
        await phone.run()
        phone.folder.write("table", b"2")
        assert (phone.folder.read("table"), phone.folder.read("other")) == (b"2", None)
        await phone.run("")
        assert phone.stored == {"game": b"1"}
        await phone.run("")
        assert phone.stored == {"game": b"1", "table": b"2"}

    asyncio.run(scenario())


def test_a_refused_write_is_reported_and_never_overtaken() -> None:
    async def scenario() -> None:
        phone = Phone()
        phone.folder.write("game", b"1")
        await phone.run("QuotaExceededError")
        assert phone.error.errno == errno.ENOSPC
        phone.folder.write("table", b"2")
        await phone.run("UnknownError")
        assert (phone.error.errno, phone.stored) == (errno.EIO, {})
        phone.retry()
        await phone.run("")
        assert (phone.error, phone.stored) == (None, {"game": b"1", "table": b"2"})

    asyncio.run(scenario())
