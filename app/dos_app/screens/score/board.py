"""The game on the table as the scoreboard and Table view follow it, from round to round."""

import asyncio
from collections import Counter
from typing import TYPE_CHECKING

from dos_app.screens.shared.entry.opening import went_out
from dos_app.screens.shared.result.news import GameNews
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.look import CARD_COLORS, color_of
from dos_rules import Game, Round
from dos_rules.periods import evening_of
from dos_rules.scoring import PlayerId, Side
from dos_storage.reading.periods import wins_on

if TYPE_CHECKING:
    from dos_rules.statistics.records import NewRecord

FRESH_SECONDS = 0.4


class Board:
    """What both screens add to the scores. They share it, so a win is celebrated only once."""

    def __init__(self, ui: Ui) -> None:
        self.news = GameNews(ui, wait=FRESH_SECONDS)
        self.wins_tonight: Counter[PlayerId] = Counter()
        self.is_fresh = False  # a round has just been added
        self._ui = ui
        self._game: Game | None = None
        self._closed: tuple[Round, ...] = ()  # the rounds when a record's banner was closed

    @property
    def records_to_announce(self) -> "list[NewRecord]":
        """The records of a game in progress, unless their banner was closed after this round."""
        game = self._game
        return (
            self.news.records if game and not game.is_over and game.rounds != self._closed else []
        )

    def close_record(self) -> None:
        self._closed = self._game.rounds if self._game else ()

    def update(self) -> None:
        ui, before = self._ui, self._game
        game = self._game = ui.stored.game
        self.is_fresh = self.is_fresh and bool(game and game.rounds)
        if game is None:
            return
        if not ui.device.facts.starting:  # the first tap must not wait for the count
            self.news.update(game)
        self.wins_tonight = wins_on(ui.stored, evening_of(ui.now()))
        if before and before.id == game.id and not before.is_over:
            if len(game.rounds) > len(before.rounds):
                self.is_fresh = True
                ui.display.spawn(self._settle())
            if game.winners:
                self._celebrate(game.winners)

    def on_key(self, key: str) -> None:
        """Take the keys 1 to 9, and 0 for the tenth, to mean that this seat went out."""
        game = self._ui.stored.game
        seats = dict(zip("1234567890", game.seats if game else (), strict=False))
        if game and self._ui.can_score and not game.is_over and seats.get(key) in game.playing:
            went_out(self._ui, game.id, seats[key])

    async def _settle(self) -> None:
        await asyncio.sleep(FRESH_SECONDS)
        self.is_fresh = False
        self._ui.display.redraw()

    def _celebrate(self, winners: Side) -> None:
        if browser := self._ui.device.browser:
            own = [color_of(self._ui.stored.roster.token(winner)) for winner in winners]
            browser.send(celebrate=[*own, *own, *(face for face, _ink in CARD_COLORS.values())])
