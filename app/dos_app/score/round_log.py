"""One row a round, newest first. Tapping a row corrects it."""

from functools import partial

import flet as ft

from dos_app.entry.screen import correct
from dos_app.i18n import _
from dos_app.ui.context import Ui
from dos_app.ui.long_list import LongList
from dos_app.ui.look import colors, sized
from dos_app.ui.widgets import (
    BOLD,
    MEDIUM,
    column,
    heading,
    icon,
    note,
    part,
    pressable,
    row,
    spoken,
    text,
)
from dos_app.words.games import Names, leftovers, round_summary
from dos_rules import Game, HouseRules, Round
from dos_storage.draft import RoundKey


def log_list(ui: Ui) -> LongList:
    return LongList(ui.display.redraw, row_height=56, above=700)


def round_log(ui: Ui, game: Game, names: Names, rows: LongList) -> ft.Control:
    if not game.rounds:
        hint = _("When someone plays their last card, tap “Went out” beside their name.")
        shown = note(hint, text_align=ft.TextAlign.CENTER) if ui.can_score else None
        return ft.Container(shown and spoken(shown), padding=16)

    def row_at(place: int) -> ft.Control:
        index = len(game.rounds) - 1 - place
        played = game.rounds[index]
        key = RoundKey(game.id, played.id)
        return part(_row, ui, key, index, played, game.rules, names, key=played.id)

    return column([heading(_("Rounds")), rows.draw(len(game.rounds), row_at)], 0)


def _correct(ui: Ui, key: RoundKey) -> None:
    if not ui.taps.held:  # the log lies where the keypad was
        correct(ui, key)


def _row(
    ui: Ui, key: RoundKey, index: int, played: Round, rules: HouseRules, names: Names
) -> ft.Control:
    points, cards = played.points(rules), leftovers(played, names)
    words = column([text(names[played.winner], 16, weight=MEDIUM), note(cards)], 0, expand=True)
    content = row(
        [
            note(str(index + 1), width=sized(22 if index < 99 else 34), no_wrap=True),
            words,
            text(f"+{points}", 17, weight=BOLD, max_scale=1.5),
            icon(ft.Icons.EDIT_OUTLINED, size=18) if ui.can_score else None,
        ]
    )
    return pressable(
        content,
        partial(_correct, ui, key) if ui.can_score else None,
        f"{round_summary(index, played, rules, names)} {cards}",
        padding=ft.Padding.symmetric(horizontal=4, vertical=8),
        border=ft.Border.only(bottom=ft.BorderSide(1, colors().line)),
    )
