"""Backing up, restoring, and the spreadsheet."""

import asyncio
from contextlib import nullcontext
from functools import partial

import flet as ft

from dos_app.history.copies import CompareCopies
from dos_app.history.export import Export
from dos_app.history.report import DRAWING_SECONDS, Mood, Report
from dos_app.i18n import _
from dos_app.session import backups
from dos_app.ui.buttons import Tone, button, menu_row, only_gesture
from dos_app.ui.context import Ui
from dos_app.ui.layout import frame, header
from dos_app.ui.screen import Screen
from dos_app.ui.undo import undo_buttons
from dos_app.ui.widgets import note, spoken
from dos_app.words import files
from dos_app.words.games import last_backup
from dos_app.words.refusals import reason
from dos_rules.refusal import Refused
from dos_storage.backup import Backup, load_backup
from dos_storage.change import Step
from dos_storage.problems import BadData, Fault, Notice
from dos_storage.restore import Restored


def open_backup(ui: Ui, export: bool, stray_shelf: Notice | None) -> None:
    data = ui.stored.stray_shelf(stray_shelf) if stray_shelf else b""
    if not isinstance(screen := ui.nav.top, BackupScreen):
        ui.nav.open(screen := BackupScreen(ui))
    if export:
        screen.pane.export(as_sheet=False)
    if stray_shelf:
        ui.messages.dismissed.add(stray_shelf)
        ui.display.spawn(screen.pane.restore_from(data, stray_shelf.file))


class BackupScreen(Screen):
    """The pane on its own, for those who come to it from outside History."""

    has_undo = True

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self.pane = BackupPane(ui)

    def update(self) -> None:
        self.pane.update()

    def draw(self) -> ft.Control:
        ui = self.ui
        return self.pane.draw(header(_("Backup"), back=ui.nav.back, actions=undo_buttons(ui)))


class BackupPane:
    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._report: Report | None = None
        self._step: Step | None = None  # of the restore that the report is about
        self._picker: ft.FilePicker | None = None

    def update(self) -> None:
        self._picker = self._picker or ft.FilePicker(on_result=self._picked)
        if self._step in self._ui.stored.steps.undone:
            self._report = self._step = None

    def draw(self, top: ft.Control) -> ft.Control:
        ui = self._ui
        assert self._picker
        if ui.device.host.in_browser_storage:
            why = _(
                "Games are kept in this browser, which may clear them. A backup keeps them safe."
            )
        else:
            why = _("A backup holds every game and player, and moves them to a new phone.")
        body = [
            self._report.draw() if self._report else ft.Container(),
            menu_row(
                ft.Icons.SAVE_ALT,
                _("Back up"),
                partial(self.export, as_sheet=False),
                last_backup(backups.last_backup(ui.stored, ui.now()), ui.now()),
            ),
            menu_row(
                ft.Icons.SETTINGS_BACKUP_RESTORE,
                _("Restore"),
                only_gesture,
                _("Adds a backup's games, and removes nothing"),
                gesture=ft.PickFiles(
                    self._picker, with_data=True, cancel_upload_on_window_blur=False
                ),
            ),
            menu_row(
                ft.Icons.TABLE_CHART_OUTLINED,
                _("Export a spreadsheet"),
                partial(self.export, as_sheet=True),
                _("A row for each round, as CSV"),
            ),
            spoken(ft.Container(note(why), padding=6)),
        ]
        # A new key scrolls back to the top, where the report is.
        return ft.Container(frame(ui, top, body), key=f"report-{id(self._report)}")

    def export(self, as_sheet: bool) -> None:
        self.update()
        assert self._picker
        self._ui.display.spawn(Export(self._ui, self._picker, as_sheet, self._show).run())

    async def restore_from(self, data: bytes, stray_shelf: str | None = None) -> None:
        self._ui.device.use()
        self._ui.messages.current = None
        self._show(Report(_("Checking the file…")))
        await asyncio.sleep(DRAWING_SECONDS)
        try:
            backup = load_backup(data)
        except BadData as error:
            self._show(Report(_("Not restored"), [files.bad_backup(error)], Mood.BAD))
            if stray_shelf:
                self._ui.taps.follow_up(partial(self._ui.apply, backups.dismiss, stray_shelf))
        else:
            await self._restore(backup, stray_shelf)

    async def _picked(self, event: ft.FilePickerResultEvent) -> None:
        if event.files:
            await self.restore_from(bytes(event.files[0].bytes or b""))

    async def _restore(self, backup: Backup, stray_shelf: str | None) -> None:
        ui = self._ui
        all_or_nothing, steps = ui.device.host.all_or_nothing, ui.stored.steps

        def retry() -> list[ft.Control]:
            return [
                button(_("Retry"), lambda: ui.display.spawn(self._restore(backup, stray_shelf)))
            ]

        self._show(Report(_("Restoring…")))
        try:
            with ui.taps.paused():  # a tap made now would be undone with a failed restore
                await asyncio.sleep(DRAWING_SECONDS)
                async with all_or_nothing() if all_or_nothing else nullcontext():
                    with ui.taps.own_changes():
                        result = backups.restore(ui.scorer.session, backup, stray_shelf=stray_shelf)
        except OSError as error:
            lines = [files.save_failure(error), _("Nothing was changed.")]
            self._show(Report(_("Not restored"), lines, Mood.BAD, retry))
        except Refused as refusal:
            self._show(Report(_("Not restored"), [reason(refusal)], Mood.BAD))
        except MemoryError:
            lines = [files.bad_backup(BadData(Fault.NO_MEMORY))]
            self._show(Report(_("Not restored"), lines, Mood.BAD))
        else:
            step = ui.stored.steps.next(undo=True) if ui.stored.steps != steps else None
            buttons = partial(self._compare, result)
            title, mood = _("Restored") if step else _("Nothing new in this file"), Mood.GOOD
            if result.conflicts:
                title, mood = _("There is a choice to make"), Mood.OPEN
            self._show(Report(title, files.restored(result), mood, buttons), step)

    def _compare(self, result: Restored) -> list[ft.Control]:
        def compare() -> None:
            self._ui.nav.open(CompareCopies(self._ui, result.older))
            self._report = None

        differ = result.older or result.conflicts
        return [button(_("Compare the copies"), compare, Tone.MAIN)] if differ else []

    def _show(self, report: Report | None, step: Step | None = None) -> None:
        self._report, self._step = report, step
        self._ui.display.redraw()
