"""Totals, the race to the target, who deals, and the round log."""

from collections.abc import Callable
from functools import partial

import flet as ft

from dos_app.entry.reminders import reminders
from dos_app.entry.screen import went_out
from dos_app.entry.standings import finish, player_panels
from dos_app.entry.target import play_on
from dos_app.i18n import _
from dos_app.score.round_log import round_log
from dos_app.session import games
from dos_app.ui.context import Ui
from dos_app.ui.layout import frame, grid, header
from dos_app.ui.long_list import LongList
from dos_app.ui.look import look
from dos_app.ui.screen import Screen
from dos_app.ui.undo import undo_buttons
from dos_app.ui.widgets import (
    Tone,
    big_button,
    column,
    icon_button,
    remark,
    row,
    spoken,
)
from dos_app.words.games import (
    Names,
    first_to,
    names_of,
    remarks,
    round_name,
    round_news,
)
from dos_rules import Game


def scoreboard(ui: Ui, game: Game, rounds: LongList, new_game: Callable[[], Screen]) -> ft.Control:
    names = names_of(game.seats, ui.stored.roster)
    title = _("Game over") if game.is_over else round_name(len(game.rounds) + 1)
    menu = icon_button(ft.Icons.MORE_VERT, _("Game menu"), partial(_open_menu, ui, new_game))
    actions = [*undo_buttons(ui), menu]
    if game.is_over:
        body = [finish(game, names), *(remark(said) for said in remarks(game, names))]
    else:
        body = player_panels(ui, game, names, went_out)
    log = round_log(ui, game, names, rounds)
    # On a phone on its side, two abreast keeps every total in view.
    abreast = look().short and not look().large and not game.is_over
    if abreast:
        body = [*grid(body, 2), log]
    asks_what_next = game.is_over and ui.can_score and not ui.display.settling
    return frame(
        ui,
        column([header(title, first_to(game.rules), actions=actions), _announcer(game, names)], 0),
        [*reminders(ui, game, names), *body],
        _what_next(ui, game, new_game) if asks_what_next else (),
        side=[] if abreast else [log],
        side_scrolling=rounds.scrolling(len(game.rounds)),
    )


def _announcer(game: Game, names: Names) -> ft.Control | None:
    """Unseen: a screen reader speaks each new score, whichever phone entered it."""
    if not game.rounds:
        return None
    return spoken(ft.Container(height=1), round_news(game, names), live_region=True)


def _open_menu(ui: Ui, new_game: Callable[[], Screen]) -> None:
    from dos_app.score.menu import GameMenu

    ui.nav.open(GameMenu(ui, new_game))


def _what_next(ui: Ui, game: Game, new_game: Callable[[], Screen]) -> list[ft.Control]:
    def rematch() -> None:
        ui.apply(games.rematch, game.id, game.id, ui.now())

    others = [
        big_button(_("Play on"), partial(play_on, ui, game), Tone.SOFT, expand=1),
        big_button(_("New game"), lambda: ui.nav.open(new_game()), Tone.SOFT, expand=1),
    ]
    if look().wide:
        return [row([*others, big_button(_("Rematch"), rematch, expand=1)])]
    return [row(others), big_button(_("Rematch"), rematch)]
