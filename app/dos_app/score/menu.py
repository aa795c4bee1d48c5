"""Everything else that can be done with the game on the table."""

from collections.abc import Callable
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.score.new_game import new_game
from dos_app.score.seats import SeatsScreen
from dos_app.score.table_view import TableView
from dos_app.score.target import TargetScreen
from dos_app.shell.install import can_install
from dos_app.shell.invites import InvitesScreen
from dos_app.shell.settings import SettingsScreen
from dos_app.shell.visit import Visit
from dos_app.ui.layout import frame, header
from dos_app.ui.screen import GameScreen, Screen
from dos_app.ui.widgets import menu_row, unbroken
from dos_app.words.games import first_to, house_rules


class GameMenu(GameScreen):
    def draw(self) -> ft.Control:
        game, host = self.game, self.visit.host
        opening = self._opening
        rows = [
            opening(
                TableView, ft.Icons.FULLSCREEN, _("Table view"), _("Big scores, for the whole room")
            )
        ]
        if host.invites:
            about = _("Show a QR code for other phones")
            rows.append(opening(InvitesScreen, ft.Icons.QR_CODE_2, _("Share the table"), about))
        if host.can_score and not game.is_over:
            about = _("Change the dealer, sit out, or join late")
            rows += [
                opening(SeatsScreen, ft.Icons.GROUP_OUTLINED, _("Players and dealer"), about),
                opening(TargetScreen, ft.Icons.FLAG_OUTLINED, _("Target"), first_to(game.rules)),
            ]
            if not game.is_blank:
                about = _("The leader wins")
                rows.append(
                    menu_row(ft.Icons.BEDTIME_OUTLINED, _("End game now"), self._end, about)
                )
        if host.can_score:
            about = "" if game.is_blank else _("This one stays in History")
            rows.append(opening(new_game, ft.Icons.ADD, _("New game"), about))
        about = _("Text size and language")
        if can_install(self.visit.facts):
            about = _("Text size, language, and installing the app")
        rows.append(opening(SettingsScreen, ft.Icons.SETTINGS_OUTLINED, _("Settings"), about))
        top = header(_("Game menu"), unbroken(house_rules(game.rules)), self.visit.back)
        return frame(self.visit, top, rows)

    def _opening(
        self, screen: Callable[[Visit], Screen], symbol: ft.IconData, title: str, about: str
    ) -> ft.Control:
        return menu_row(symbol, title, partial(self._open, screen), about)

    def _open(self, screen: Callable[[Visit], Screen]) -> None:
        """In the menu's place, so that Back returns to the scoreboard."""
        self.visit.go_to_scoreboard()
        self.visit.open(screen(self.visit))

    def _end(self) -> None:
        self.session.end_early()
        self.visit.go_to_scoreboard()
