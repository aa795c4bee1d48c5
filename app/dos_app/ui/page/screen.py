"""A screen: its own state, and how to draw it."""

from typing import TYPE_CHECKING

import flet as ft

from dos_rules import Game

if TYPE_CHECKING:
    from dos_app.ui.page.context import Ui


class Screen:
    """Lives for as long as it is on its tab's stack, so it survives a turn of the phone."""

    full = False  # hides the navigation bar
    has_undo = False  # so its messages need no Undo button of their own

    def __init__(self, ui: "Ui") -> None:
        self.ui = ui
        self.stored = ui.stored

    @property
    def gone(self) -> bool:
        """Whether what it shows no longer exists, perhaps through another phone."""
        return False

    @property
    def takes_keys(self) -> bool:
        return False

    def why_gone(self) -> str:
        """What to tell someone whose screen another phone has closed."""
        return ""

    def update(self) -> None:
        """Called before each redraw, to follow what is stored."""

    def draw(self) -> ft.Control:
        """Changes no state."""
        raise NotImplementedError

    def finish(self) -> None:
        """Called before the user goes back from it. If it raises, the screen stays."""

    def leave(self) -> None:
        """Called once the user has gone back from it."""

    def on_key(self, key: str) -> None:
        """A key of a real keyboard: a digit, sign or capital, "Enter" or "Backspace"."""


class GameScreen(Screen):
    """A screen about the game that was on the table when it opened."""

    def __init__(self, ui: "Ui") -> None:
        super().__init__(ui)
        self._game_id = ui.stored.table.game_id

    @property
    def gone(self) -> bool:
        return self.stored.game is None or self.stored.game.id != self._game_id

    @property
    def game(self) -> Game:
        assert self.stored.game, "drawn after it was gone"
        return self.stored.game
