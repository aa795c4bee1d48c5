"""A screen: its own state, and how to draw it."""

from typing import TYPE_CHECKING

import flet as ft

from dos_rules import Game

if TYPE_CHECKING:
    from dos_app.shell.visit import Visit


class Screen:
    """Lives for as long as it is on its tab's stack, so it survives a turn of the phone."""

    full = False  # hides the navigation bar
    takes_keys = False

    def __init__(self, visit: "Visit") -> None:
        self.visit = visit
        self.session = visit.session

    @property
    def gone(self) -> bool:
        """Whether what it shows no longer exists, perhaps through another tab."""
        return False

    def draw(self) -> ft.Control:
        raise NotImplementedError

    def leave(self) -> None:
        """Called when the user goes back from it."""

    def on_key(self, key: str) -> None:
        """A key of a real keyboard: a digit, sign or capital, "Enter" or "Backspace"."""


class GameScreen(Screen):
    """A screen about whichever game is on the table."""

    @property
    def gone(self) -> bool:
        return self.session.game is None

    @property
    def game(self) -> Game:
        assert self.session.game, "drawn after it was gone"
        return self.session.game
