"""History: a period's podium and games, and the ways to players, search and backups."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.history.games import GameList
from dos_app.screens.history.listing import Listing
from dos_app.screens.history.podium import has_podium, podium
from dos_app.screens.history.season import Season
from dos_app.screens.history.tools import open_deleted, reminders, tools
from dos_app.ui.frame.layout import empty_state, frame, header
from dos_app.ui.frame.undo import undo_buttons
from dos_app.ui.page.context import Ui
from dos_app.ui.page.screen import Screen
from dos_app.ui.widgets.basics import centered, column, panel, row, spoken
from dos_app.ui.widgets.buttons import Tone, big_button, button, icon_button
from dos_app.ui.widgets.look import colors, look
from dos_rules.seasons import Span, ranking


class HistoryHome(Screen):
    has_undo = True

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._season = Season(ui)
        self._games: GameList | None = None
        self._is_empty = False
        self._past_game: Screen | None = None  # kept until it is saved, so Back loses nothing

    def update(self) -> None:
        season = self._season
        season.update()
        if self._games is None or self._games.listing.period != season.period:
            self._games = GameList(self.ui, Listing(self.ui, season.period), above=420)
        self._games.update()
        has_games = bool(self._games.listing.games) or season.has_earlier
        self._is_empty = not has_games and next(self.stored.listing(), None) is None

    def draw(self) -> ft.Control:
        ui, season, games = self.ui, self._season, self._games
        assert games
        actions = undo_buttons(ui)
        if ui.can_score:
            actions.append(icon_button(ft.Icons.ADD, _("Add a past game"), self._add_past_game))
        top = header(_("History"), actions=actions)
        if self._is_empty:
            about = _("Every game you play will appear here. Backup brings in old score sheets.")
            empty = empty_state(ft.Icons.HISTORY, _("No games yet"), about)
            body = [empty, tools(ui, season, is_empty=True), open_deleted(ui)]
            caption = _("Back to the scores") if self.stored.game else _("New game")
            foot = [big_button(caption, ui.nav.go_to_scoreboard)] if ui.can_score else []
            return frame(ui, top, body, foot)
        if look().short:
            bottom = ft.CrossAxisAlignment.END
            choice = ft.Container(season.tabs(), expand=True)
            top = row([choice, *actions], 2, vertical_alignment=bottom)
        else:
            top = column([top, season.tabs()], 0)
        body = [self._standings(), tools(ui, season), *reminders(ui), open_deleted(ui)]
        side = games.draw()
        if games.listing.complete and season.has_earlier:
            side.append(button(_("Show older games"), partial(season.choose, Span.ALL), Tone.PLAIN))
        scrolling = games.scrolling() | {"again": season.period}
        return frame(ui, top, body, side=side, side_scrolling=scrolling)

    def _standings(self) -> ft.Control:
        season, roster = self._season, self.stored.roster
        if (records := season.tally.records) is None:
            shown: ft.Control = ft.Container(season.tally.progress(), height=150)
        elif has_podium(places := ranking(records.of, roster.labels)):
            shown = podium(places, roster)
        else:
            words = _("No finished games yet") if records.games else _("No games in this period")
            words = _("No wins yet") if places else words
            empty = spoken(centered(words, 14, colors().muted, max_scale=1.5))
            shown = ft.Container(empty, padding=ft.Padding.only(bottom=14))
        both = column([season.stepper(), ft.Container(shown, padding=ft.Padding(10, 0, 10, 0))], 2)
        return panel(both, padding=ft.Padding(4, 2, 4, 0), key="standings")

    def _add_past_game(self) -> None:
        from dos_app.screens.history.past_game import PastGame

        self._past_game = self._past_game or PastGame(self.ui, self._forget_past_game)
        self.ui.nav.open(self._past_game)

    def _forget_past_game(self) -> None:
        self._past_game = None
