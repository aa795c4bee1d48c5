"""Past games, players and backups, under one header."""

import flet as ft

from dos_app.history.backup import BackupPane
from dos_app.history.games import GamesPane
from dos_app.history.players import PlayersPane
from dos_app.i18n import _
from dos_app.ui.buttons import icon_button
from dos_app.ui.context import Ui
from dos_app.ui.layout import header, tabs
from dos_app.ui.look import look
from dos_app.ui.screen import Screen
from dos_app.ui.undo import undo_buttons
from dos_app.ui.widgets import column, row


class HistoryHome(Screen):
    has_undo = True

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._panes = (GamesPane(ui, lambda: self._choose(2)), PlayersPane(ui), BackupPane(ui))
        self._chosen = 0
        self._past_game: Screen | None = None  # kept until it is saved, so Back loses nothing

    def update(self) -> None:
        self._panes[self._chosen].update()

    def draw(self) -> ft.Control:
        captions = [_("Games"), _("Players"), _("Backup")]
        choice = tabs(captions if self.ui.can_score else captions[:2], self._chosen, self._choose)
        actions = undo_buttons(self.ui)
        if self.ui.can_score:
            actions.append(icon_button(ft.Icons.ADD, _("Add a past game"), self._add_past_game))
        if look().short or not actions:
            bottom = ft.CrossAxisAlignment.END
            top: ft.Control = row(
                [ft.Container(choice, expand=True), *actions], 2, vertical_alignment=bottom
            )
        else:
            top = column([header(_("History"), actions=actions), choice], 0)
        return ft.Container(self._panes[self._chosen].draw(top), key=f"pane-{self._chosen}")

    def _add_past_game(self) -> None:
        from dos_app.history.past_game import PastGame

        self._chosen = 0
        self._past_game = self._past_game or PastGame(self.ui, self._forget_past_game)
        self.ui.nav.open(self._past_game)

    def _forget_past_game(self) -> None:
        self._past_game = None

    def _choose(self, index: int) -> None:
        self._chosen = index
