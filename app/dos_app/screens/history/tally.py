"""Counts every player's record in the background, showing how far it has got."""

import asyncio
from collections.abc import Iterator
from itertools import islice

import flet as ft

from dos_app.i18n import _
from dos_app.ui.page.screen import Ui
from dos_app.ui.page.slices import in_slices
from dos_app.ui.widgets.basics import column, progress, spoken, text
from dos_app.ui.widgets.look import colors
from dos_app.words.games import games_count
from dos_rules import Game
from dos_rules.periods import Period
from dos_rules.records import Records
from dos_storage.reading.periods import listing_of

AT_ONCE = 40  # games counted before the first draw, which is enough for a usual month
REDRAW_EVERY = 500


class Tally:
    """The players' records for one period, counted again whenever the stored games change."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._seen: object = None
        self._records = Records()
        self._task: asyncio.Task[None] | None = None

    @property
    def records(self) -> Records | None:
        """The records, or None while the count is under way. The page is redrawn at its end."""
        return None if self._task else self._records

    def update(self, period: Period) -> None:
        stored = self._ui.stored
        if self._seen == (stored.version, period):
            return
        if self._task:
            self._task.cancel()
        self._seen, self._task = (stored.version, period), None
        self._records = records = Records(stored.roster.person)
        games = (listed.game for listed in listing_of(stored, period) if listed.game)
        for game in islice(games, AT_ONCE):
            records.add(game)
        if records.games == AT_ONCE:
            self._task = self._ui.display.spawn(self._count(records, games))

    def progress(self) -> ft.Control:
        counted = self._records.games
        words = _("Counting: {games} so far").format(games=games_count(counted))
        share = counted / max(1, self._ui.stored.max_games())
        parts = [text(words, max_scale=1.4), progress(share, colors().accent)]
        return spoken(column(parts, alignment=ft.MainAxisAlignment.CENTER))

    async def _count(self, records: Records, games: Iterator[Game]) -> None:
        async for game in in_slices(games):
            records.add(game)
            if records.games % REDRAW_EVERY == 0:
                self._ui.display.redraw()
        self._task = None
        self._ui.display.redraw()
