"""Everyone who has played, best first."""

import flet as ft

from dos_app.history.player import PlayerPage
from dos_app.history.tally import Tally
from dos_app.i18n import _
from dos_app.ui.buttons import card_button
from dos_app.ui.context import Ui
from dos_app.ui.layout import empty_state, frame
from dos_app.ui.people import avatar
from dos_app.ui.widgets import BOLD, MEDIUM, column, heading, icon, note, row, text
from dos_app.words.games import percent, wins_of_games
from dos_app.words.names import names_of
from dos_rules.records import Record
from dos_storage.model import Player

RANKED_FROM = 3  # games: one lucky win is not the best record


class PlayersPane:
    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._tally = Tally(ui)

    def update(self) -> None:
        self._tally.update()

    def draw(self, top: ft.Control) -> ft.Control:
        roster = self._ui.stored.roster
        if not roster.people:
            about = _("Wins, streaks and head-to-head records will appear here.")
            return frame(
                self._ui, top, [empty_state(ft.Icons.GROUP_OUTLINED, _("No players yet"), about)]
            )
        records = self._tally.records
        if records is None:
            return frame(self._ui, top, [self._tally.progress()])
        names = names_of((player.id for player in roster.people), roster)

        def standing(player: Player) -> tuple[bool, float, int]:
            record = records.of[player.id]
            return record.finished < RANKED_FROM, -(record.win_rate or 0), -record.wins

        ranked = sorted(roster.people, key=standing)
        rows = {p: self._row(p, names[p.id], records.of[p.id]) for p in ranked}
        removed = [rows[player] for player in ranked if player.removed]
        body = [rows[player] for player in ranked if not player.removed]
        if removed:
            body += [heading(_("Removed from the list")), *removed]
        return frame(self._ui, top, body)

    def _row(self, player: Player, name: str, record: Record) -> ft.Control:
        words = column([text(name, 17, weight=MEDIUM), note(wins_of_games(record))], 0, expand=True)
        rate = text(percent(record.win_rate), 22, weight=BOLD, max_scale=1.25)
        face = ft.Container(
            avatar(self._ui.stored.roster.token(player.id)), margin=ft.Margin.only(right=8)
        )
        return card_button(
            row([face, words, rate, icon(ft.Icons.CHEVRON_RIGHT)], 4),
            lambda: self._ui.nav.open(PlayerPage(self._ui, player.id, self._tally)),
            f"{name}: {wins_of_games(record)}",
            padding=ft.Padding(14, 10, 6, 10),
        )
