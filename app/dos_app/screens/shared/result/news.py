"""What the other games say about one game: the records that it holds, and its rivals' series."""

from typing import TYPE_CHECKING

from dos_app.screens.shared.counting import Counting
from dos_app.ui.page.screen import Ui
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
        self._counting = Counting(ui)

    def update(self, game: Game) -> None:
        if self._seen == (seen := (game, self._ui.stored.version)):
            return
        people = [*map(self._ui.stored.roster.person, game.seats)]
        play = game.id, people, game.sides, game.rounds, game.winners
        if play != self._play:  # the last answer may be false now, as after Undo
            self.records, self.series = [], None
        self._seen, self._play = seen, play
        shown, screen = (self.records, self.series), self._ui.nav.top

        def redraw_if_new() -> None:
            if (self.records, self.series) != shown and self._ui.nav.top is screen:
                self._ui.display.redraw()

        self._counting.start(self._count(game), redraw_if_new, wait=self._wait)

    async def until_counted(self) -> None:
        await self._counting.until_done()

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
