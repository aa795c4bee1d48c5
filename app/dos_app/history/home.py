"""Past games, players and backups, under one header."""

import flet as ft

from dos_app.history.backup import BackupPane
from dos_app.history.games import GamesPane
from dos_app.history.players import PlayersPane
from dos_app.i18n import _
from dos_app.shell.visit import Visit
from dos_app.ui.layout import tabs
from dos_app.ui.screen import Screen


class HistoryHome(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._panes = (
            GamesPane(visit, lambda: self._choose(2)),
            PlayersPane(visit),
            BackupPane(visit),
        )
        self._chosen = 0

    def draw(self) -> ft.Control:
        captions = [_("Games"), _("Players"), _("Backup")]
        top = tabs(
            captions if self.visit.host.can_score else captions[:2], self._chosen, self._choose
        )
        return ft.Container(self._panes[self._chosen].draw(top), key=f"pane-{self._chosen}")

    def _choose(self, index: int) -> None:
        self._chosen = index
