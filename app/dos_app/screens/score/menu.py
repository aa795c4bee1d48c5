"""The menu of what else can be done with the game on the table."""

from collections.abc import Callable
from functools import partial
from textwrap import shorten

import flet as ft

from dos_app.i18n import _
from dos_app.screens.score.board import Board
from dos_app.screens.score.in_progress import GamesLeft
from dos_app.screens.score.seats import SeatsScreen
from dos_app.screens.score.table_view import TableView
from dos_app.screens.shared.adjustment import AdjustmentScreen
from dos_app.screens.shared.entry.target import TargetScreen
from dos_app.screens.shared.settings.install import can_install
from dos_app.screens.shared.settings.invites import InvitesScreen
from dos_app.screens.shared.settings.screen import SettingsScreen
from dos_app.screens.shared.setup.correction import CorrectGame
from dos_app.screens.shared.setup.note import NoteScreen
from dos_app.session import games
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import GameScreen, Screen, Ui
from dos_app.ui.widgets.basics import unbroken
from dos_app.ui.widgets.buttons import menu_row
from dos_app.words.house_rules import goal, house_rules


class GameMenu(GameScreen):
    """The screen behind the scoreboard's three dots."""

    can_be_interrupted = True

    def __init__(self, ui: Ui, board: Board, new_game: Callable[[], Screen]) -> None:
        super().__init__(ui)
        self._board, self._new_game = board, new_game
        self._left = GamesLeft(ui)

    def update(self) -> None:
        self._left.update()

    def draw(self) -> ft.Control:
        game, host = self.game, self.ui.device.host
        opening = self._opening
        rows = [
            opening(
                partial(TableView, board=self._board),
                ft.Icons.FULLSCREEN,
                _("Table view"),
                _("Big scores, for the whole room"),
            )
        ]
        if host.invites:
            about = _("Show a QR code for other phones")
            rows.append(opening(InvitesScreen, ft.Icons.QR_CODE_2, _("Share the table"), about))
        if host.can_score and not game.is_over:
            about = _("Change the dealer, sit out, or join late")
            rows += [
                opening(SeatsScreen, ft.Icons.GROUP_OUTLINED, _("Players and dealer"), about),
                opening(
                    partial(AdjustmentScreen, game=game),
                    ft.Icons.EXPOSURE,
                    _("Penalty or bonus"),
                    _("Change a total between rounds"),
                ),
                opening(
                    partial(TargetScreen, game=game),
                    ft.Icons.FLAG_OUTLINED,
                    _("Rounds") if game.agreed_rules.rounds else _("Target"),
                    goal(game.stated_rules),
                ),
            ]
            if not game.is_blank:
                about = _("The leader wins")
                rows.append(
                    menu_row(ft.Icons.BEDTIME_OUTLINED, _("End game now"), self._end, about)
                )
        if host.can_score:
            about = _("Seats, names, scores, rules or date")
            correct = partial(CorrectGame, game=game)
            rows.append(opening(correct, ft.Icons.EDIT_OUTLINED, _("Correct the game"), about))
            about = shorten(game.note, 60, placeholder="…")
            rows.append(opening(partial(NoteScreen, game=game), ft.Icons.NOTES, _("Note"), about))
            about = "" if game.is_blank else _("This one stays in History")
            rows.append(opening(lambda _ui: self._new_game(), ft.Icons.ADD, _("New game"), about))
            rows += filter(None, [self._left.row()])
        about = _("Text size and language")
        if can_install(self.ui.device.facts):
            about = _("Text size, language, and installing the app")
        rows.append(opening(SettingsScreen, ft.Icons.SETTINGS_OUTLINED, _("Settings"), about))
        top = header(_("Game menu"), unbroken(house_rules(game.stated_rules)), self.ui.nav.back)
        half = -(-len(rows) // 2)
        return frame(self.ui, top, rows[:half], side=rows[half:])

    def _opening(
        self, screen: Callable[[Ui], Screen], symbol: ft.IconData, title: str, about: str
    ) -> ft.Control:
        return menu_row(symbol, title, partial(self._open, screen), about)

    def _open(self, screen: Callable[[Ui], Screen]) -> None:
        """Open a screen in the menu's place, so that Back returns to the scoreboard."""
        self.ui.nav.go_to_scoreboard()
        self.ui.nav.open(screen(self.ui))

    def _end(self) -> None:
        self.ui.apply(games.end_early, self.game.id)
        self.ui.nav.go_to_scoreboard()
