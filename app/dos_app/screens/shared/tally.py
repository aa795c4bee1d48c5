"""Counts statistics for a screen, in the background if that takes long."""

import asyncio
from itertools import islice

import flet as ft

from dos_app.i18n import _
from dos_app.ui.page.screen import Ui
from dos_app.ui.page.slices import AT_ONCE, with_progress
from dos_app.ui.widgets.basics import column, progress, spoken, text
from dos_app.ui.widgets.look import colors
from dos_rules.periods import Period
from dos_rules.scoring import PlayerId
from dos_rules.statistics.counting import Statistics
from dos_storage.reading.statistics import statistics_of
from dos_storage.work import Work, and_then


class Tally:
    """The statistics of one period and group, counted again whenever the stored games change."""

    def __init__(self, ui: Ui) -> None:
        self.statistics: Statistics | None = None  # None until the count ends with a redraw
        self._ui = ui
        self._seen: object = None
        self._share = 0.0
        self._task: asyncio.Task[None] | None = None

    def update(self, period: Period, members: frozenset[PlayerId] | None = None) -> None:
        if self._seen == (seen := (self._ui.stored.version, period, members)):
            return
        if self._task:
            self._task.cancel()
        self._seen, self.statistics, self._share = seen, None, 0
        work = and_then(statistics_of(self._ui.stored, period, members), self._counted)
        self._share = max(islice(work, AT_ONCE), default=0)
        self._task = None if self.statistics else self._ui.display.spawn(self._go_on(work))

    def progress(self) -> ft.Control:
        parts = [text(_("Counting…"), max_scale=1.4), progress(self._share, colors().accent)]
        return spoken(column(parts, alignment=ft.MainAxisAlignment.CENTER))

    def _counted(self, statistics: Statistics) -> None:
        self.statistics = statistics

    async def _go_on(self, work: Work[None]) -> None:
        def show(share: float) -> None:
            self._share = max(self._share, share)
            self._ui.display.redraw()

        await asyncio.sleep(0.001)  # the screen goes first
        await with_progress(work, show)
        self._task = None
        self._ui.display.redraw()
        if self._ui.can_score:
            await with_progress(self._ui.scorer.session.store_summaries())
