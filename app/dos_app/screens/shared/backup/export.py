"""Saves or shares a file of games, and reports only what is known to have happened."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.backup.report import DRAWING_SECONDS, Mood, Report
from dos_app.session import backups
from dos_app.ui.frame.transfer import (
    MadeFile,
    file_name,
    hold_for_sharing,
    save_file,
    share_gesture,
)
from dos_app.ui.page.browser import GestureResult
from dos_app.ui.page.screen import Ui
from dos_app.ui.page.slices import with_progress
from dos_app.ui.widgets.buttons import Tone, button, only_gesture
from dos_app.words import files
from dos_storage import StoreReader
from dos_storage.work import Work


class FileKind(NamedTuple):
    """One of the files that the app can export."""

    suffix: str
    media_type: str
    making: Callable[[StoreReader], Work[bytes]]


BACKUP = FileKind("json", "application/json", backups.making_backup)
CSV = FileKind("csv", "text/csv", backups.making_sheet)
WORKBOOK = FileKind(
    "xlsx",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    backups.making_workbook,
)


@dataclass
class Export:
    """Makes one file, hands it to the device, and reports each stage through `show`."""

    ui: Ui
    kind: FileKind
    show: Callable[[Report | None], None]

    async def run(self) -> None:
        self._show_progress(0)
        await asyncio.sleep(DRAWING_SECONDS)
        load = self.ui.device.host.load_sheet_libraries
        if self.kind is WORKBOOK and load and not await load():
            why = _("The app is not yet saved for offline use. Try again with a connection.")
            self.show(Report(_("Not exported"), [why, _("CSV needs no connection.")], Mood.BAD))
            return
        ui, stored, make = self.ui, self.ui.stored, self.kind.making
        making = ui.scorer.session.read(make) if ui.can_score else make(stored)  # a watcher's Send
        self._mark = backups.backup_mark(stored, made := ui.now())
        # Asked twice: an unreadable file is noticed at once, and a damaged one as it is parsed.
        self._is_incomplete = backups.is_incomplete(stored)
        data = await with_progress(making, self._show_progress)
        self._is_incomplete |= backups.is_incomplete(stored)
        self._file = MadeFile(file_name(made, self.kind.suffix), self.kind.media_type, data)
        await (self._offer_sheet() if self._can_be_shared else self._save())

    @property
    def _can_be_shared(self) -> bool:
        """A browser that will not share JSON takes only a few types, and no workbook either."""
        facts = self.ui.device.facts
        return facts.shares_files and (facts.shares_json or self.kind is not WORKBOOK)

    def _show_progress(self, share: float) -> None:
        self.show(Report(_("Gathering the games…"), progress=share))

    async def _offer_sheet(self) -> None:
        file = self._file
        if file.media_type == BACKUP.media_type and not self.ui.device.facts.shares_json:
            file = replace(file, name=f"{file.name}.txt", media_type="text/plain")
        try:
            await hold_for_sharing(self.ui, file)
        except OSError:
            self._shared(file.name, GestureResult.FAILED)
            return

        def buttons() -> list[ft.Control]:
            gesture = share_gesture(self.ui, file, partial(self._shared, file.name))
            share = button(
                _("Share"), only_gesture, Tone.MAIN, symbol=ft.Icons.IOS_SHARE, gesture=gesture
            )
            return [share, self._download()]

        about = _("Send it to your files, a cloud drive or a chat.")
        self._report(_("The file is ready"), [about], Mood.OPEN, buttons)

    def _shared(self, name: str, outcome: GestureResult) -> None:
        if outcome is GestureResult.DONE:
            self._done(_("Shared"), name)
        elif outcome is GestureResult.UNKNOWN:
            about = _("If you closed the share window, download the file instead.")
            self._report(
                _("Check that it arrived"),
                [name, about],
                Mood.OPEN,
                lambda: [*self._confirm(name), self._download()],
            )
        elif outcome is GestureResult.FAILED:
            about = _("Sharing did not work. Download the file instead.")
            self._report(_("Not shared"), [about], Mood.BAD, lambda: [self._download()])

    def _download(self) -> ft.Control:
        return button(_("Download"), lambda: self.ui.display.spawn(self._save()))

    async def _save(self) -> None:
        name = self._file.name
        try:
            outcome = await save_file(self.ui, self._file)
        except OSError as error:
            self.show(Report(files.save_failure(error), mood=Mood.BAD))
            return
        if outcome is GestureResult.DONE:
            self.ui.taps.follow_up(partial(self._done, _("Saved"), name))
        elif outcome is GestureResult.UNKNOWN:
            about = _("You should find this file there:")
            confirm = partial(self._confirm, name)
            self._report(_("Check your downloads"), [about, name], Mood.OPEN, confirm)
        else:
            self.show(None)

    def _confirm(self, name: str) -> list[ft.Control]:
        """Offer "I have the file". If the device cannot confirm a backup, the user must."""
        found = partial(self._done, _("Backed up"), name)
        return [button(_("I have the file"), found, Tone.MAIN)] if self.kind is BACKUP else []

    def _done(self, title: str, name: str) -> None:
        self._report(title, [name], Mood.GOOD)
        if self.kind is BACKUP and not self._is_incomplete:
            self.ui.apply(backups.note_backup, self._mark)

    def _report(
        self,
        title: str,
        lines: list[str],
        mood: Mood,
        buttons: Callable[[], list[ft.Control]] = list,
    ) -> None:
        if self._is_incomplete:
            lacking = _(
                "The app could not read some of your data, so that part is not in this file."
            )
            lines, mood = [*lines, lacking], Mood.BAD
        self.show(Report(title, lines, mood, buttons))
