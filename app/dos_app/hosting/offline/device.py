"""The entry point under Pyodide, in the phone's browser."""

import asyncio
import json
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib import import_module
from typing import cast

import flet as ft

from dos_app.flet_patches import queue_behind_taps
from dos_app.hosting.offline.device_folder import BrowserStorage, DeviceFolder, as_error
from dos_app.i18n import best_language
from dos_app.session import Session
from dos_app.session.session import SaveFailure
from dos_app.shell.early_scores import early_scores
from dos_app.shell.start import show_app
from dos_app.ui.page.browser import Browser, current_browser
from dos_app.ui.page.host import Host

# A tab has far less memory than a computer. benchmarks/files.py imports a backup of this size.
LARGEST_FILE_MEGABYTES = 32


class OfflineApp:
    """The app in the phone's browser. The worker calls it, as a `Listener`."""

    def __init__(self, device: BrowserStorage) -> None:
        self._device = device
        self._folder = DeviceFolder(device)
        self._session = Session(self._folder)
        self._browser = Browser(device.send)
        self._take_message: Callable[[str], None] = self._browser.receive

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
        )
        show_app(page, self._session, host)

    def early_scores(self) -> str:
        stored = self._session.stored
        wanted = [stored.roster.settings.language or "", *self._browser.facts.languages]
        return json.dumps(early_scores(stored, languages=[best_language(wanted)]))

    def report(self, refusal: str) -> None:
        failure = SaveFailure(as_error(refusal), self._device.retry) if refusal else None
        self._session.report(failure)

    def receive(self, message: str) -> None:
        """Take a message from the page, in its turn among the taps that wait in Flet's queue."""
        self._take_message(message)

    async def _load_sheet_libraries(self) -> bool:
        from importlib.util import find_spec
        from zipfile import is_zipfile

        if not find_spec("openpyxl"):
            path = await self._device.fetchArchive("sheets.zip")
            if not (path and is_zipfile(path)):  # a host may answer with a page of its own
                return False
            sys.path.insert(1, path)
        return True

    @asynccontextmanager
    async def _all_or_nothing(self) -> AsyncIterator[None]:
        try:
            async with self._folder.all_or_nothing():
                yield
        except BaseException:
            self._session.refresh()
            raise
        self._session.report(None)


def main() -> None:
    device = cast(BrowserStorage, import_module("dos_device"))
    app = OfflineApp(device)
    device.attach(app)
    ft.run(app.show)
