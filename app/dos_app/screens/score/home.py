"""The first screen: the game on the table, or else a new one."""

import asyncio
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.score.round_log import log_list
from dos_app.screens.score.scoreboard import Board, scoreboard
from dos_app.screens.shared.entry.opening import went_out
from dos_app.screens.shared.result.news import GameNews
from dos_app.ui.frame.layout import empty_state, frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.buttons import icon_button
from dos_app.ui.widgets.look import CARD_COLORS, color_of
from dos_rules import Game, Round
from dos_rules.periods import evening_of
from dos_rules.scoring import Side
from dos_storage.reading.periods import wins_on

FRESH_SECONDS = 0.4


def open_new_game(ui: Ui) -> None:
    """Go to the New game form from any tab."""
    ui.nav.go_to_scoreboard()
    if isinstance(home := ui.nav.top, ScoreHome) and ui.stored.game:  # or it shows the form itself
        ui.nav.open(home.new_game())


class ScoreHome(Screen):
    """The Score tab's first screen. It shows the scoreboard, or the New game form."""

    has_undo = True

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._form: Screen | None = None  # kept until the game starts, so Back loses nothing
        self._board: Board | None = None
        self._news = GameNews(ui, wait=FRESH_SECONDS)
        self._closed: tuple[Round, ...] = ()  # the rounds when a record's banner was closed
        self._shown: object = None
        self._log = log_list(ui)
        self._rounds = 0
        self._is_fresh = False  # a round has just been added

    @property
    def takes_keys(self) -> bool:
        """False on the New game form, where a redraw on each key could drop a letter."""
        return self.stored.game is not None

    @property
    def only_shows(self) -> bool:
        return self.stored.game is not None or self._form is None or self._form.only_shows

    def update(self) -> None:
        game = self.stored.game
        self._board = self._read_board(game) if game else None
        rounds = len(game.rounds) if game else 0
        if game and self._shown == (game.id, False) and rounds > self._rounds:
            self._is_fresh = True
            self.ui.display.spawn(self._settle())
        self._rounds = rounds
        self._is_fresh = self._is_fresh and rounds > 0
        if self._shown != (shown := game and (game.id, game.is_over)):  # scroll to the top
            if game and game.winners and self._shown == (game.id, False):
                self._celebrate(game.winners)
            self._shown, self._log = shown, log_list(self.ui)
        if game is None and self.ui.can_score:
            self.new_game().update()

    def draw(self) -> ft.Control:
        if board := self._board:
            drawn = scoreboard(self.ui, board, self._log, self.new_game, self._is_fresh)
            # Keyed, so that the finish does not inherit the scoreboard's buttons.
            return ft.Container(drawn, key=f"{board.game.id}-{board.game.is_over}")
        if self._form:
            return ft.Container(self._form.draw(), key="new")
        about = _("The scores will appear here as soon as a game starts.")
        waiting = empty_state(ft.Icons.SCOREBOARD_OUTLINED, _("No game yet"), about)
        settings = icon_button(ft.Icons.SETTINGS_OUTLINED, _("Settings"), self._open_settings)
        return frame(self.ui, header("DOS Companion", actions=[settings]), [waiting])

    def on_typing(self) -> None:
        if self._form:
            self._form.on_typing()

    def on_key(self, key: str) -> None:
        """Take the keys 1 to 9, and 0 for the tenth, to mean that this seat went out."""
        game = self.stored.game
        seats = dict(zip("1234567890", game.seats if game else (), strict=False))
        if game and self.ui.can_score and not game.is_over and seats.get(key) in game.playing:
            went_out(self.ui, game.id, seats[key])

    def new_game(self) -> Screen:
        from dos_app.screens.score.new_game import NewGame  # not needed to resume a game

        self._form = self._form or NewGame(self.ui, self._forget_form)
        return self._form

    def _read_board(self, game: Game) -> Board:
        if not self.ui.device.facts.starting:  # the first tap must not wait for the count
            self._news.update(game)
        close = None if game.rounds == self._closed else partial(self._close_record, game)
        return Board(game, wins_on(self.stored, evening_of(self.ui.now())), self._news, close)

    def _close_record(self, game: Game) -> None:
        self._closed = game.rounds

    async def _settle(self) -> None:
        await asyncio.sleep(FRESH_SECONDS)
        self._is_fresh = False
        self.ui.display.redraw()

    def _celebrate(self, winners: Side) -> None:
        if browser := self.ui.device.browser:
            own = [color_of(self.stored.roster.token(winner)) for winner in winners]
            browser.send(celebrate=[*own, *own, *(face for face, _ink in CARD_COLORS.values())])

    def _forget_form(self) -> None:
        self._form = None

    def _open_settings(self) -> None:
        from dos_app.screens.shared.settings.screen import SettingsScreen

        self.ui.nav.open(SettingsScreen(self.ui))
