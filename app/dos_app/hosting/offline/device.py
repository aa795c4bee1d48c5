"""The app under Pyodide in the phone's browser, joined to the worker that stores its files."""

import asyncio
import errno
import json
import struct
import sys
import warnings
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext, suppress
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol, cast

import flet as ft

from dos_app.flet_patches import queue_behind_taps
from dos_app.i18n import add_catalog, best_language, has_catalog, speaking
from dos_app.session import Session
from dos_app.session.session import SaveFailure
from dos_app.shell.early_scores import early_scores, half_entered
from dos_app.shell.start import show_app
from dos_app.ui.page.browser import Browser, current_browser
from dos_app.ui.page.host import Host

# A tab has far less memory than a computer. benchmarks/files.py imports a backup of this size.
LARGEST_FILE_MEGABYTES = 32


class BrowserStorage(Protocol):
    """The files as assets/web/offline/device.js holds them. It stores each change by itself."""

    language: str  # the web page's, when it started
    catalog: Any  # that language's, as `fetchFile` gave it

    def names(self) -> Iterable[str]: ...

    def get(self, name: str) -> Any:
        """A JavaScript array of bytes, or None."""

    def stamp(self, name: str) -> int:
        """A number that differs once the file has changed."""

    def set(self, name: str, data: bytes) -> None: ...

    def delete(self, name: str) -> None: ...

    def checkStorage(self) -> None:
        """Store the early scores again, and any file that the database has lost."""

    def retry(self) -> object: ...

    def begin(self) -> Awaitable[None]:
        """Store nothing more until `commit`."""

    def commit(self) -> Awaitable[str]:
        """Gives the error's name, or ""."""

    def end(self, keep: bool) -> None:
        """Keep what was written since `begin`, or forget it."""

    def fetchFile(self, name: str) -> Awaitable[Any]:
        """Gives one of the site's files as a JavaScript array of bytes, or None."""

    def send(self, message: str) -> None: ...

    def attach(self, app: "OfflineApp") -> None: ...


class DeviceFolder:
    """A `Folder` in the worker's memory, from where each change goes on to the database."""

    def __init__(self, device: BrowserStorage) -> None:
        self._device = device

    def names(self) -> list[str]:
        return list(self._device.names())

    def read(self, name: str) -> bytes | None:
        data = self._device.get(name)
        return None if data is None else data.to_bytes()

    def stamp(self, name: str) -> object:
        return self._device.stamp(name)

    def write(self, name: str, data: bytes) -> None:
        self._device.set(name, data)

    def delete(self, name: str) -> None:
        self._device.delete(name)

    def lock(self) -> AbstractContextManager[object]:
        return nullcontext()  # the web page holds the browser's lock for as long as it is open


class OfflineApp:
    """The app in the phone's browser. The worker calls `early_scores`, `report` and `receive`."""

    def __init__(self, device: BrowserStorage) -> None:
        self._device = device
        self._session = Session(DeviceFolder(device))
        self._browser = Browser(device.send)
        self._take_message: Callable[[str], None] = self._browser.receive
        self._scores: dict[str, dict[str, object]] | None = None
        self._scores_from: object = None

    def show(self, page: ft.Page) -> None:
        current_browser.set(self._browser)
        # Flet handles a tap on the turn of the loop after it reads it, so this waits one too.
        soon, receive = asyncio.get_running_loop().call_soon, self._browser.receive
        self._take_message = queue_behind_taps(page, lambda text: soon(receive, text))
        host = Host(
            in_browser_storage=True,
            largest_file_megabytes=LARGEST_FILE_MEGABYTES,
            all_or_nothing=self._all_or_nothing,
            load_sheet_libraries=self._load_sheet_libraries,
            load_language=self._load_language,
        )
        show_app(page, self._session, host)

    def early_scores(self) -> str:
        """JSON, to be stored with each change. A card tap waits for it, so most of it is reused."""
        stored = self._session.stored
        wanted = [stored.roster.settings.language or "", *self._browser.facts.languages]
        code = best_language(wanted)
        if (source := (stored.game, stored.roster, code, has_catalog(code))) != self._scores_from:
            self._scores, self._scores_from = early_scores(stored, code), source
        elif self._scores and stored.game:
            with speaking(code):
                self._scores[code]["halfEntered"] = half_entered(stored, stored.game, True)
        return json.dumps(self._scores)

    def report(self, refusal: str) -> None:
        """Take the result of a try at storing: the error's name, or "" if it worked."""
        failure = SaveFailure(_as_error(refusal), self._device.retry) if refusal else None
        self._session.report(failure)

    def receive(self, message: str) -> None:
        """Take a message from the web page, in its turn among the taps in Flet's queue."""
        self._take_message(message)

    async def _load_language(self, code: str) -> bool:
        if not has_catalog(code):
            take_catalog(code, await self._device.fetchFile(f"locales/{code}.mo"))
            self._device.checkStorage()  # the early scores were stored without this language
        return has_catalog(code)

    async def _load_sheet_libraries(self) -> bool:
        from importlib.util import find_spec
        from zipfile import is_zipfile

        if not find_spec("openpyxl"):
            path, fetched = Path("/app/sheets.zip"), await self._device.fetchFile("sheets.zip")
            path.write_bytes(b"" if fetched is None else fetched.to_bytes())
            if not is_zipfile(path):  # a host may answer with a page of its own
                return False
            sys.path.insert(1, str(path))
            warnings.filterwarnings("ignore", "chardet models.bin is empty")  # see bundle.py
        return True

    @asynccontextmanager
    async def _all_or_nothing(self) -> AsyncIterator[None]:
        """What is written inside is in the database afterwards, or it is undone with `OSError`."""
        await self._device.begin()
        try:
            yield
            if refusal := await self._device.commit():
                raise _as_error(refusal)
        except BaseException:
            self._device.end(False)
            self._session.refresh()
            raise
        self._device.end(True)
        self._session.report(None)


def take_catalog(code: str, fetched: Any) -> None:
    """Without it the app speaks English. A host may cut it short, or send a page of its own."""
    if fetched is not None:
        with suppress(OSError, ValueError, struct.error):
            add_catalog(code, fetched.to_bytes())


def _as_error(refusal: str) -> OSError:
    return OSError(errno.ENOSPC if refusal == "QuotaExceededError" else errno.ENOTCONN, refusal)


def main() -> None:
    device = cast(BrowserStorage, import_module("dos_device"))
    take_catalog(device.language, device.catalog)
    app = OfflineApp(device)
    device.attach(app)
    ft.run(app.show)
