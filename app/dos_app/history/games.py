"""Past games, newest first."""

from functools import partial

import flet as ft

from dos_app.history.copies import CompareCopies, conflicts
from dos_app.history.deleted import RecentlyDeleted
from dos_app.history.game import GamePage
from dos_app.history.listing import PAGE, Listing
from dos_app.history.summary import summary
from dos_app.i18n import _, ngettext
from dos_app.session import backups
from dos_app.ui.buttons import Tone, button, card_button, chip, menu_row, pressable
from dos_app.ui.context import Ui
from dos_app.ui.layout import empty_state, frame
from dos_app.ui.long_list import LongList
from dos_app.ui.look import colors
from dos_app.ui.widgets import Action, centered, flow, icon, part, row, spoken, text
from dos_app.words.games import last_backup
from dos_app.words.names import names_of
from dos_rules import Game
from dos_rules.scoring import PlayerId
from dos_storage.model import Roster


class GamesPane:
    def __init__(self, ui: Ui, open_backup: Action) -> None:
        self._ui = ui
        self._open_backup = open_backup
        self._listing = Listing(ui)
        self._rows = self._new_rows()
        self._filtering = False

    def update(self) -> None:
        stored, listing = self._ui.stored, self._listing
        if listing.version != stored.version:
            player = listing.player if listing.player in stored.roster.players else None
            self._relist(player and stored.roster.person(player), len(listing.games))

    def draw(self, top: ft.Control) -> ft.Control:
        ui, listing = self._ui, self._listing
        count = len(listing.games)
        if not (count or listing.player):
            about = _("Every game you play will appear here, with its chart and its score sheet.")
            empty = empty_state(ft.Icons.HISTORY, _("No games yet"), about)
            return frame(
                ui, top, [empty, flow([self._deleted()], alignment=ft.MainAxisAlignment.CENTER)]
            )
        last: ft.Control | None = None
        if listing.searching:
            last = spoken(centered(_("Searching…"), 14, colors().muted))
        elif not listing.complete:
            last = button(_("Show older games"), listing.load_more, Tone.PLAIN)
        elif not count:
            last = spoken(centered(_("No games with this player."), 14, colors().muted))
        rows = ft.Container(self._rows.draw(count, self._row_at, 8), key="rows")
        body = [self._conflicts(), ft.Container(self._tools(), key="tools"), rows, last]
        return frame(ui, top, body, **self._rows.scrolling(count, self._load_more))

    def _conflicts(self) -> ft.Control | None:
        ui = self._ui
        if not (ui.can_score and (count := len(conflicts(ui.stored)))):
            return None
        about = ngettext("{count} game has two copies", "{count} games have two copies", count)
        return menu_row(
            ft.Icons.DIFFERENCE_OUTLINED,
            _("Compare the copies"),
            lambda: ui.nav.open(CompareCopies(ui)),
            about.format(count=count),
            key="conflicts",
            border=ft.Border.all(1.5, colors().accent),
        )

    def _deleted(self) -> ft.Control | None:
        ui = self._ui
        if not (ui.can_score and ui.stored.deleted()):
            return None
        return button(
            _("Recently deleted"),
            lambda: ui.nav.open(RecentlyDeleted(ui)),
            Tone.PLAIN,
            symbol=ft.Icons.DELETE_OUTLINE,
        )

    def _tools(self) -> ft.Control:
        ui, player = self._ui, self._listing.player
        roster = ui.stored.roster
        if self._filtering:
            names: dict[PlayerId | None, str] = {None: _("All players")}
            names |= names_of((person.id for person in roster.people), roster).items()
            return flow([chip(n, partial(self._filter, p), p == player) for p, n in names.items()])
        caption = roster.label(player) if player else _("All players")
        label = _("Filter: {player}").format(player=caption)
        tools = [button(caption, self._show_filter, symbol=ft.Icons.FILTER_LIST, label=label)]
        if ui.can_score:
            newest = (listed.game for listed in self._listing.games[:PAGE] if listed.game)
            after_games = 3 if ui.device.host.in_browser_storage else 10
            due = backups.is_due(ui.stored, newest, after_games, ui.now())
            words = last_backup(backups.last_backup(ui.stored, ui.now()), ui.now())
            if due:
                words = _("{last_backup}. Make one?").format(last_backup=words)
            fill = colors().gold if due else None
            said = text(words, 13, colors().on_gold if due else colors().muted)
            tools.append(
                pressable(
                    said,
                    self._open_backup,
                    padding=ft.Padding(10, 14, 10, 14),
                    bgcolor=fill,
                    border_radius=22,
                )
            )
        return flow([*tools, self._deleted()], 4)

    def _row_at(self, place: int) -> ft.Control:
        if (game := self._listing.games[place].game) is None:  # damaged, with a notice
            return ft.Container()
        return part(self._row, game, self._ui.stored.roster, key=f"game-{game.id}")

    def _row(self, game: Game, roster: Roster) -> ft.Control:
        lines, said = summary(game, roster, self._ui.now())
        content = row([ft.Container(lines, expand=True), icon(ft.Icons.CHEVRON_RIGHT)], 0)
        return card_button(
            content,
            lambda: self._ui.nav.open(GamePage(self._ui, game.id)),
            said,
            padding=ft.Padding(14, 10, 6, 10),
        )

    def _new_rows(self) -> LongList:
        return LongList(self._ui.display.redraw, row_height=92, above=200)

    def _load_more(self) -> None:
        if not self._listing.complete:
            self._listing.load_more()
            self._ui.display.redraw()

    def _show_filter(self) -> None:
        self._filtering = True

    def _filter(self, player: PlayerId | None) -> None:
        self._filtering, self._rows = False, self._new_rows()
        self._relist(player, PAGE)

    def _relist(self, player: PlayerId | None, wanted: int) -> None:
        self._listing.stop()
        self._listing = Listing(self._ui, player, max(PAGE, wanted))
