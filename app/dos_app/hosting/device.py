"""The entry point under Pyodide, in the phone's browser."""

import json
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from typing import cast

import flet as ft

from dos_app.hosting.device_folder import Device, DeviceFolder, as_error
from dos_app.i18n import best_language
from dos_app.session import Session
from dos_app.session.session import SaveFailure
from dos_app.shell.preview import game_preview
from dos_app.shell.start import show_app
from dos_app.ui.browser import Browser, current_browser
from dos_app.ui.host import Host


class OfflineApp:
    def __init__(self, device: Device) -> None:
        self._device = device
        self._folder = DeviceFolder(device)
        self._session = Session(self._folder)
        self._browser = Browser(device.tell)

    def show(self, page: ft.Page) -> None:
        current_browser.set(self._browser)
        host = Host(
            in_browser_storage=True,
            all_or_nothing=self._all_or_nothing,
            load_sheet_libraries=self._load_sheet_libraries,
        )
        show_app(page, self._session, host)

    def preview(self) -> str:
        stored = self._session.stored
        wanted = [stored.roster.settings.language or "", *self._browser.facts.languages]
        return json.dumps(game_preview(stored, languages=[best_language(wanted)]))

    def report(self, refusal: str) -> None:
        failure = SaveFailure(as_error(refusal), self._device.retry) if refusal else None
        self._session.report(failure)

    def hear(self, message: str) -> None:
        self._browser.hear(message)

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
    device = cast(Device, import_module("dos_device"))
    app = OfflineApp(device)
    device.attach(app)
    ft.run(app.show)
