"""Everyone who has played, best first in History's period."""

import flet as ft

from dos_app.i18n import _
from dos_app.screens.history.period_picker import PeriodPicker
from dos_app.screens.history.player import PlayerPage
from dos_app.ui.frame.layout import empty_state, frame, header
from dos_app.ui.frame.undo import undo_buttons
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import (
    BOLD,
    MEDIUM,
    centered,
    column,
    heading,
    icon,
    note,
    panel,
    row,
    text,
)
from dos_app.ui.widgets.buttons import big_button, card_button
from dos_app.ui.widgets.look import colors
from dos_app.ui.widgets.people import avatar
from dos_app.words.games import percent, wins_of_games
from dos_rules.scoring import PlayerId
from dos_rules.statistics.player import PlayerStatistics
from dos_rules.statistics.ranking import Measure, ranking


class PlayersScreen(Screen):
    """The screen that ranks the players. Tapping one opens their record."""

    has_undo = True

    def __init__(self, ui: Ui, picker: PeriodPicker) -> None:
        super().__init__(ui)
        self._picker = picker

    def update(self) -> None:
        self._picker.update()

    def draw(self) -> ft.Control:
        ui, roster, picker = self.ui, self.stored.roster, self._picker
        top = header(_("Players"), back=ui.nav.back, actions=undo_buttons(ui))
        if not roster.people:
            about = _("Wins, streaks and head-to-head records will appear here.")
            empty = empty_state(ft.Icons.GROUP_OUTLINED, _("No players yet"), about)
            foot = [big_button(_("New game"), ui.nav.go_to_scoreboard)] if ui.can_score else []
            return frame(ui, top, [empty], foot)
        top = column([top, picker.tabs()], 0)
        if (records := picker.tally.statistics) is None:
            return frame(ui, top, [picker.stepper(), panel(picker.tally.progress())])
        places = ranking(records.players, roster.labels, Measure.WINS)
        body = [picker.stepper(), *(self._row(*placed) for placed in places)]
        placed = {placed.player for placed in places}
        for title, removed in ((_("No finished games"), False), (_("Removed from the list"), True)):
            rest = [p.id for p in roster.people if p.id not in placed and p.removed == removed]
            body += [heading(title)] if rest else []
            body += [self._row(None, player, records.of(player)) for player in rest]
        return frame(ui, top, body)

    def _row(self, place: int | None, player: PlayerId, record: PlayerStatistics) -> ft.Control:
        roster = self.stored.roster
        name, wins = roster.label(player), wins_of_games(record)
        lines = [text(name, 18, weight=MEDIUM, max_scale=1.5), note(wins, max_scale=1.2)]
        parts = [
            centered(place, 18, colors().muted, BOLD, max_scale=1, width=22) if place else None,
            avatar(roster.token(player)),
            column(lines if place else lines[:1], 0, expand=True),
            text(percent(record.win_rate), 18, weight=BOLD, max_scale=1.15) if place else None,
            icon(ft.Icons.CHEVRON_RIGHT),
        ]
        return card_button(
            row(parts),
            lambda: self.ui.nav.open(PlayerPage(self.ui, player, self._picker)),
            f"{name}: {wins}" + (". " + _("Place {place}").format(place=place) if place else ""),
            padding=ft.Padding(10, 10, 4, 10),
        )
