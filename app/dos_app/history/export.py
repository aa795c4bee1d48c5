"""Getting a backup or a spreadsheet off the device, and saying only what is known of it."""

import asyncio
import base64
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import flet as ft

from dos_app.history.report import DRAWING_SECONDS, Mood, Report
from dos_app.i18n import _
from dos_app.session import backups
from dos_app.ui.browser import Outcome
from dos_app.ui.buttons import Tone, button, only_gesture
from dos_app.ui.context import Ui
from dos_app.ui.sharing import page_gesture
from dos_app.words import files


@dataclass
class Export:
    """One file, from the tap that asks for it."""

    ui: Ui
    picker: ft.FilePicker
    as_sheet: bool
    show: Callable[[Report | None], None]

    async def run(self) -> None:
        self.show(Report(_("Gathering the games…")))
        await asyncio.sleep(DRAWING_SECONDS)
        session = self.ui.scorer.session
        self._data = session.read(backups.sheet_file if self.as_sheet else backups.backup_file)
        self._mark = backups.backup_mark(session.stored, made := session.now())
        self._name = f"dos-companion-{made:%Y-%m-%d}.{'csv' if self.as_sheet else 'json'}"
        self._is_incomplete = backups.is_incomplete(session.stored)
        if self.ui.device.facts.shares_files:
            self._offer_sheet()
        else:
            await self._save()

    def _offer_sheet(self) -> None:
        """A share sheet opens only inside a tap, so the file waits on the page for the next one."""
        assert self.ui.device.browser
        name, kind = self._name, "text/csv" if self.as_sheet else "application/json"
        if not (self.as_sheet or self.ui.device.facts.shares_json):
            name, kind = f"{name}.txt", "text/plain"
        encoded = base64.b64encode(self._data).decode()
        self.ui.device.browser.tell(file={"name": name, "type": kind, "base64": encoded})

        def buttons() -> list[ft.Control]:
            gesture = page_gesture(self.ui, "shareFile", partial(self._shared, name))
            share = button(
                _("Share"), only_gesture, Tone.MAIN, symbol=ft.Icons.IOS_SHARE, gesture=gesture
            )
            return [share, self._download()]

        about = _("Send it to your files, a cloud drive or a chat.")
        self._report(_("The file is ready"), [about], Mood.OPEN, buttons)

    def _shared(self, name: str, outcome: Outcome) -> None:
        if outcome is Outcome.DONE:
            self._done(_("Shared"), name)
        elif outcome is Outcome.FAILED:
            about = _("The share sheet did not take the file. Download it instead.")
            self._report(_("Not shared"), [about], Mood.BAD, lambda: [self._download()])

    def _download(self) -> ft.Control:
        return button(_("Download"), lambda: self.ui.display.spawn(self._save()))

    async def _save(self) -> None:
        try:
            path = await self.picker.save_file(file_name=self._name, src_bytes=self._data)
        except (RuntimeError, TimeoutError) as error:
            self.show(Report(files.save_failure(OSError(str(error))), mood=Mood.BAD))
            return
        if self.ui.device.page.web:  # a browser does not say whether a download arrived
            self._ask_if_there()
        elif path is None:
            self.show(None)
        else:
            self.ui.taps.follow_up(partial(self._done, _("Saved"), self._name))

    def _ask_if_there(self) -> None:
        about = _("The browser was asked to save this file:")
        found = partial(self._done, _("Backed up"), self._name)

        def buttons() -> list[ft.Control]:
            return [] if self.as_sheet else [button(_("I have the file"), found, Tone.MAIN)]

        self._report(_("Check your downloads"), [about, self._name], Mood.OPEN, buttons)

    def _done(self, title: str, name: str) -> None:
        self._report(title, [name], Mood.GOOD)
        if not (self.as_sheet or self._is_incomplete):
            self.ui.apply(backups.note_backup, self._mark)

    def _report(
        self,
        title: str,
        lines: list[str],
        mood: Mood,
        buttons: Callable[[], list[ft.Control]] = list,
    ) -> None:
        if self._is_incomplete:
            lacking = _("Some of what is stored could not be read, and is not in this file.")
            lines, mood = [*lines, lacking], Mood.BAD
        self.show(Report(title, lines, mood, buttons))
