"""Rows that share one panel."""

from collections.abc import Sequence

import flet as ft

from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import (
    BOLD,
    MEDIUM,
    Action,
    column,
    icon,
    note,
    panel,
    row,
    spoken,
    text,
)
from dos_app.ui.widgets.buttons import pressable
from dos_app.ui.widgets.look import colors, look


def grouped(rows: Sequence[ft.Control]) -> ft.Control:
    """Draw rows as one panel, with a line between each two."""
    line = ft.Border.only(top=ft.BorderSide(1, colors().line))
    lined = [
        light.Container(each, border=line if place else None) for place, each in enumerate(rows)
    ]
    return panel(column(lined, 0), padding=0, clip_behavior=ft.ClipBehavior.ANTI_ALIAS)


def figure_row(
    title: str,
    figure: str,
    action: Action | None = None,
    about: str = "",
    picture: ft.Control | None = None,
) -> ft.Control:
    """Draw a row with a figure on the right. With an `action`, it opens what is behind it."""
    label = ". ".join(filter(None, [f"{title}: {figure}", about]))
    if action is None:
        quiet = [
            note(title, max_scale=1.5, expand=True),
            text(figure, 14, None, MEDIUM, max_scale=1.5),
        ]
        return spoken(light.Container(row(quiet), padding=ft.Padding(14, 10, 14, 10)), label)
    shown, is_stacked = (
        text(figure, 16, weight=BOLD, max_scale=1.5),
        look().large or look().narrow,
    )
    lines = [
        text(title, 16, weight=MEDIUM, max_scale=1.5),
        shown if is_stacked else None,
        note(about, max_scale=1.4) if about else None,
    ]
    beside = [column(lines, 0, expand=True), None if is_stacked else shown]
    parts = [row([picture, *beside], 10, expand=True), icon(ft.Icons.CHEVRON_RIGHT)]
    return pressable(row(parts, 2), action, label, padding=ft.Padding(14, 10, 6, 10))
