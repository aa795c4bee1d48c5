"""The first screen: the game on the table, or else a new one."""

import flet as ft

from dos_app.i18n import _
from dos_app.score.scoreboard import scoreboard
from dos_app.ui.layout import empty_state, frame, header
from dos_app.ui.screen import Screen
from dos_app.ui.widgets import icon_button


class ScoreHome(Screen):
    def draw(self) -> ft.Control:
        # While names are typed, a redraw on each key could drop a letter.
        self.takes_keys = self.session.game is not None
        if game := self.session.game:
            # Keyed, so that the finish does not inherit the scoreboard's buttons.
            key = f"{game.id}-{game.is_over}"
            return ft.Container(scoreboard(self.visit, game), key=key)
        if not self.visit.host.can_score:
            about = _("The scores will appear here as soon as a game starts.")
            waiting = empty_state(ft.Icons.SCOREBOARD_OUTLINED, _("No game yet"), about)
            settings = icon_button(ft.Icons.SETTINGS_OUTLINED, _("Settings"), self._open_settings)
            return frame(self.visit, header("DOS Companion", actions=[settings]), [waiting])
        from dos_app.score.new_game import new_game  # not needed to resume a game

        return ft.Container(new_game(self.visit).draw(), key="new")

    def _open_settings(self) -> None:
        from dos_app.shell.settings import SettingsScreen

        self.visit.open(SettingsScreen(self.visit))

    def on_key(self, key: str) -> None:
        """1 to 4: the player in that seat went out."""
        game = self.session.game
        seats = {str(number): seat for number, seat in enumerate(game.seats if game else (), 1)}
        if key in seats and self.visit.host.can_score:
            self.session.went_out(seats[key])
