"""The History tab's first screen: a period's podium and games, with buttons to the rest."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.history.games import GameList
from dos_app.screens.history.listing import Listing
from dos_app.screens.history.period_picker import PeriodPicker
from dos_app.screens.history.podium import has_podium, podium
from dos_app.screens.history.tools import Reminders, tools
from dos_app.ui.frame.layout import empty_state, frame, header
from dos_app.ui.frame.undo import undo_buttons
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import centered, column, panel, row, spoken
from dos_app.ui.widgets.buttons import Tone, big_button, button, icon_button
from dos_app.ui.widgets.look import colors, look
from dos_rules.periods import Span
from dos_rules.statistics.ranking import Measure, ranking


class HistoryHome(Screen):
    """The screen that shows the chosen period's podium and its list of games."""

    has_undo = True

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._picker = PeriodPicker(ui)
        self._games: GameList | None = None
        self._reminders = Reminders(ui)
        self._is_empty = False
        self._past_game: Screen | None = None  # kept until it is saved, so Back loses nothing

    def update(self) -> None:
        picker = self._picker
        picker.update()
        if self._games is None or self._games.listing.period != picker.period:
            self._games = GameList(self.ui, Listing(self.ui, picker.period), above=420)
        self._games.update()
        self._reminders.update()
        has_games = bool(self._games.listing.games) or picker.has_earlier
        self._is_empty = not has_games and next(self.stored.listing(), None) is None

    def draw(self) -> ft.Control:
        ui, picker, games = self.ui, self._picker, self._games
        assert games
        actions = undo_buttons(ui)
        if ui.can_score:
            actions.append(icon_button(ft.Icons.ADD, _("Add a past game"), self._add_past_game))
        top = header(_("History"), actions=actions)
        if self._is_empty:
            about = _("Every game you play will appear here. Backup brings in old score sheets.")
            empty = empty_state(ft.Icons.HISTORY, _("No games yet"), about)
            body = [empty, tools(ui, picker, is_empty=True), self._reminders.recently_deleted()]
            caption = _("Back to the scores") if self.stored.game else _("New game")
            foot = [big_button(caption, ui.nav.go_to_scoreboard)] if ui.can_score else []
            return frame(ui, top, body, foot)
        if look().short:
            bottom = ft.CrossAxisAlignment.END
            choice = ft.Container(picker.tabs(), expand=True)
            top = row([choice, *actions], 2, vertical_alignment=bottom)
        else:
            top = column([top, picker.tabs()], 0)
        body = [self._standings(), tools(ui, picker), *self._reminders.draw()]
        side = games.draw()
        if games.listing.complete and picker.has_earlier:
            side.append(button(_("Show older games"), partial(picker.choose, Span.ALL), Tone.PLAIN))
        scrolling = games.scrolling() | {"again": picker.period}
        return frame(ui, top, body, side=side, side_scrolling=scrolling)

    def _standings(self) -> ft.Control:
        picker, roster = self._picker, self.stored.roster
        if (records := picker.tally.statistics) is None:
            shown: ft.Control = ft.Container(picker.tally.progress(), height=150)
        elif has_podium(places := ranking(records.players, roster.labels, Measure.WINS)):
            shown = podium(places, roster)
        else:
            words = _("No finished games yet") if records.games else _("No games in this period")
            words = _("No wins yet") if places else words
            empty = spoken(centered(words, 14, colors().muted, max_scale=1.5))
            shown = ft.Container(empty, padding=ft.Padding.only(bottom=14))
        both = column([picker.stepper(), ft.Container(shown, padding=ft.Padding(10, 0, 10, 0))], 2)
        return panel(both, padding=ft.Padding(4, 2, 4, 0), key="standings")

    def _add_past_game(self) -> None:
        from dos_app.screens.history.past_game import PastGame

        self._past_game = self._past_game or PastGame(self.ui, self._forget_past_game)
        self.ui.nav.open(self._past_game)

    def _forget_past_game(self) -> None:
        self._past_game = None
