"""The list of games, read a page at a time."""

import asyncio
from collections.abc import Iterator
from itertools import islice

from dos_app.shell.visit import Visit
from dos_app.ui.slices import in_slices
from dos_rules import Game
from dos_rules.scoring import PlayerId

PAGE = 15


class Listing:
    def __init__(self, visit: Visit, player: PlayerId | None = None, wanted: int = PAGE) -> None:
        self.player = player
        self.games: list[Game] = []
        self.complete = False
        self.revision = visit.session.revision
        self._visit = visit
        self._source: Iterator[Game] = visit.session.games()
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
            self._task = self._visit.spawn(self._search(wanted))

    async def _search(self, wanted: int) -> None:
        roster = self._visit.session.roster
        async for game in in_slices(self._source):
            if any(roster.person(seat) == self.player for seat in game.seats):
                self.games.append(game)
                if len(self.games) >= wanted:
                    break
        else:
            self.complete = True
        self._task = None
        self._visit.redraw()
