"""Counts every player's record in the background, showing how far it has got."""

import asyncio

import flet as ft

from dos_app.i18n import _
from dos_app.ui.context import Ui
from dos_app.ui.look import colors
from dos_app.ui.slices import in_slices
from dos_app.ui.widgets import column, panel, progress, spoken, text
from dos_app.words.games import games_count
from dos_rules.records import Records

REDRAW_EVERY = 500  # games


class Tally:
    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._version: object = None
        self._records = Records()
        self._task: asyncio.Task[None] | None = None

    @property
    def records(self) -> Records | None:
        """None while the count is under way; the page is redrawn when it ends."""
        return None if self._task else self._records

    def update(self) -> None:
        stored = self._ui.stored
        if self._version != stored.version:
            if self._task:
                self._task.cancel()
            self._version, self._records = stored.version, Records(stored.roster.person)
            self._task = self._ui.display.spawn(self._count(self._records))

    def progress(self) -> ft.Control:
        counted = self._records.games
        words = text(_("Counting: {games} so far").format(games=games_count(counted)))
        share = counted / max(1, self._ui.stored.max_games())
        return spoken(panel(column([words, progress(share, colors().accent)])))

    async def _count(self, records: Records) -> None:
        async for game in in_slices(self._ui.stored.games()):
            records.add(game)
            if records.games % REDRAW_EVERY == 0:
                self._ui.display.redraw()
        self._task = None
        self._ui.display.redraw()
