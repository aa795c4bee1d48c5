"""Choosing the day of a game, and its time. Separate numbers read the same in every country."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.session.typed import calendar_date, number_up_to, whole_number
from dos_app.ui.widgets.basics import column, flow, row
from dos_app.ui.widgets.buttons import button
from dos_app.ui.widgets.field import Field
from dos_app.ui.widgets.look import look


class DayForm:
    """The fields for a date, with buttons for today and yesterday."""

    def __init__(self, day: date, now: Callable[[], datetime], clock: time | None = None) -> None:
        """With `clock`, the time of day can be changed too."""
        self._now = now
        self._fields = [Field(number, number=True) for number in (day.day, day.month, day.year)]
        parts = f"{clock:%H %M}".split() if clock else []
        self._clock = [Field(part, number=True) for part in parts]

    @property
    def entries(self) -> list[str]:
        return [field.value for field in (*self._fields, *self._clock)]

    def draw(self) -> ft.Control:
        labels = _("Day"), _("Month"), _("Year")
        fields = [
            field.draw(label, expand=width)
            for field, label, width in zip(self._fields, labels, (4, 4, 5), strict=True)
        ]
        days = [
            button(caption, partial(self._set_days_ago, back))
            for back, caption in enumerate((_("Today"), _("Yesterday")))
        ]
        top = ft.CrossAxisAlignment.START
        lines = [fields[:2], fields[2:]] if look().large and look().pane_width < 400 else [fields]
        rows = column([row(line, 6, vertical_alignment=top) for line in lines], 14)
        parts = [ft.Container(), rows, flow(days)]
        if self._clock:
            hour, minute = self._clock
            clock = [hour.draw(_("Hour"), expand=1), minute.draw(_("Minute"), expand=1)]
            parts += [ft.Container(), row(clock, 6, vertical_alignment=top)]
        return column(parts)

    def read(self) -> date:
        return calendar_date(*(field.read(whole_number) for field in self._fields))

    def read_time(self) -> time:
        hour, minute = self._clock
        return time(hour.read(partial(number_up_to, 23)), minute.read(partial(number_up_to, 59)))

    def _set_days_ago(self, days: int) -> None:
        day = self._now().date() - timedelta(days=days)
        for field, number in zip(self._fields, (day.day, day.month, day.year), strict=True):
            field.set(number)
