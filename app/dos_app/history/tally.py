"""Counts every player's record in the background, showing how far it has got."""

import asyncio

import flet as ft

from dos_app.i18n import _
from dos_app.shell.visit import Visit
from dos_app.ui.look import colors
from dos_app.ui.slices import in_slices
from dos_app.ui.widgets import column, panel, progress, spoken, text
from dos_app.words.games import games_count
from dos_rules.records import Records

REDRAW_EVERY = 500  # games


class Tally:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._revision: int | None = None
        self._records = Records()
        self._most = 1
        self._task: asyncio.Task[None] | None = None

    def records(self) -> Records | None:
        """None while the count is under way; the page is redrawn when it ends."""
        session = self._visit.session
        if self._revision != session.revision:
            if self._task:
                self._task.cancel()
            self._revision, self._most = session.revision, max(1, session.most_games())
            self._records = Records(session.roster.person)
            self._task = self._visit.spawn(self._count(self._records))
        return None if self._task else self._records

    def progress(self) -> ft.Control:
        counted = self._records.games
        words = text(_("Counting: {games} so far").format(games=games_count(counted)))
        return spoken(panel(column([words, progress(counted / self._most, colors().accent)])))

    async def _count(self, records: Records) -> None:
        async for game in in_slices(self._visit.session.games()):
            records.add(game)
            if records.games % REDRAW_EVERY == 0:
                self._visit.redraw()
        self._task = None
        self._visit.redraw()
