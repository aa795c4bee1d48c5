"""Files that the user picks, saves or shares.

In a browser the bytes go in pieces through `Browser` and assets/web/page/transfer.js. Flet's
picker reads a file before its size can be checked, and takes 50 times the size in memory. A native
build has no web page, and uses that picker only to choose the place.
"""

import base64
import errno
import io
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

import flet as ft

from dos_app.ui.frame.sharing import page_gesture
from dos_app.ui.page.browser import Browser, GestureResult
from dos_app.ui.page.screen import Ui
from dos_rules.names import clean_name
from dos_storage.formats.fields import whole

PIECE = 2**17  # bytes; small enough for slow Wi-Fi to deliver before the line counts as lost
PIECES_TO_A_REDRAW = 16


@dataclass(frozen=True)
class PickedFile:
    """A file that has not been read yet. Reading it raises `OSError` if it has gone or changed."""

    name: str
    size: int
    read_piece: Callable[[int], Awaitable[bytes]]  # gives the bytes that start at a position

    @classmethod
    def holding(cls, name: str, data: bytes) -> "PickedFile":
        async def read_all(_start: int) -> bytes:
            return data

        return cls(name, len(data), read_all)

    async def read(
        self, check: Callable[[bytes, int], None], show: Callable[[float], None]
    ) -> bytes:
        """`check` gets the first piece and the size, and raises to refuse the rest unread."""
        data = io.BytesIO()
        check(first := await self.read_piece(0), self.size)
        data.write(first)
        while data.tell() < self.size:
            if not data.write(await self.read_piece(data.tell())):
                raise OSError(errno.EIO, "The file is shorter than it was")
            if data.tell() % (PIECE * PIECES_TO_A_REDRAW) == 0:
                show(data.tell() / self.size)
        return data.getvalue()


class FileChooser:
    """Gives a button the gesture that opens the device's file picker."""

    def __init__(self, ui: Ui, then: Callable[[PickedFile], None]) -> None:
        self._ui, self._then = ui, then
        self._native = None if ui.device.browser else ft.FilePicker(on_result=self._picked_natively)

    def gesture(self) -> ft.ClientAction:
        if self._native:
            return ft.PickFiles(self._native)
        return page_gesture(
            self._ui, "pickFile", lambda _outcome: self._ui.display.spawn(self._picked_on_page())
        )

    async def _picked_on_page(self) -> None:
        browser = self._ui.device.browser
        assert browser

        async def read_piece(start: int) -> bytes:
            return await browser.ask("readPiece", base64.b64decode, start=start, size=PIECE)

        def load(file: Any) -> PickedFile:
            return PickedFile(clean_name(file["name"]), whole(0, 2**53)(file["size"]), read_piece)

        with suppress(OSError):  # the web page has gone, and says so itself
            self._ui.taps.follow_up(partial(self._then, await browser.ask("describePicked", load)))

    def _picked_natively(self, event: ft.FilePickerResultEvent) -> None:
        async def read_piece(start: int) -> bytes:
            with Path(event.files[0].path or "").open("rb") as stream:
                stream.seek(start)
                return stream.read(PIECE)

        for file in event.files[:1]:
            picked = PickedFile(clean_name(file.name), file.size, read_piece)
            self._ui.taps.follow_up(partial(self._then, picked))


@dataclass(frozen=True)
class MadeFile:
    """A file that the app has made, to be saved or shared."""

    name: str
    media_type: str
    data: bytes


def file_name(now: datetime, suffix: str) -> str:
    """Name a file by the time, to the second, so that saving one never replaces another."""
    return f"dos-{now:%Y-%m-%d-%H%M%S}.{suffix}"


async def save_file(ui: Ui, file: MadeFile) -> GestureResult:
    """Save a file, or raise `OSError`. In a browser, the result of a download is unknown."""
    if browser := ui.device.browser:
        await _send(browser, file, "download")
        return GestureResult.UNKNOWN
    try:
        path = await ft.FilePicker().save_file(file_name=file.name, src_bytes=file.data)
    except (RuntimeError, TimeoutError) as error:
        raise OSError(str(error)) from error
    return GestureResult.DONE if path else GestureResult.CANCELLED


async def hold_for_sharing(ui: Ui, file: MadeFile) -> None:
    """Send a file to the web page in advance, as a share sheet opens only inside a tap."""
    assert ui.device.browser
    await _send(ui.device.browser, file, "hold")


def share_gesture(
    ui: Ui, file: MadeFile, then: Callable[[GestureResult], object]
) -> ft.ClientAction:
    """Shares a file that has been through `hold_for_sharing`."""
    return page_gesture(ui, "shareFile", then, file.name)


async def _send(browser: Browser, file: MadeFile, job: str) -> None:
    for start in range(0, len(file.data), PIECE):
        piece = base64.b64encode(file.data[start : start + PIECE]).decode()
        await browser.ask("addPiece", bool, name=file.name, start=start, base64=piece)
    await browser.ask(job, bool, name=file.name, type=file.media_type)
