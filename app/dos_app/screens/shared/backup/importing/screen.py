"""Reads, previews and stores a file or a link. Nothing is written before the last tap."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import nullcontext
from functools import partial
from typing import Any, TypeVar

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.backup.importing.preview import Preview
from dos_app.screens.shared.backup.importing.question import Question
from dos_app.screens.shared.backup.importing.reading import Reading
from dos_app.screens.shared.backup.report import DRAWING_SECONDS, Mood, Report
from dos_app.session import backups
from dos_app.session.imports import Import
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.frame.transfer import PickedFile
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.page.slices import with_progress
from dos_app.ui.widgets.basics import column, panel, progress, spoken, text
from dos_app.ui.widgets.buttons import big_button
from dos_app.ui.widgets.look import colors
from dos_app.words import files
from dos_app.words.errors import reason
from dos_rules.errors import ChangeError
from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.any_file import check_file_size, is_sheet, read_file
from dos_storage.exchange.incoming import Incoming, Options, SheetError
from dos_storage.exchange.link.receiving import read_link
from dos_storage.merge.verdicts import Restored, Wishes
from dos_storage.model.change import Step
from dos_storage.work import Work

T = TypeVar("T")


class ImportScreen(Screen):
    """The screen of one import. It shows progress, a question, the preview or a failure."""

    full = True

    def __init__(
        self,
        ui: Ui,
        file: PickedFile | str,
        done: Callable[[Restored, Step | None], None],
        is_stray_shelf: bool = False,
    ) -> None:
        """In place of a `file`, it takes some text that holds a link."""
        super().__init__(ui)
        self._file, self._done, self._is_link = file, done, isinstance(file, str)
        self._name = _("From a link") if isinstance(file, str) else file.name
        self._data: bytes | None = None
        self._stray = self._name if is_stray_shelf else None
        self._job: Import | None = None
        self._preview: Preview | None = None
        self._question: Question | None = None
        self._reading, self._wishes = Reading(ui, self._read_as), Wishes()
        self._failure: Report | None = None
        self._stage, self._share = "", 0.0
        self._task: asyncio.Task[None] | None = None
        self._read_as(self._reading.options)

    def update(self) -> None:
        if self._job and not (self._task or self._failure or self._job.is_current(self.stored)):
            self._begin(self._plan(self._job), _("Comparing with your games…"))

    def leave(self) -> None:
        if self._task:
            self._task.cancel()

    def draw(self) -> ft.Control:
        ui = self.ui
        top = header(_("Import"), self._name, ui.nav.back)
        if self._failure:
            again = big_button(_("Retry"), self._store) if self._job else None
            other = big_button(_("Done") if self._is_link else _("Pick another file"), ui.nav.back)
            return frame(ui, top, [self._failure.draw()], [again or other])
        if self._task:
            bar = progress(self._share, colors().accent)
            waiting = spoken(panel(column([text(self._stage), bar])), self._stage, live_region=True)
            return ft.Container(frame(ui, top, [waiting]), key="working")
        if self._question:
            return ft.Container(self._question.draw(self._name), key=id(self._question))
        assert self._preview
        return ft.Container(self._preview.draw(self._name, self._store), key="preview")

    def _read_as(self, options: Options) -> None:
        self._job = self._preview = self._question = None
        stage = _("Reading the link…") if self._is_link else _("Reading the file…")
        self._begin(self._read(options), stage)

    def _store(self) -> None:
        if self._job and not self._task:
            self._begin(self._write(self._job), _("Saving the games…"))

    def _begin(self, work: Coroutine[Any, Any, None], stage: str) -> None:
        async def run() -> None:
            try:
                await asyncio.sleep(DRAWING_SECONDS)
                self.ui.device.use()
                await work
            except DataError as error:
                self._fail(files.bad_file(error))
            except OSError as error:
                self._fail(files.save_failure(error), _("Nothing was changed."))
            except ChangeError as error:
                self._job = None
                self._fail(reason(error))
            except MemoryError:
                self._job = None
                self._fail(files.bad_file(DataError(DataProblem.NO_MEMORY)))
            finally:
                work.close()
                self._task = None
                self.ui.display.redraw()

        self._failure, self._stage, self._share = None, stage, 0
        self._task = self.ui.display.spawn(run())

    def _fail(self, *lines: str) -> None:
        self._failure = Report(_("Not imported"), lines, Mood.BAD)

    async def _working(self, work: Work[T]) -> T:
        return await with_progress(work, self._show_progress)

    def _show_progress(self, share: float) -> None:
        self._share = share
        self.ui.display.redraw()

    async def _read(self, options: Options) -> None:
        ui = self.ui
        if isinstance(self._file, str):
            await self._compare(await self._working(read_link(self._file)))
            return
        if self._data is None:
            check = partial(check_file_size, most_megabytes=ui.device.host.largest_file_megabytes)
            try:
                self._data = await self._file.read(check, self._show_progress)
            except OSError:
                self._fail(_("The file could not be read. Check that it is on this device."))
                return
        load = ui.device.host.load_sheet_libraries
        if load and is_sheet(self._data) and not await load():
            self._fail(_("The app is not yet saved for offline use. Try again with a connection."))
            return
        try:
            incoming = await self._working(read_file(self._data, options, ui.now()))
        except DataError as error:
            if self._stray:
                ui.taps.follow_up(lambda: ui.apply(backups.dismiss, self._name))
            if not isinstance(error, SheetError):
                raise
            self._question = Question(ui, self._reading, error)
            return
        await self._compare(incoming)

    async def _compare(self, incoming: Incoming) -> None:
        ui = self.ui
        self._job = job = Import(incoming, self._wishes, ui.now(), self._stray)
        self._preview = Preview(ui, job, self._reading)
        self._stage = _("Comparing with your games…")
        await self._plan(job)
        if remembered := job.as_read_before():
            self._job = self._preview = None
            self._reading.options = remembered
            await self._read(remembered)

    async def _plan(self, job: Import) -> None:
        await self._working(job.planning(self.stored))

    async def _write(self, job: Import) -> None:
        ui = self.ui
        if not job.is_current(self.stored):
            await self._plan(job)
        await self._working(job.packing())
        all_or_nothing, steps = ui.device.host.all_or_nothing, self.stored.steps
        with ui.taps.paused():  # a tap made now would be undone with a failed import
            async with all_or_nothing() if all_or_nothing else nullcontext():
                with ui.taps.own_changes():
                    result = job.store(ui.scorer.session)
        self._job = None
        ui.nav.close(self)
        self._done(
            result, self.stored.steps.next(undo=True) if self.stored.steps != steps else None
        )
