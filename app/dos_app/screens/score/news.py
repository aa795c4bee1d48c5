"""The scoreboard's news: how two old rivals stand, and a round that sets a record."""

import re

import flet as ft

from dos_app.i18n import _
from dos_app.ui.widgets.basics import BOLD, Action, column, icon, note, panel, row, spoken, text
from dos_app.ui.widgets.buttons import icon_button
from dos_app.ui.widgets.look import colors, look
from dos_app.ui.widgets.people import trophy
from dos_app.words.records import series_words
from dos_rules.statistics.counting import Series
from dos_storage.model.players import Roster


def series_line(series: Series, roster: Roster) -> ft.Control:
    # Translators: {series} is as in "Ana leads Ben 3-2".
    words = _("Old rivals: {series}").format(series=series_words(series, roster))
    # The score is a text of its own, or a line could break at its dash.
    parts = [note(part, max_scale=1.4) for part in re.split(r" ?(\d+–\d+) ?", words) if part]
    line = row(
        [icon(ft.Icons.BALANCE, size=16), row(parts, 4, wrap=True, run_spacing=0, expand=True)], 6
    )
    return spoken(ft.Container(line, padding=ft.Padding(4, 4, 4, 2)), words)


def record_banner(title: str, about: str, close: Action | None) -> ft.Control:
    """Announce a record that has just fallen."""
    ink, most = colors().on_gold, 1 if look().short else 1.15
    lines = [text(title, 16, ink, BOLD, max_scale=most), text(about, 14, ink, max_scale=most)]
    said = spoken(column(lines, 0), f"{title} {about}", live_region=True, expand=True)
    parts = [trophy(22), said, close and icon_button(ft.Icons.CLOSE, _("Close"), close, ink)]
    return panel(row(parts, 10), colors().gold, padding=ft.Padding(14, 6, 2, 6), key=title)
