"""The one game in a link, as the preview shows it: who plays, the scores and the round."""

import flet as ft

from dos_app.ui.widgets.basics import BOLD, MEDIUM, column, note, panel, row, spoken, text, unbroken
from dos_app.ui.widgets.people import side_avatar, trophy
from dos_app.words.games import joined, result, round_name, total_or_dash, with_minus
from dos_app.words.house_rules import goal
from dos_app.words.names import names_of
from dos_rules import Game
from dos_rules.scoring import Side
from dos_storage.model.players import Roster


def game_card(game: Game, roster: Roster) -> ft.Control:
    names, tokens = names_of(game.seats, roster), roster.tokens_at(game.seats)

    def side_row(side: Side) -> ft.Control:
        name, total = joined(side, names), with_minus(total_or_dash(game, side[0]))
        parts = [
            side_avatar([tokens[seat] for seat in side], 32),
            text(name, 18, weight=MEDIUM, max_scale=1.4, lines=2, expand=True),
            trophy() if side[0] in game.winners else None,
            text(total, 22, weight=BOLD, max_scale=1.3),
        ]
        return spoken(row(parts, 10), f"{name}: {total}" if total else name)

    title = result(game, names) if game.is_over else round_name(len(game.rounds) + 1)
    top = [
        text(title, 18, weight=BOLD, max_scale=1.4),
        None if game.is_result_only else note(unbroken(goal(game.stated_rules)), max_scale=1.4),
    ]
    sides = game.ranked_sides if game.is_over else game.sides
    return panel(column([spoken(column(top, 0)), *map(side_row, sides)], 10))
