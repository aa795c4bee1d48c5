"""The base class of every screen, and the `Ui` through which a screen reaches its page."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import ParamSpec, TypeVar

import flet as ft

from dos_app.session.session import MakeChange
from dos_app.ui.page.device import Device
from dos_app.ui.page.display import Display
from dos_app.ui.page.messages import Messages
from dos_app.ui.page.navigation import Navigation
from dos_app.ui.page.scorer import Scorer
from dos_app.ui.page.taps import Taps
from dos_rules import Game, HouseRules
from dos_rules.variants import usual_rules
from dos_storage import StoreReader
from dos_storage.model.change import Change

P = ParamSpec("P")
C = TypeVar("C", bound=Change)


@dataclass(frozen=True, eq=False, repr=False)  # it is circular, so these would never end
class Ui:
    """Everything that a screen may use: what is stored, and the parts of the page that it is on."""

    stored: StoreReader
    now: Callable[[], datetime]
    scorer: Scorer
    device: Device
    display: Display
    nav: Navigation
    messages: Messages
    taps: Taps

    @property
    def can_score(self) -> bool:
        return self.device.host.can_score

    @property
    def rules(self) -> HouseRules:
        """The house rules of the game on the table, or else the usual ones for its box."""
        game = self.stored.game
        return game.stated_rules if game else usual_rules(self.stored.table.edition)

    def apply(self, plan: MakeChange[P, C], /, *args: P.args, **options: P.kwargs) -> C:
        return self.scorer.apply(plan, *args, **options)


class Screen:
    """One screen of the app, with its own state.

    It lives for as long as it is on its tab's stack, so its state survives a turn of the phone.
    Before each redraw the page calls `update`, and then `draw`.
    """

    full = False  # hides the navigation bar
    has_undo = False  # so its messages need no Undo button of their own
    starts_afresh = False  # as a tab's first screen: the tab is forgotten once it is left
    keys_are_buttons = False  # so a key that is pressed twice in a flash acts once
    # A screen with live parts has `update` set this to all the other values that `draw` uses.
    # After a tap that leaves it equal, only the live parts are redrawn.
    drawn_from: object = None

    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self.stored = ui.stored

    @property
    def gone(self) -> bool:
        """Whether what it shows no longer exists, perhaps through another phone."""
        return False

    @property
    def takes_keys(self) -> bool:
        return False

    @property
    def can_be_interrupted(self) -> bool:
        """Whether nothing is entered on it, so that a link may open over it or close it."""
        return self is self.ui.nav.stack[0]

    @property
    def stays_awake(self) -> bool:
        """Whether the phone must not dim it, even with no game on."""
        return False

    @property
    def stays_drawn(self) -> bool:
        """Whether it stays on the page, hidden, so that a return draws only what has changed.

        Only a tab's first screen may do so, as nothing would remove one that has been closed.
        """
        return False

    def why_gone(self) -> str:
        """What to tell someone whose screen another phone has closed."""
        return ""

    def update(self) -> None:
        """Read whatever `draw` will need from storage. Called before each redraw."""

    def draw(self) -> ft.Control:
        """Build the controls from values. It changes no state, and reads no file."""
        raise NotImplementedError

    def finish(self) -> None:
        """Called before the user goes back from it. If it raises, the screen stays."""

    def leave(self) -> None:
        """Called once the user has gone back from it."""

    def on_typing(self) -> None:
        """Called after each key in one of its fields, for which the screen is not updated."""

    def on_key(self, key: str) -> None:
        """Handle a key of a real keyboard: a digit, sign or capital, "Enter" or "Backspace"."""


class GameScreen(Screen):
    """A screen about the game that was on the table when it opened."""

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._game_id = ui.stored.table.game_id

    @property
    def gone(self) -> bool:
        return self.stored.game is None or self.stored.game.id != self._game_id

    @property
    def game(self) -> Game:
        assert self.stored.game, "drawn after it was gone"
        return self.stored.game
