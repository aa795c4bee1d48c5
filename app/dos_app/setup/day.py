"""Choosing the day of a game. Three numbers read the same in every country."""

from datetime import date, timedelta
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.session.typed import calendar_date, whole_number
from dos_app.ui.buttons import button
from dos_app.ui.field import Field
from dos_app.ui.widgets import column, flow, row


class DayForm:
    def __init__(self, day: date, today: date) -> None:
        self._today = today
        self._fields = [Field(number, number=True) for number in (day.day, day.month, day.year)]

    def draw(self) -> ft.Control:
        labels = _("Day"), _("Month"), _("Year")
        fields = [
            field.draw(label, expand=width)
            for field, label, width in zip(self._fields, labels, (4, 4, 5), strict=True)
        ]
        days = [
            button(caption, partial(self._set, self._today - timedelta(days=back)))
            for back, caption in enumerate((_("Today"), _("Yesterday")))
        ]
        top = ft.CrossAxisAlignment.START
        return column([ft.Container(), row(fields, 6, vertical_alignment=top), flow(days)])

    def read(self) -> date:
        return calendar_date(*(field.read(whole_number) for field in self._fields))

    def _set(self, day: date) -> None:
        for field, number in zip(self._fields, (day.day, day.month, day.year), strict=True):
            field.set(number)
