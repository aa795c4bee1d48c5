"""Past games, players and backups, under one header."""

import flet as ft

from dos_app.history.backup import BackupPane
from dos_app.history.games import GamesPane
from dos_app.history.players import PlayersPane
from dos_app.i18n import _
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

    def update(self) -> None:
        self._panes[self._chosen].update()

    def draw(self) -> ft.Control:
        captions = [_("Games"), _("Players"), _("Backup")]
        choice = tabs(captions if self.ui.can_score else captions[:2], self._chosen, self._choose)
        undo = undo_buttons(self.ui)
        if look().short or not undo:
            bottom = ft.CrossAxisAlignment.END
            top: ft.Control = row(
                [ft.Container(choice, expand=True), *undo], 2, vertical_alignment=bottom
            )
        else:
            top = column([header(_("History"), actions=undo), choice], 0)
        return ft.Container(self._panes[self._chosen].draw(top), key=f"pane-{self._chosen}")

    def _choose(self, index: int) -> None:
        self._chosen = index
