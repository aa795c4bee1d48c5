"""Backing up, restoring, and the spreadsheet."""

import asyncio
from contextlib import nullcontext
from functools import cached_property, partial

import flet as ft

from dos_app.history.export import Export
from dos_app.history.report import DRAWING_SECONDS, Mood, Report
from dos_app.i18n import _
from dos_app.shell.visit import Visit
from dos_app.ui.layout import frame, header
from dos_app.ui.screen import Screen
from dos_app.ui.widgets import button, menu_row, note, only_gesture, spoken
from dos_app.words import files
from dos_app.words.dates import date_and_time
from dos_app.words.games import last_backup, names_of, scores
from dos_storage.backup import Backup, load_backup
from dos_storage.problems import BadData
from dos_storage.restore import Restored

LISTED = 5  # of the games that disagree


class BackupScreen(Screen):
    """The pane on its own, for those who come to it from outside History."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.pane = BackupPane(visit)

    def draw(self) -> ft.Control:
        return self.pane.draw(header(_("Backup"), back=self.visit.back))


class BackupPane:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._report: Report | None = None

    @cached_property
    def _picker(self) -> ft.FilePicker:
        return ft.FilePicker(on_result=self._picked)

    def draw(self, top: ft.Control) -> ft.Control:
        visit, session = self._visit, self._visit.session
        if visit.host.in_browser_storage:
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
                last_backup(session.roster.last_backup, session.now()),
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
        return ft.Container(frame(visit, top, body), key=f"report-{id(self._report)}")

    def export(self, as_sheet: bool) -> None:
        self._visit.spawn(Export(self._visit, self._picker, as_sheet, self._show).run())

    async def _picked(self, event: ft.FilePickerResultEvent) -> None:
        if not event.files:
            return
        self._visit.enter()
        self._show(Report(_("Checking the file…")))
        await asyncio.sleep(DRAWING_SECONDS)
        try:
            backup = load_backup(bytes(event.files[0].bytes or b""))
        except BadData as error:
            self._show(Report(_("Not restored"), [files.bad_backup(error)], Mood.BAD))
        else:
            await self._restore(backup, False)

    async def _restore(self, backup: Backup, replace: bool) -> None:
        visit = self._visit
        all_or_nothing = visit.host.all_or_nothing

        def again(caption: str, replace: bool) -> list[ft.Control]:
            return [button(caption, lambda: visit.spawn(self._restore(backup, replace)))]

        self._show(Report(_("Restoring…")))
        try:
            with visit.taking_no_taps():  # one made now would be undone with a failed restore
                await asyncio.sleep(DRAWING_SECONDS)
                async with all_or_nothing() if all_or_nothing else nullcontext():
                    result = visit.session.restore(backup, replace)
        except OSError as error:
            left = _("Nothing was changed.") if all_or_nothing else _("Retry adds what is missing.")
            lines = [files.save_failure(error), left]
            retry = partial(again, _("Retry"), replace)
            self._show(Report(_("Not restored"), lines, Mood.BAD, retry))
        else:
            take = partial(again, _("Take the file's copies"), True) if result.disagreeing else list
            self._show(Report(_("Restored"), self._lines(result), Mood.GOOD, take))

    def _lines(self, result: Restored) -> list[str]:
        session = self._visit.session
        return files.restored(result) + [
            _("In the file, {when}: {scores}.").format(
                when=date_and_time(game.started, session.now()),
                scores=", ".join(scores(game, names_of(game.seats, session.roster))),
            )
            for game in result.disagreeing[:LISTED]
        ]

    def _show(self, report: Report | None) -> None:
        self._report = report
        self._visit.redraw()
