"""What the other games say about one game: the records that it holds, and its rivals' series."""

import asyncio
from itertools import islice
from typing import TYPE_CHECKING

from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.page.slices import AT_ONCE, with_progress
from dos_rules import Game
from dos_rules.periods import Period
from dos_storage.work import Work

if TYPE_CHECKING:
    from dos_rules.statistics.counting import Series, Statistics
    from dos_rules.statistics.records import NewRecord

RIVALS_WINS = 5  # that two opponents must have between them to be called old rivals


class GameNews:
    """Counts all games for one game's sake. Unlike a `Tally`, it shows nothing of the counting.

    It keeps its last answer meanwhile, and redraws only for a new one, so nothing flickers.
    """

    def __init__(self, ui: Ui, wait: float = 0) -> None:
        """With a `wait`, in seconds, the screen is drawn before anything is imported or counted."""
        self.records: list[NewRecord] = []
        self.series: Series | None = None  # the keenest at the table, until the first round
        self._ui, self._wait = ui, wait
        self._seen: object = None
        self._play: object = None
        self._task: asyncio.Task[None] | None = None

    def update(self, game: Game) -> None:
        if self._seen == (seen := (game, self._ui.stored.version)):
            return
        if self._task:
            self._task.cancel()
        people = [*map(self._ui.stored.roster.person, game.seats)]
        play = game.id, people, game.sides, game.rounds, game.winners
        if play != self._play:  # the last answer may be false now, as after Undo
            self.records, self.series = [], None
        self._seen, self._play, work = seen, play, self._count(game)
        for _share in islice(work, 0 if self._wait else AT_ONCE):
            pass
        self._task = self._ui.display.spawn(self._go_on(work, self._ui.nav.top))

    async def until_counted(self) -> None:
        while self._task and not self._task.done():
            await asyncio.wait([self._task])

    async def _go_on(self, work: Work[None], screen: Screen) -> None:
        ui, shown = self._ui, (self.records, self.series)
        await asyncio.sleep(self._wait)
        await with_progress(work)
        if (self.records, self.series) != shown and ui.nav.top is screen:
            ui.display.redraw()
        if ui.can_score:
            await with_progress(ui.scorer.session.store_summaries())

    def _count(self, game: Game) -> Work[None]:
        from dos_storage.reading.statistics import statistics_of  # not needed to resume a game

        yield 0
        statistics = yield from statistics_of(self._ui.stored, Period())
        is_starting = not (game.rounds or game.is_over)
        self.series = (yield from self._keenest(game, statistics)) if is_starting else None
        self.records = statistics.records.set_in(game.id)

    def _keenest(self, game: Game, statistics: "Statistics") -> "Work[Series | None]":
        person, found = self._ui.stored.roster.person, []
        for seat in game.seats:
            opponents = {person(other) for other in game.seats if other not in game.side_of[seat]}
            found += [one for one in statistics.series(person(seat)) if one.rival in opponents]
            yield 1
        rivalries = (one for one in found if one.won + one.lost >= RIVALS_WINS)
        return max(rivalries, key=lambda series: series.keenness, default=None)
