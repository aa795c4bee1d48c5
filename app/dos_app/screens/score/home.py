"""The first screen: the game on the table, or else a new one."""

from typing import TYPE_CHECKING

import flet as ft

from dos_app.i18n import _
from dos_app.screens.score.board import Board
from dos_app.screens.score.round_log import log_list
from dos_app.screens.score.scoreboard import scoreboard
from dos_app.ui.frame.layout import empty_state, frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets import light
from dos_app.ui.widgets.buttons import icon_button

if TYPE_CHECKING:
    from dos_app.screens.score.new_game import NewGame


def open_new_game(ui: Ui) -> None:
    """Go to the New game form from any tab."""
    ui.nav.go_to_scoreboard()
    if isinstance(home := ui.nav.top, ScoreHome) and ui.stored.game:  # or it shows the form itself
        ui.nav.open(home.new_game())


class ScoreHome(Screen):
    """The Score tab's first screen. It shows the scoreboard, or the New game form."""

    has_undo = True
    keys_are_buttons = True

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._form: NewGame | None = None  # kept until the game starts, so Back loses nothing
        self._board = Board(ui)
        self._shown: object = None
        self._log = log_list(ui)

    @property
    def takes_keys(self) -> bool:
        """False on the New game form, where a redraw on each key could drop a letter."""
        return self.stored.game is not None

    @property
    def can_be_interrupted(self) -> bool:
        return self.stored.game is not None or self._form is None or self._form.can_be_interrupted

    @property
    def stays_drawn(self) -> bool:
        return self.stored.game is not None

    def update(self) -> None:
        game = self.stored.game
        self._board.update()
        if self._shown != (shown := game and (game.id, game.is_over)):  # scroll to the top
            self._shown, self._log = shown, log_list(self.ui)
        if game is None and self.ui.can_score:
            self.new_game().update()

    def draw(self) -> ft.Control:
        if game := self.stored.game:
            drawn = scoreboard(self.ui, game, self._board, self._log, self.new_game)
            # Keyed, so that the finish does not inherit the scoreboard's buttons.
            return light.Container(drawn, key=f"{game.id}-{game.is_over}")
        if self._form:
            return light.Container(self._form.draw(), key="new")
        about = _("The scores will appear here as soon as a game starts.")
        waiting = empty_state(ft.Icons.SCOREBOARD_OUTLINED, _("No game yet"), about)
        settings = icon_button(ft.Icons.SETTINGS_OUTLINED, _("Settings"), self._open_settings)
        return frame(self.ui, header("DOS Companion", actions=[settings]), [waiting])

    def on_typing(self) -> None:
        if self._form:
            self._form.on_typing()

    def on_key(self, key: str) -> None:
        self._board.on_key(key)

    def new_game(self) -> Screen:
        from dos_app.screens.score.new_game import NewGame  # not needed to resume a game

        if self._form is None or self._form.is_outdated:
            self._form = NewGame(self.ui, self._forget_form)
        return self._form

    def _forget_form(self) -> None:
        self._form = None

    def _open_settings(self) -> None:
        from dos_app.screens.shared.settings.screen import SettingsScreen

        self.ui.nav.open(SettingsScreen(self.ui))
