"""One row a round, newest first. Tapping a row corrects it."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.shell.visit import Visit
from dos_app.ui.look import colors, sized
from dos_app.ui.widgets import (
    BOLD,
    MEDIUM,
    column,
    heading,
    icon,
    note,
    pressable,
    row,
    spoken,
    text,
)
from dos_app.words.games import Names, round_summary
from dos_rules import Game, Round


def round_log(visit: Visit, game: Game, names: Names) -> ft.Control:
    if not game.rounds:
        hint = _("When someone plays their last card, tap “Went out” beside their name.")
        shown = note(hint, text_align=ft.TextAlign.CENTER) if visit.host.can_score else None
        return ft.Container(shown and spoken(shown), padding=16)
    rows = [_row(visit, game, names, index) for index in reversed(range(len(game.rounds)))]
    return column([heading(_("Rounds")), *rows], 0)


def leftovers(played: Round, names: Names) -> str:
    if played.total is not None:
        return _("Typed total")
    hands = (f"{names[seat]}: {' '.join(hand)}" for seat, hand in played.left.items())
    return " · ".join(hands) or _("No cards")


def _row(visit: Visit, game: Game, names: Names, index: int) -> ft.Control:
    played, can_score = game.rounds[index], visit.host.can_score
    points, cards = played.points(game.rules), leftovers(played, names)
    words = column([text(names[played.winner], 16, weight=MEDIUM), note(cards)], 0, expand=True)
    content = row(
        [
            note(str(index + 1), width=sized(22)),
            words,
            text(f"+{points}", 17, weight=BOLD, most=1.5),
            icon(ft.Icons.EDIT_OUTLINED, size=18) if can_score else None,
        ]
    )
    return pressable(
        content,
        partial(visit.session.correct, game.id, index) if can_score else None,
        f"{round_summary(game, index, names)} {cards}",
        padding=ft.Padding.symmetric(horizontal=4, vertical=8),
        border=ft.Border.only(bottom=ft.BorderSide(1, colors().line)),
    )
