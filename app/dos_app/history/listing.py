"""The list of games, read a page at a time."""

import asyncio
from itertools import islice

from dos_app.ui.context import Ui
from dos_app.ui.slices import in_slices
from dos_rules.scoring import PlayerId
from dos_storage.shelves import Listed

PAGE = 15


class Listing:
    def __init__(self, ui: Ui, player: PlayerId | None = None, wanted: int = PAGE) -> None:
        self.player = player
        self.games: list[Listed] = []
        self.complete = False
        self.version = ui.stored.version
        self._ui = ui
        self._source = ui.stored.listing()
        self._task: asyncio.Task[None] | None = None
        self._extend(wanted)

    @property
    def searching(self) -> bool:
        return self._task is not None and not self._task.done()

    def load_more(self) -> None:
        if not (self.complete or self.searching):
            self._extend(len(self.games) + PAGE)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    def _extend(self, wanted: int) -> None:
        if self.player is None:
            self.games += islice(self._source, wanted - len(self.games))
            self.complete = len(self.games) < wanted
        else:  # a rare player's games may lie thousands apart
            self._task = self._ui.display.spawn(self._search(wanted))

    async def _search(self, wanted: int) -> None:
        roster = self._ui.stored.roster
        async for listed in in_slices(self._source):
            if any(roster.person(seat) == self.player for seat in listed.seats):
                self.games.append(listed)
                if len(self.games) >= wanted:
                    break
        else:
            self.complete = True
        self._task = None
        self._ui.display.redraw()
