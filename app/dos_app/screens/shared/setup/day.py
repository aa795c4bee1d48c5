"""Choosing the day of a game, and its time."""

from datetime import date, time, timedelta
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.setup.day_picker import DayPicker
from dos_app.session.typed import number_up_to
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import column, flow, row
from dos_app.ui.widgets.buttons import chip
from dos_app.ui.widgets.field import Field
from dos_app.words.dates import day_of


class DayForm:
    """Chips for today and yesterday, and one that opens a calendar for any other day."""

    def __init__(self, ui: Ui, day: date, clock: time | None = None) -> None:
        """With `clock`, the time of day can be changed too."""
        self.day = day
        self._ui = ui
        parts = f"{clock:%H %M}".split() if clock else []
        self._clock = [Field(part, number=True) for part in parts]

    @property
    def entries(self) -> object:
        return self.day, [field.value for field in self._clock]

    def draw(self) -> ft.Control:
        now = self._ui.now()
        near = {now.date(): _("Today"), now.date() - timedelta(days=1): _("Yesterday")}
        chips = [chip(name, partial(self._set, day), day == self.day) for day, name in near.items()]
        is_other, ask = self.day not in near, _("Choose a day")
        caption = day_of(self.day, now) if is_other else ask
        chips.append(
            chip(
                caption,
                self._pick,
                is_other,
                label=ask,
                hint=day_of(self.day),
                symbol=ft.Icons.CALENDAR_MONTH_OUTLINED,
            )
        )
        if not self._clock:
            return flow(chips, 6)
        hour, minute = self._clock
        clock = [hour.draw(_("Hour"), expand=1), minute.draw(_("Minute"), expand=1)]
        top = ft.CrossAxisAlignment.START
        return column([flow(chips, 6), row(clock, 6, vertical_alignment=top)], 16)

    def read_time(self) -> time:
        hour, minute = self._clock
        return time(hour.read(partial(number_up_to, 23)), minute.read(partial(number_up_to, 59)))

    def _pick(self) -> None:
        self._ui.nav.open(DayPicker(self._ui, self.day, self._set))

    def _set(self, day: date) -> None:
        self.day = day
