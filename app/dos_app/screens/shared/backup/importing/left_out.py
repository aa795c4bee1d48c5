"""The tabs and rows that a sheet's reading leaves out, each with its reason and a way back in."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.backup.importing.choosing import value_row
from dos_app.screens.shared.backup.importing.reading import Reading
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import MEDIUM, column, flow, note, panel, spoken, text
from dos_app.ui.widgets.buttons import button
from dos_app.ui.widgets.long_list import LongList
from dos_app.ui.widgets.rows import grouped
from dos_app.words import sheets
from dos_app.words.cards import with_commas
from dos_storage.exchange.incoming import ImportTopic, Incoming, Spot

NAMED = 3  # in the preview's row
_HOLDS_NOTHING = (ImportTopic.TITLE, ImportTopic.NO_SCORES)


def left_out_row(ui: Ui, reading: Reading, incoming: Incoming) -> ft.Control | None:
    spots = [found.spot for found in incoming.import_notes if found.spot]
    if not (spots or incoming.tabs):
        return None
    named = with_commas([*map(sheets.spot_name, spots[:NAMED]), *["…"] * (len(spots) > NAMED)])
    title, value = _("Left out"), str(len(spots))
    if not spots:
        # Translators: the sheets of a workbook.
        title, value, named = _("Tabs"), str(len(incoming.tabs)), with_commas(incoming.tabs)
    return grouped(
        [value_row(title, value, lambda: ui.nav.open(LeftOut(ui, reading, incoming)), named)]
    )


class LeftOut(Screen):
    """The screen that lists what is left out, and then the tabs that are read."""

    full = True

    def __init__(self, ui: Ui, reading: Reading, incoming: Incoming) -> None:
        super().__init__(ui)
        self._reading, self._can_choose_rows = reading, bool(incoming.columns)
        self._items: list[tuple[Spot, str, ImportTopic | None]] = [
            (found.spot, found.about, found.kind) for found in incoming.import_notes if found.spot
        ]
        self._items += [(Spot(tab), "", None) for tab in incoming.tabs]
        self._rows = LongList(ui.display.redraw, row_height=130)

    def draw(self) -> ft.Control:
        rows = self._rows.draw(len(self._items), lambda n: self._row(*self._items[n]), 8)
        top = header(_("Tabs and rows"), back=self.ui.nav.back)
        return frame(self.ui, top, [rows], **self._rows.scrolling(len(self._items)))

    def _row(self, spot: Spot, cells: str, reason: ImportTopic | None) -> ft.Control:
        name = sheets.spot_name(spot)
        state = (
            # Translators: said of a sheet's row or tab. {reason} is as in "It is hidden".
            _("Left out. {reason}").format(reason=sheets.why_left_out(reason))
            if reason
            # Translators: said of a sheet's row or tab that is imported.
            else _("Included")
        )
        lines = [text(name, 16, weight=MEDIUM, max_scale=1.5), text(cells, 14) if cells else None]
        parts = [spoken(column([*lines, note(state)], 2))]
        if reason not in _HOLDS_NOTHING and (self._can_choose_rows or not spot.row):
            caption = _("Include") if reason else _("Leave out")
            take = partial(self._take, spot, reason is not None)
            parts.append(flow([button(caption, take, label=f"{caption}: {name}")]))
        return panel(column(parts))

    def _take(self, spot: Spot, is_taken: bool) -> None:
        self._reading.take(spot, is_taken)
        self.ui.nav.close(self)
