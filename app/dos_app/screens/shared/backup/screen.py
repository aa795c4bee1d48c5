"""Backing up, importing, and the spreadsheet."""

import asyncio
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.backup.copies import CompareCopies
from dos_app.screens.shared.backup.export import BACKUP, CSV, WORKBOOK, Export, FileKind
from dos_app.screens.shared.backup.importing.screen import ImportScreen
from dos_app.screens.shared.backup.paste_row import paste_row
from dos_app.screens.shared.backup.report import Mood, Report
from dos_app.session import backups
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.frame.transfer import FileChooser, PickedFile
from dos_app.ui.frame.undo import undo_buttons
from dos_app.ui.page.navigation import Tab
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import column, flow, note, panel, spoken
from dos_app.ui.widgets.buttons import Tone, button, menu_row, only_gesture
from dos_app.ui.widgets.look import sized
from dos_app.words import imports
from dos_app.words.games import last_backup
from dos_storage.merge.verdicts import Restored
from dos_storage.model.change import Step


def open_backup(ui: Ui) -> "BackupScreen":
    """Open the Backup screen, unless it is on top already."""
    if not isinstance(screen := ui.nav.top, BackupScreen):
        ui.nav.open(screen := BackupScreen(ui))
    return screen


class BackupScreen(Screen):
    """The screen with the actions on files and links, under the report of the latest one."""

    has_undo = True

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._report: Report | None = None
        self._step: Step | None = None  # of the import that the report is about
        self._chooser = FileChooser(ui, self.preview)
        self._exporting: asyncio.Task[None] | None = None

    @property
    def can_be_interrupted(self) -> bool:
        return self._exporting is None or self._exporting.done()

    def update(self) -> None:
        if self._step in self.stored.steps.undone:
            self._report = self._step = None

    def leave(self) -> None:
        self._stop_exporting()

    def draw(self) -> ft.Control:
        ui = self.ui
        if ui.device.host.in_browser_storage:
            why = _(
                "Games are kept in this browser, which may clear them. A backup keeps them safe."
            )
        else:
            why = _("A backup holds every game and player, and moves them to a new phone.")
        workbook = menu_row(
            ft.Icons.TABLE_CHART_OUTLINED,
            _("Export a spreadsheet"),
            partial(self.export, WORKBOOK),
            _("An Excel file, a row for each round"),
        )
        as_csv = button(_("As CSV instead"), partial(self.export, CSV))
        under_its_words = ft.Margin.only(left=28 + sized(24, 1.25), right=14, bottom=14)
        body = [
            self._report.draw() if self._report else ft.Container(),
            menu_row(
                ft.Icons.SAVE_ALT,
                _("Back up"),
                self.export,
                last_backup(backups.last_backup(self.stored, ui.now()), ui.now()),
            ),
            menu_row(
                ft.Icons.FILE_OPEN_OUTLINED,
                _("Restore or import"),
                only_gesture,
                _("A backup, a score sheet or a BG Stats file, with a preview first"),
                gesture=self._chooser.gesture(),
            ),
            paste_row(ui),
            panel(column([workbook, flow([as_csv], margin=under_its_words)], 0), padding=0),
            spoken(ft.Container(note(why), padding=6)),
        ]
        top = header(_("Backup"), back=ui.nav.back, actions=undo_buttons(ui))
        # A new key scrolls back to the top, where the report is.
        return ft.Container(
            frame(ui, top, body), key=f"report-{self._report and self._report.title}"
        )

    def export(self, kind: FileKind = BACKUP) -> None:
        self._stop_exporting()
        self._exporting = self.ui.display.spawn(Export(self.ui, kind, self._show).run())

    def preview(self, file: PickedFile, is_stray_shelf: bool = False) -> None:
        self._stop_exporting()
        self._report = None
        self.ui.nav.open(ImportScreen(self.ui, file, self._imported, is_stray_shelf))

    def _stop_exporting(self) -> None:
        if self._exporting:
            self._exporting.cancel()

    def _imported(self, result: Restored, step: Step | None) -> None:
        def compare() -> None:
            self.ui.nav.open(CompareCopies(self.ui, result))
            self._report = None

        def see_games() -> None:
            self.ui.nav.back()
            self.ui.nav.switch(Tab.HISTORY)

        def buttons() -> list[ft.Control]:
            if result.older or result.conflicts:
                return [button(_("Compare the copies"), compare, Tone.MAIN)]
            return [button(_("See the games"), see_games, Tone.MAIN)] if result.added else []

        title, mood = _("Imported") if step else _("Nothing new in this file"), Mood.GOOD
        if result.conflicts:
            title, mood = _("There is a choice to make"), Mood.OPEN
        self._show(Report(title, imports.restored(result), mood, buttons), step)

    def _show(self, report: Report | None, step: Step | None = None) -> None:
        self._report, self._step = report, step
        self.ui.display.redraw()
