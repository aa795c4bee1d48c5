"""A month's calendar. Flet's own picker follows neither the app's language nor its text size."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import BOLD, CENTER, centered, column, icon, panel, row, spoken
from dos_app.ui.widgets.buttons import pressable
from dos_app.ui.widgets.look import TOUCH, colors, look
from dos_app.words.dates import day_of, month_name, short_weekdays
from dos_storage.formats.fields import FIRST_YEAR

WEEK, YEAR = 7, 12


def _month_number(day: date) -> int:
    return day.year * YEAR + day.month - 1


class DayPicker(Screen):
    """The screen on which a past day is tapped."""

    full = True

    def __init__(self, ui: Ui, chosen: date, choose: Callable[[date], None]) -> None:
        super().__init__(ui)
        self._chosen, self._choose = chosen, choose
        self._month = _month_number(chosen)

    def draw(self) -> ft.Control:
        first = date(self._month // YEAR, self._month % YEAR + 1, 1)
        monday = first - timedelta(days=first.weekday())
        weeks = [[monday + timedelta(days=WEEK * n + d) for d in range(WEEK)] for n in range(6)]
        rows = [
            row([self._day(day) for day in week], 0)
            for week in weeks
            if _month_number(week[0]) <= self._month
        ]
        names = [
            centered(name, 12, colors().muted, max_scale=1.1, lines=1, expand=1)
            for name in short_weekdays()
        ]
        title = centered(month_name(first), 16, weight=BOLD, max_scale=1.2)
        arrows = [
            self._arrow(ft.Icons.KEYBOARD_DOUBLE_ARROW_LEFT, _("A year earlier"), -YEAR),
            self._arrow(ft.Icons.CHEVRON_LEFT, _("A month earlier"), -1),
            spoken(title, header=True, live_region=True, expand=True),
            self._arrow(ft.Icons.CHEVRON_RIGHT, _("A month later"), 1),
            self._arrow(ft.Icons.KEYBOARD_DOUBLE_ARROW_RIGHT, _("A year later"), YEAR),
        ]
        weekdays = ft.Semantics(content=row(names, 0), exclude_semantics=True)
        month = panel(
            column([row(arrows, 0), weekdays, *rows], 0 if look().short else 4),
            padding=ft.Padding.symmetric(vertical=4),
        )
        return frame(self.ui, header(_("Choose a day"), back=self.ui.nav.back), [month])

    def _day(self, day: date) -> ft.Control:
        if _month_number(day) != self._month:
            return ft.Container(expand=1)
        palette, today, is_chosen = colors(), self.ui.now().date(), day == self._chosen
        ink = palette.on_accent if is_chosen else palette.edge if day > today else palette.ink
        return pressable(
            centered(day.day, 16, ink, BOLD if is_chosen else None, max_scale=1.4, lines=1),
            partial(self._pick, day) if day <= today else None,
            day_of(day),
            selected=is_chosen,
            expand=1,
            height=TOUCH,
            alignment=CENTER,
            bgcolor=palette.accent if is_chosen else palette.soft if day == today else None,
            border_radius=TOUCH / 2,
        )

    def _arrow(self, symbol: ft.IconData, label: str, months: int) -> ft.Control:
        can_turn = self._turned(months) != self._month
        return pressable(
            icon(symbol, colors().ink if can_turn else colors().line),
            partial(self._turn, months) if can_turn else None,
            label,
            repeatable=True,
            width=TOUCH,
            height=TOUCH,
            border_radius=TOUCH / 2,
        )

    def _turned(self, months: int) -> int:
        return max(FIRST_YEAR * YEAR, min(self._month + months, _month_number(self.ui.now())))

    def _turn(self, months: int) -> None:
        self._month = self._turned(months)

    def _pick(self, day: date) -> None:
        self._choose(day)
        self.ui.nav.back()
