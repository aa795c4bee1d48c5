"""The list of games, read a page at a time."""

import asyncio
from collections.abc import Callable
from itertools import islice

from dos_app.ui.page.screen import Ui
from dos_app.ui.page.slices import in_slices
from dos_rules.periods import Period
from dos_storage.disk.shelves import Listed
from dos_storage.reading.periods import listing_of

PAGE = 15


class Listing:
    """The games of a period that have been read so far. With `wants`, only those that match."""

    def __init__(
        self,
        ui: Ui,
        period: Period,
        wants: Callable[[Listed], bool] | None = None,
        count: int = PAGE,
    ) -> None:
        self.period = period
        self.games: list[Listed] = []
        self.complete = False
        self.version = ui.stored.version
        self._ui, self._wants = ui, wants
        self._source = listing_of(ui.stored, period)
        self._task: asyncio.Task[None] | None = None
        self._extend(count)

    @property
    def searching(self) -> bool:
        return self._task is not None and not self._task.done()

    def again(self) -> "Listing":
        """Make a new listing of the same length from what is stored now."""
        self.stop()
        return Listing(self._ui, self.period, self._wants, max(PAGE, len(self.games)))

    def load_more(self) -> None:
        if not (self.complete or self.searching):
            self._extend(len(self.games) + PAGE)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    def _extend(self, count: int) -> None:
        if self._wants is None:
            self.games += islice(self._source, count - len(self.games))
            self.complete = len(self.games) < count
        else:  # a rare player's games may lie thousands apart
            self._task = self._ui.display.spawn(self._search(self._wants, count))

    async def _search(self, wants: Callable[[Listed], bool], count: int) -> None:
        async for listed in in_slices(self._source):
            if wants(listed):
                self.games.append(listed)
                if len(self.games) >= count:
                    break
        else:
            self.complete = True
        self._task = None
        self._ui.display.redraw()
