"""The scoreboard: the totals, the race to the target, who deals, and the list of rounds."""

from collections import Counter
from collections.abc import Callable
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.score.board import Board
from dos_app.screens.score.late_chart import CHART_PADDING, late_chart
from dos_app.screens.score.round_log import log_lines, round_log
from dos_app.screens.shared.entry.race import race_height, race_rows
from dos_app.screens.shared.entry.reminders import reminders
from dos_app.ui.frame.afterwards import afterwards
from dos_app.ui.frame.layout import frame, grid, header
from dos_app.ui.frame.undo import undo_buttons
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import BOLD, column, note, row, spoken, text, unbroken
from dos_app.ui.widgets.buttons import icon_button
from dos_app.ui.widgets.long_list import LongList
from dos_app.ui.widgets.look import BAR_HEIGHT, colors, look
from dos_app.ui.widgets.people import trophy
from dos_app.words.games import round_name, round_news
from dos_app.words.house_rules import over_the_scores
from dos_app.words.names import Names, names_of
from dos_app.words.periods import wins_tonight
from dos_rules import Game
from dos_rules.scoring import PlayerId
from dos_storage.model.players import Roster

HEADER_HEIGHT = 90  # with the line over the rows
LEAST_CHART, BANNER_HEIGHT, ROOM_FOR_ROUNDS = 130, 50, 200


def scoreboard(
    ui: Ui, game: Game, board: Board, rounds: LongList, new_game: Callable[[], Screen]
) -> ft.Control:
    names = names_of(game.seats, ui.stored.roster)
    title = _("Game over") if game.is_over else round_name(len(game.rounds) + 1)
    menu = icon_button(ft.Icons.MORE_VERT, _("Game menu"), partial(_open_menu, ui, board, new_game))
    large = icon_button(ft.Icons.FULLSCREEN, _("Table view"), partial(_open_table_view, ui, board))
    send = icon_button(ft.Icons.QR_CODE, _("Send"), partial(_open_send, ui, game))
    has_room = look().spacious or not ui.can_score
    actions = [*undo_buttons(ui), large if has_room else None, send, menu]
    subtitle, rules = over_the_scores(game)
    about = [_rules_line(rules) if rules else None, *reminders(ui, game)]
    # Just after a save, the rounds that are out of sight must not hold up the new total.
    room = _room_for_log(ui, game) if board.is_fresh and not rounds.offset else None
    draw_log = partial(round_log, ui, game, names, rounds, room)
    log = afterwards(ui, draw_log, at_once=bool(rounds.offset), key="log")
    past = column([_tonight(ui, board.wins_tonight), log], 0, key="rounds")
    scrolling = rounds.scrolling(len(log_lines(game)))
    is_log_under_rows = False
    foot: list[ft.Control] = []
    if game.is_over:
        from dos_app.screens.score import game_over  # not needed to resume a game

        body, rest = game_over.result(ui, game, board)
        under, foot = game_over.what_next(ui, game, new_game)
        body, side = [*body, *under], [*rest, past]
    else:
        spare = _spare_height(ui, game)
        news, record = _news(game, board, ui.stored.roster)
        body = race_rows(ui, game, board.is_fresh)
        side = [news, _chart(ui, game, spare), past]
        is_log_under_rows = _chart_has_a_pane(spare)
        if is_log_under_rows:
            body, side = [*body, past], side[:-1]
        if look().short and not look().large:  # two abreast keeps every total in view
            body, side = [*grid(body, 2), *filter(None, side)], []
        elif ui.can_score:
            is_out_of_view = spare < BANNER_HEIGHT and not look().two_panes
            about.append(_prompt(record if is_out_of_view else ""))
    return frame(
        ui,
        column([header(title, subtitle, actions=actions), _announcer(game, names)], 0),
        [*about, *body],
        foot,
        side=[column(side, key="side")] if side else [],
        side_scrolling=None if is_log_under_rows else scrolling,
        **(scrolling if is_log_under_rows else {}),
    )


def _spare_height(ui: Ui, game: Game) -> float:
    """About how much of the screen is left under the players' rows."""
    taken = HEADER_HEIGHT + (0 if look().wide else BAR_HEIGHT)
    return look().height - taken - race_height(game, ui.can_score)


def _room_for_log(ui: Ui, game: Game) -> float:
    """The most of the log's height that can be in sight before any scrolling."""
    is_under_rows = not (look().two_panes or look().short or game.is_over)
    return _spare_height(ui, game) if is_under_rows else look().height


def _chart_has_a_pane(spare: float) -> bool:
    """Whether the rounds fit under the players' rows, and leave the other pane to the chart."""
    return look().two_panes and not look().short and spare >= ROOM_FOR_ROUNDS


def _chart(ui: Ui, game: Game, spare: float) -> ft.Control | None:
    """The race's chart, where it leaves the latest rounds in view."""
    if _chart_has_a_pane(spare):
        return late_chart(ui, game, min(look().pane_width, look().height - 200))
    if look().two_panes and not look().short:
        return late_chart(ui, game, min(340, look().height * 0.38))
    height = min(look().pane_width * 0.55, spare - ROOM_FOR_ROUNDS - CHART_PADDING)
    return late_chart(ui, game, height) if game.rounds and height >= LEAST_CHART else None


def _news(game: Game, board: Board, roster: Roster) -> tuple[ft.Control | None, str]:
    """The rivals' series or the last round's record, and the record's headline.

    They come late, so they go under the rows, where they neither move nor hide one.
    """
    records, series = board.records_to_announce, board.news.series
    if not (records or series):
        return None, ""
    from dos_app.screens.score.news import record_banner, series_line  # not needed to resume
    from dos_app.words.records import round_record_words

    if series:
        return series_line(series, roster), ""
    if words := round_record_words(game, records, roster):
        return record_banner(*words, board.close_record), words[0]
    return None, ""


def _rules_line(rules: str) -> ft.Control:
    return spoken(note(unbroken(rules), max_scale=1.15, margin=ft.Margin.symmetric(horizontal=4)))


def _tonight(ui: Ui, wins: Counter[PlayerId]) -> ft.Control | None:
    if not wins:
        return None
    words = wins_tonight(wins, ui.stored.roster, ui.now())
    line = row([trophy(), note(words, max_scale=1.4, expand=True)], 6)
    return spoken(light.Container(line, padding=ft.Padding(4, 4, 4, 2)), words)


def _prompt(record: str) -> ft.Control:
    """The line over the rows. A record takes its place if the banner is out of view."""
    ink = colors().on_gold if record else colors().muted
    words = text(record or _("Tap who went out"), 14, ink, BOLD, max_scale=1.15, lines=1)
    return spoken(light.Container(words, padding=ft.Padding.only(left=4)), header=True)


def _announcer(game: Game, names: Names) -> ft.Control | None:
    """An invisible control that has a screen reader speak each new score."""
    if not game.rounds:
        return None
    return spoken(light.Container(height=1), round_news(game, names), live_region=True)


def _open_menu(ui: Ui, board: Board, new_game: Callable[[], Screen]) -> None:
    from dos_app.screens.score.menu import GameMenu

    ui.nav.open(GameMenu(ui, board, new_game))


def _open_send(ui: Ui, game: Game) -> None:
    from dos_app.screens.shared.send.games import SendGame

    ui.nav.open(SendGame(ui, game))


def _open_table_view(ui: Ui, board: Board) -> None:
    from dos_app.screens.score.table_view import TableView

    ui.nav.open(TableView(ui, board))
