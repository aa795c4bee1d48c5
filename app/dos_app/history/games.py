"""Past games, newest first."""

from functools import partial

import flet as ft

from dos_app.history.game import GamePage
from dos_app.history.listing import PAGE, Listing
from dos_app.i18n import _
from dos_app.shell.visit import Visit
from dos_app.ui.layout import empty_state, frame
from dos_app.ui.look import colors
from dos_app.ui.widgets import (
    BOLD,
    Action,
    Tone,
    badge,
    button,
    card_button,
    centered,
    chip,
    column,
    flow,
    icon,
    note,
    part,
    pressable,
    row,
    spoken,
    text,
    unbroken,
)
from dos_app.words.dates import date_and_time
from dos_app.words.games import Names, last_backup, names_of, result, rounds_count, scores
from dos_rules import Game
from dos_rules.scoring import PlayerId


class GamesPane:
    def __init__(self, visit: Visit, open_backup: Action) -> None:
        self._visit = visit
        self._open_backup = open_backup
        self._listing = Listing(visit)
        self._filtering = False
        self._offset = 0.0

    def draw(self, top: ft.Control) -> ft.Control:
        session, listing = self._visit.session, self._listing
        if listing.revision != session.revision:
            self._relist(
                listing.player and session.roster.person(listing.player), len(listing.games)
            )
            listing = self._listing
        if not (listing.games or listing.player):
            about = _("Every game you play will appear here, with its chart and its score sheet.")
            return frame(
                self._visit, top, [empty_state(ft.Icons.HISTORY, _("No games yet"), about)]
            )
        rows = [
            part(self._row, game, names_of(game.seats, session.roster), key=f"game-{game.id}")
            for game in listing.games
        ]
        if listing.searching:
            rows.append(spoken(centered(_("Searching…"), 14, colors().muted)))
        elif not listing.complete:
            rows.append(button(_("Show older games"), listing.load_more, Tone.PLAIN))
        elif not rows:
            rows.append(spoken(centered(_("No games with this player."), 14, colors().muted)))
        body = [ft.Container(self._tools(), key="tools"), *rows]
        return frame(
            self._visit,
            top,
            body,
            reveal=self._offset,
            on_scroll=self._scrolled,
            scroll_interval=100,
        )

    def _tools(self) -> ft.Control:
        visit, player = self._visit, self._listing.player
        roster = visit.session.roster
        if self._filtering:
            names: dict[PlayerId | None, str] = {None: _("All players")}
            names |= names_of((person.id for person in roster.people), roster).items()
            return flow([chip(n, partial(self._filter, p), p == player) for p, n in names.items()])
        caption = roster.name(player) if player else _("All players")
        label = _("Filter: {player}").format(player=caption)
        tools = [button(caption, self._show_filter, symbol=ft.Icons.FILTER_LIST, label=label)]
        if visit.host.can_score:
            due = visit.session.backup_due(
                self._listing.games, 3 if visit.host.in_browser_storage else 10
            )
            words = last_backup(roster.last_backup, visit.session.now())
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
        return flow(tools, 4)

    def _row(self, game: Game, names: Names) -> ft.Control:
        started = date_and_time(game.started, self._visit.session.now())
        when = f"{started} · {rounds_count(len(game.rounds))}"
        title = result(game, names)
        mark = icon(ft.Icons.EMOJI_EVENTS, colors().on_gold, 20) if game.winner else None
        head = (
            row([mark, text(title, 17, weight=BOLD, expand=True)], 6)
            if game.is_over
            else flow([badge(title)])
        )
        totals = row(
            [text(s, 15, most=1.6) for s in scores(game, names)], 14, wrap=True, run_spacing=0
        )
        content = row(
            [
                column([head, totals, note(unbroken(when))], 2, expand=True),
                icon(ft.Icons.CHEVRON_RIGHT),
            ],
            0,
        )
        label = f"{title}. {', '.join(scores(game, names))}. {when}"
        padding = ft.Padding(14, 10, 6, 10)
        return card_button(
            content,
            lambda: self._visit.open(GamePage(self._visit, game.id)),
            label,
            padding=padding,
        )

    def _scrolled(self, event: ft.OnScrollEvent) -> None:
        self._offset = event.pixels
        if event.extent_after < event.viewport_dimension and not self._listing.complete:
            self._listing.load_more()
            self._visit.redraw()

    def _show_filter(self) -> None:
        self._filtering = True

    def _filter(self, player: PlayerId | None) -> None:
        self._filtering, self._offset = False, 0
        self._relist(player, PAGE)

    def _relist(self, player: PlayerId | None, wanted: int) -> None:
        self._listing.stop()
        self._listing = Listing(self._visit, player, max(PAGE, wanted))
