"""The History tab's first screen: a period's podium and games, with buttons to the rest."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.history.choose_group import group_header
from dos_app.screens.history.games import GameList
from dos_app.screens.history.listing import PAGE, Listing
from dos_app.screens.history.period_picker import PeriodPicker
from dos_app.screens.history.podium import PodiumStep, has_podium, podium, podium_steps
from dos_app.screens.history.reminders import Reminders, open_backup
from dos_app.ui.frame.layout import empty_state, frame, header
from dos_app.ui.frame.undo import undo_buttons
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import BOLD, centered, column, icon, panel, part, row, spoken, text
from dos_app.ui.widgets.buttons import (
    Tone,
    big_button,
    button,
    captioned_button,
    icon_button,
    pressable,
)
from dos_app.ui.widgets.look import colors, look
from dos_app.words.ranking import by_measure, too_early
from dos_rules.periods import Span
from dos_rules.statistics.counting import Statistics
from dos_storage.model.players import Roster


class HistoryHome(Screen):
    """The screen that shows the chosen period's podium and its list of games."""

    has_undo = True

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._picker = PeriodPicker(ui)
        self._games: GameList | None = None
        self._shown: object = None  # the period and the members whose games those are
        self._narrowed_by: Statistics | None = None  # a group's list has the games that these count
        self._reminders = Reminders(ui)
        self._is_empty = False
        self._past_game: Screen | None = None  # kept until it is saved, so Back loses nothing

    @property
    def stays_drawn(self) -> bool:
        return True

    def update(self) -> None:
        picker = self._picker
        picker.update()
        if self._games is None or self._shown != (picker.period, picker.members):
            earlier = []
            if self._games:
                self._games.listing.stop()
                earlier = self._games.listing.games
            self._shown, self._narrowed_by = (picker.period, picker.members), None
            count = 0 if picker.group else PAGE
            listing = Listing(self.ui, picker.period, count=count, earlier=earlier)
            self._games = GameList(self.ui, listing, above=420)
        if picker.group is None:
            self._games.update()
        elif (statistics := picker.tally.statistics) and statistics is not self._narrowed_by:
            self._narrowed_by = statistics
            self._games.listing = self._games.listing.narrowed({g.id for g in statistics.games})
        self._reminders.update()
        has_games = bool(self._games.listing.games) or picker.has_earlier
        self._is_empty = not has_games and next(self.stored.listing(), None) is None

    def draw(self) -> ft.Control:
        ui, picker, games = self.ui, self._picker, self._games
        assert games
        actions, find = undo_buttons(ui), icon_button(ft.Icons.SEARCH, _("Find"), self._find)
        tools = [self._reminders.recently_deleted(as_icon=True), find]
        if ui.can_score:
            backup = partial(open_backup, ui)
            actions.append(
                captioned_button(ft.Icons.IMPORT_EXPORT, _("Backup"), _("Backup"), backup, width=68)
            )
            tools.append(icon_button(ft.Icons.ADD, _("Add a past game"), self._add_past_game))
        if self._is_empty:
            return self._without_games(header(_("History"), actions=actions))
        if not look().short:
            top: ft.Control = column(
                [group_header(ui, picker, _("History"), None, actions), picker.tabs()], 0
            )
        else:
            parts = [light.Container(picker.tabs(), expand=3), *actions]
            if self.stored.roster.groups:
                title = group_header(ui, picker, _("History"), None, [])
                parts.insert(0, light.Container(title, expand=1))
            top = row(parts, 2, vertical_alignment=ft.CrossAxisAlignment.END)
        side: list[ft.Control | None] = []
        if picker.group is None or self._narrowed_by:
            side += games.draw(tools, self._reminders.draw())
        if games.listing.complete and picker.has_earlier:
            side.append(button(_("Show older games"), partial(picker.choose, Span.ALL), Tone.PLAIN))
        scrolling = games.scrolling() | {"again": self._shown}
        return frame(ui, top, [self._standings()], side=side, side_scrolling=scrolling)

    def _without_games(self, top: ft.Control) -> ft.Control:
        ui = self.ui
        about = _("Every game you play will appear here. To import old score sheets, tap Backup.")
        add = button(_("Add a past game"), self._add_past_game, Tone.PLAIN, symbol=ft.Icons.ADD)
        best = button(
            _("Who is best"), self._open_ranking, Tone.PLAIN, symbol=ft.Icons.LEADERBOARD_OUTLINED
        )
        body = [
            empty_state(ft.Icons.HISTORY, _("No games yet"), about),
            add if ui.can_score else None,
            best,
            self._reminders.recently_deleted(),
        ]
        caption = _("Back to the scores") if self.stored.game else _("New game")
        foot = [big_button(caption, ui.nav.go_to_scoreboard)] if ui.can_score else []
        return frame(ui, top, body, foot)

    def _standings(self) -> ft.Control:
        """The period and its podium. Both the podium and the line under it open Who is best."""
        picker, roster, palette = self._picker, self.stored.roster, colors()
        about = by_measure(picker.measure)
        if (statistics := picker.tally.statistics) is None:
            shown: ft.Control = light.Container(picker.tally.progress(), height=140, padding=10)
        elif has_podium(picker.places):
            doubt = too_early(picker.places, statistics.finished, roster)
            steps = podium_steps(picker.places, roster, picker.measure, bool(doubt))
            shown = part(self._podium, steps, roster)
            about += " · " + _("too early to say") if doubt else ""
        else:
            words = _("No finished games yet") if statistics.games else _("No games in this period")
            words = _("No wins yet") if picker.places else words
            empty = spoken(centered(words, 14, palette.muted, max_scale=1.5))
            shown = light.Container(empty, padding=ft.Padding.only(bottom=14))
        share = None
        if statistics and statistics.games:
            share = icon_button(ft.Icons.IOS_SHARE, _("Share"), self._share, width=52)
        title = row(
            [
                text(_("Who is best"), weight=BOLD, max_scale=1.4),
                icon(ft.Icons.CHEVRON_RIGHT, palette.ink, 20),
            ],
            0,
        )
        best = pressable(
            column([title, text(about, 12, palette.muted, max_scale=1.4)], 0),
            self._open_ranking,
            _("Who is best"),
            hint=about,
            expand=1,
            padding=ft.Padding(14, 8, 0, 8),
        )
        parts = [
            light.Container(picker.stepper(stacked=look().large), padding=ft.Padding(4, 2, 4, 0)),
            shown,
            light.Container(
                row([best, share], 0), border=ft.Border(top=ft.BorderSide(1, palette.line))
            ),
        ]
        clip = ft.ClipBehavior.ANTI_ALIAS
        return panel(column(parts, 0), padding=0, clip_behavior=clip, key="standings")

    def _podium(self, steps: list[PodiumStep], roster: Roster) -> ft.Control:
        drawn, padding = podium(steps, roster), ft.Padding.symmetric(horizontal=14)
        return pressable(drawn, self._open_ranking, drawn.label, padding=padding, ink=False)

    def _open_ranking(self) -> None:
        from dos_app.screens.history.who_is_best import WhoIsBest

        self.ui.nav.open(WhoIsBest(self.ui, self._picker))

    def _share(self) -> None:
        from dos_app.screens.history.share_podium import share_period

        share_period(self.ui, self._picker)

    def _find(self) -> None:
        from dos_app.screens.history.find import FindGames

        self.ui.nav.open(FindGames(self.ui))

    def _add_past_game(self) -> None:
        from dos_app.screens.history.past_game import PastGame

        self._past_game = self._past_game or PastGame(self.ui, self._forget_past_game)
        self.ui.nav.open(self._past_game)

    def _forget_past_game(self) -> None:
        self._past_game = None
