"""Backing up, restoring, and the spreadsheet."""

import asyncio
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.shell.visit import Visit
from dos_app.ui.layout import frame
from dos_app.ui.look import colors
from dos_app.ui.widgets import BOLD, button, column, flow, menu_row, note, panel, spoken, text
from dos_app.words import files
from dos_app.words.dates import date_and_time
from dos_app.words.games import last_backup, names_of, scores
from dos_storage.backup import Backup, load_backup
from dos_storage.problems import BadData

LISTED = 5  # of the games that disagree
DRAWING_SECONDS = 0.05  # for a message to appear before work that holds up the page


class BackupPane:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._picker: ft.FilePicker | None = None
        self._report: tuple[str, list[str], bool] | None = None  # title, lines, whether it failed
        self._disputed: Backup | None = None

    def draw(self, top: ft.Control) -> ft.Control:
        visit, session = self._visit, self._visit.session
        picker = self._picker = self._picker or ft.FilePicker(on_result=self._picked)
        if visit.host.in_browser_storage:
            why = _(
                "Games are kept in this browser, which may clear them. A backup keeps them safe."
            )
        else:
            why = _("A backup holds every game and player, and moves them to a new phone.")
        body = [
            self._shown_report(),
            menu_row(
                ft.Icons.SAVE_ALT,
                _("Back up"),
                partial(self._export, picker, as_sheet=False),
                last_backup(session.roster.last_backup, session.now()),
            ),
            menu_row(
                ft.Icons.SETTINGS_BACKUP_RESTORE,
                _("Restore"),
                lambda: None,
                _("Adds a backup's games, and removes nothing"),
                gesture=ft.PickFiles(picker, with_data=True, cancel_upload_on_window_blur=False),
            ),
            menu_row(
                ft.Icons.TABLE_CHART_OUTLINED,
                _("Export a spreadsheet"),
                partial(self._export, picker, as_sheet=True),
                _("A row for each round, as CSV"),
            ),
            spoken(ft.Container(note(why), padding=6)),
        ]
        # A new key scrolls back to the top, where the report is.
        return ft.Container(frame(visit, top, body), key=f"report-{hash(str(self._report))}")

    def _shown_report(self) -> ft.Control:
        if self._report is None:
            return ft.Container()
        title, lines, failed = self._report
        palette = colors()
        fill, ink = (palette.bad, palette.on_bad) if failed else (palette.good, palette.on_good)
        words = column(
            [
                text(title, 17, ink, BOLD, most=1.4),
                *(text(line, 15, ink, most=1.4) for line in lines),
            ],
            4,
        )
        said = spoken(words, " ".join([f"{title}.", *lines]), live_region=True)
        if self._disputed is None:
            return panel(said, fill)
        take = button(_("Take the file's copies"), partial(self._restore, self._disputed, True))
        return panel(column([said, flow([take])]), fill)

    def _export(self, picker: ft.FilePicker, as_sheet: bool) -> None:
        self._show(_("Gathering the games…"), [])
        self._visit.spawn(self._save(picker, as_sheet))

    async def _save(self, picker: ft.FilePicker, as_sheet: bool) -> None:
        await asyncio.sleep(DRAWING_SECONDS)
        session = self._visit.session
        data = session.sheet() if as_sheet else session.backup()
        name = f"dos-companion-{session.now():%Y-%m-%d}.{'csv' if as_sheet else 'json'}"
        try:
            path = await picker.save_file(file_name=name, src_bytes=data)
        except (RuntimeError, TimeoutError) as error:
            self._show(files.save_failure(OSError(str(error))), [], failed=True)
            return
        if path is None and not self._visit.page.web:  # a browser answers None even when it saved
            self._report = None
            self._visit.redraw()
        elif session.lacks_games:
            lacking = _("Some stored games could not be read, and are not in this file.")
            self._show(_("Saved"), [name, lacking], failed=True)
        else:
            self._show(_("Saved"), [name])
            if not as_sheet:
                self._visit.act(session.note_backup)

    async def _picked(self, event: ft.FilePickerResultEvent) -> None:
        if not event.files:
            return
        self._visit.enter()
        self._show(_("Checking the file…"), [])
        await asyncio.sleep(DRAWING_SECONDS)
        try:
            backup = load_backup(bytes(event.files[0].bytes or b""))
        except BadData as error:
            self._show(_("Not restored"), [files.bad_backup(error)], failed=True)
        else:
            self._visit.act(partial(self._restore, backup, False))

    def _restore(self, backup: Backup, replace: bool) -> None:
        self._report = self._disputed = None
        session = self._visit.session
        result = session.restore(backup, replace)
        lines = files.restored(result)
        for game in result.disagreeing[:LISTED]:
            lines.append(
                _("In the file, {when}: {scores}.").format(
                    when=date_and_time(game.started, session.now()),
                    scores=", ".join(scores(game, names_of(game.seats, session.roster))),
                )
            )
        self._show(_("Restored"), lines)
        self._disputed = backup if result.disagreeing else None

    def _show(self, title: str, lines: list[str], failed: bool = False) -> None:
        self._report, self._disputed = (title, lines, failed), None
        self._visit.redraw()
