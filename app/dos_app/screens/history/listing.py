"""The list of games, read a page at a time."""

import asyncio
from collections.abc import Callable, Iterator, Sequence, Set
from itertools import islice

from dos_app.ui.page.screen import Ui
from dos_app.ui.page.slices import in_slices
from dos_rules.periods import Period
from dos_storage.disk.shelves import Listed
from dos_storage.reading.periods import listing_of

PAGE = 15
SEARCHED_AT_ONCE = 60  # games that a search looks at before the screen is drawn


class Listing:
    """The games of a period that have been read so far. With `wants`, only those that match."""

    def __init__(
        self,
        ui: Ui,
        period: Period,
        wants: Callable[[Listed], bool] | None = None,
        count: int = PAGE,
        matches: int | None = None,
        earlier: Sequence[Listed] = (),
    ) -> None:
        """If the number of `matches` is known, the search ends at the last of them.

        Those of the `earlier` games that have not changed are not checked and worked out again.
        """
        self.period = period
        self.games: list[Listed] = []
        self.complete = False
        self.version = ui.stored.version
        self._ui, self._wants, self._matches = ui, wants, matches
        known = {listed.id: listed for listed in earlier}
        self._source = (
            old if (old := known.get(new.id)) and old.record == new.record else new
            for new in listing_of(ui.stored, period)
        )
        self._task: asyncio.Task[None] | None = None
        self._extend(count)

    @property
    def searching(self) -> bool:
        return self._task is not None and not self._task.done()

    def again(self) -> "Listing":
        """Make a new listing of the same length from what is stored now."""
        return self._renewed(self._wants)

    def narrowed(self, game_ids: Set[str]) -> "Listing":
        """Like `again`, but of these games alone."""
        return self._renewed(lambda listed: listed.id in game_ids, len(game_ids))

    def load_more(self) -> None:
        if not (self.complete or self.searching):
            self._extend(len(self.games) + PAGE)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    def _renewed(
        self, wants: Callable[[Listed], bool] | None, matches: int | None = None
    ) -> "Listing":
        self.stop()
        count = max(PAGE, len(self.games))
        return Listing(self._ui, self.period, wants, count, matches, self.games)

    def _extend(self, count: int) -> None:
        if self._wants is None:
            self.games += islice(self._source, count - len(self.games))
            self.complete = len(self.games) < count
            return
        search = self._search(self._wants, count)
        # A rare player's games may lie thousands apart, so only the nearest are waited for.
        if len([*islice(search, SEARCHED_AT_ONCE)]) == SEARCHED_AT_ONCE:
            self._task = self._ui.display.spawn(self._go_on(search))

    def _search(self, wants: Callable[[Listed], bool], count: int) -> Iterator[None]:
        """Look for games until there are `count`, yielding after each one looked at."""
        while len(self.games) != self._matches and (listed := next(self._source, None)):
            if wants(listed):
                self.games.append(listed)
                if len(self.games) >= count and len(self.games) != self._matches:
                    return
            yield
        self.complete = True

    async def _go_on(self, search: Iterator[None]) -> None:
        async for _step in in_slices(search):
            pass
        self._task = None
        self._ui.display.redraw()
