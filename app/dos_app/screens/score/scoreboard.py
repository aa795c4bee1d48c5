"""The scoreboard: the totals, the race to the target, who deals, and the list of rounds."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import flet as ft

from dos_app.i18n import _
from dos_app.screens.score.round_log import log_lines, round_log
from dos_app.screens.shared.entry.race import race_rows
from dos_app.screens.shared.entry.reminders import reminders
from dos_app.screens.shared.result.news import GameNews
from dos_app.ui.frame.layout import frame, grid, header
from dos_app.ui.frame.undo import undo_buttons
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import BOLD, Action, column, note, row, spoken, text, unbroken
from dos_app.ui.widgets.buttons import icon_button
from dos_app.ui.widgets.long_list import LongList
from dos_app.ui.widgets.look import colors, look
from dos_app.ui.widgets.people import trophy
from dos_app.words.games import round_name, round_news
from dos_app.words.house_rules import over_the_scores
from dos_app.words.names import Names, names_of
from dos_app.words.periods import wins_tonight
from dos_rules import Game
from dos_rules.scoring import PlayerId
from dos_storage.model.players import Roster


class Board(NamedTuple):
    """What the scoreboard shows: the game on the table, and what other games add to it."""

    game: Game
    wins_tonight: Counter[PlayerId]
    news: GameNews
    close_record: Action | None  # None once the last round's record has been closed


def scoreboard(
    ui: Ui, board: Board, rounds: LongList, new_game: Callable[[], Screen], is_fresh: bool
) -> ft.Control:
    """Draw the scoreboard. `is_fresh` is true for a moment after a round is saved."""
    game, names = board.game, names_of(board.game.seats, ui.stored.roster)
    title = _("Game over") if game.is_over else round_name(len(game.rounds) + 1)
    menu = icon_button(ft.Icons.MORE_VERT, _("Game menu"), partial(_open_menu, ui, new_game))
    large = icon_button(ft.Icons.FULLSCREEN, _("Table view"), partial(_open_table_view, ui))
    send = icon_button(ft.Icons.QR_CODE, _("Send"), partial(_open_send, ui, game))
    actions = [*(undo_buttons(ui) or [large]), send, menu]
    series, record = _news(board, ui.stored.roster)
    tonight = _tonight(ui, board.wins_tonight)
    log = column([series, tonight, round_log(ui, game, names, rounds, is_fresh)], 0)
    subtitle, rules = over_the_scores(game)
    about = [_rules_line(rules) if rules else None, *reminders(ui, game)]
    # On a phone on its side, two abreast keeps every total in view.
    abreast = look().short and not look().large and not game.is_over
    side: list[ft.Control] = [] if abreast else [log]
    foot = [record] if record else []
    if game.is_over:
        from dos_app.screens.score import game_over  # not needed to resume a game

        top, rest = game_over.result(ui, game, board.wins_tonight, board.news.records)
        body, side = [top], [rest, log]
        foot = game_over.what_next(ui, game, new_game)
    elif abreast:
        body = [*grid(race_rows(ui, game, is_fresh), 2), log]
    else:
        body = race_rows(ui, game, is_fresh)
        about.append(_prompt() if ui.can_score else None)
    return frame(
        ui,
        column([header(title, subtitle, actions=actions), _announcer(game, names)], 0),
        [*about, *body],
        foot,
        side=side,
        side_scrolling=rounds.scrolling(len(log_lines(game))),
    )


def _news(board: Board, roster: Roster) -> tuple[ft.Control | None, ft.Control | None]:
    """The rivals' series and the last round's record. They come late, so they go under the rows."""
    game, records, series = board.game, board.news.records, board.news.series
    if game.is_over or not (records or series):
        return None, None
    from dos_app.screens.score.news import record_banner, series_line  # not needed to resume

    if series:
        return series_line(series, roster), None
    return None, board.close_record and record_banner(game, records, roster, board.close_record)


def _rules_line(rules: str) -> ft.Control:
    return spoken(note(unbroken(rules), max_scale=1.15, margin=ft.Margin.symmetric(horizontal=4)))


def _tonight(ui: Ui, wins: Counter[PlayerId]) -> ft.Control | None:
    if not wins:
        return None
    words = wins_tonight(wins, ui.stored.roster, ui.now())
    line = row([trophy(), note(words, max_scale=1.4, expand=True)], 6)
    return spoken(ft.Container(line, padding=ft.Padding(4, 4, 4, 2)), words)


def _prompt() -> ft.Control:
    words = text(_("Tap who went out"), 14, colors().muted, BOLD, max_scale=1.15)
    return spoken(ft.Container(words, padding=ft.Padding.only(left=4)), header=True)


def _announcer(game: Game, names: Names) -> ft.Control | None:
    """An invisible control that has a screen reader speak each new score."""
    if not game.rounds:
        return None
    return spoken(ft.Container(height=1), round_news(game, names), live_region=True)


def _open_menu(ui: Ui, new_game: Callable[[], Screen]) -> None:
    from dos_app.screens.score.menu import GameMenu

    ui.nav.open(GameMenu(ui, new_game))


def _open_send(ui: Ui, game: Game) -> None:
    from dos_app.screens.shared.send.games import SendGame

    ui.nav.open(SendGame(ui, game))


def _open_table_view(ui: Ui) -> None:
    from dos_app.screens.score.table_view import TableView

    ui.nav.open(TableView(ui))
