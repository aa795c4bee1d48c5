"""The way from Score to the games that were left for later."""

from functools import partial
from itertools import islice

import flet as ft

from dos_app.i18n import _, ngettext
from dos_app.session import games
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.buttons import menu_row
from dos_rules import Game

RECENT = 12  # games; one that was left longer ago waits in History


class GamesLeft:
    """Finds the recent games in progress, apart from the one on the table."""

    def __init__(self, ui: Ui) -> None:
        self.games: list[Game] = []
        self._ui = ui
        self._read_at: object = None

    def update(self) -> None:
        stored = self._ui.stored
        if self._read_at != stored.version:
            recent = islice(stored.listing(), RECENT)
            others = (listed.game for listed in recent if listed.id != stored.table.game_id)
            self.games = [game for game in others if game and not game.is_over]
            self._read_at = stored.version

    def row(self) -> ft.Control | None:
        ui = self._ui
        if not (self.games and ui.can_score):
            return None
        return menu_row(
            ft.Icons.HOURGLASS_TOP,
            _("Resume a game"),
            lambda: ui.nav.open(ResumeGame(ui, self)),
            ngettext(
                "{count} game in progress", "{count} games in progress", len(self.games)
            ).format(count=len(self.games)),
            key="resume",
        )


class ResumeGame(Screen):
    """The screen on which a tap puts a game in progress back on the table."""

    can_be_interrupted = True

    def __init__(self, ui: Ui, left: GamesLeft) -> None:
        super().__init__(ui)
        self._left = left

    @property
    def gone(self) -> bool:
        self._left.update()
        return not self._left.games

    def draw(self) -> ft.Control:
        from dos_app.screens.shared.result.summary import game_row  # a start does not need it

        ui, roster = self.ui, self.stored.roster
        rows = [
            game_row(game, roster, ui.now(), partial(self._resume, game), dated=True)
            for game in self._left.games
        ]
        return frame(ui, header(_("Resume a game"), back=ui.nav.back), rows)

    def _resume(self, game: Game) -> None:
        self.ui.apply(games.resume, game.id)
        self.ui.nav.go_to_scoreboard()
