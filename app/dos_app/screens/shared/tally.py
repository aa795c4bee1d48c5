"""The statistics that one of History's screens shows, with the progress of their count."""

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.counting import Counting
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import Live, column, live_part, progress, spoken, text
from dos_app.ui.widgets.look import colors
from dos_rules.periods import Period
from dos_rules.scoring import PlayerId
from dos_rules.statistics.counting import Statistics
from dos_storage.reading.statistics import statistics_of
from dos_storage.work import Work


class Tally:
    """The statistics of one period and group, counted again whenever the stored games change."""

    def __init__(self, ui: Ui) -> None:
        self.statistics: Statistics | None = None  # None until the count ends with a redraw
        self._ui = ui
        self._seen: object = None
        self._progress = Live[float]()  # a tap would wait behind each redraw of the whole page
        self._progress.set(0)
        self._counting = Counting(ui)

    def update(self, period: Period, members: frozenset[PlayerId] | None = None) -> None:
        if self._seen != (seen := (self._ui.stored.version, period, members)):
            self._seen, self.statistics = seen, None
            self._progress.set(0)
            self._counting.start(self._count(period, members), self._ui.display.redraw, self._show)

    def progress(self) -> ft.Control:
        parts = [
            text(_("Counting…"), max_scale=1.4),
            live_part(progress, self._progress, colors().accent),
        ]
        return spoken(column(parts, alignment=ft.MainAxisAlignment.CENTER))

    def _count(self, period: Period, members: frozenset[PlayerId] | None) -> Work[None]:
        self.statistics = yield from statistics_of(self._ui.stored, period, members)

    def _show(self, done: float) -> None:
        self._ui.display.run(lambda: self._progress.set(max(self._progress.value, done)))
