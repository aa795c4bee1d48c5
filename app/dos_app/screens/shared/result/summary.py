"""A game in a few lines, as the lists show it."""

from datetime import datetime

import flet as ft

from dos_app.i18n import _
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import BOLD, CENTER, Action, column, icon, note, row, text
from dos_app.ui.widgets.buttons import card_button
from dos_app.ui.widgets.look import colors, look, sized
from dos_app.ui.widgets.people import side_avatar
from dos_app.words.cards import listed, with_commas
from dos_app.words.dates import day_of
from dos_app.words.games import date_and_length, joined, kind_of_game, result, scores
from dos_app.words.names import longest_word, names_of, short_names
from dos_rules import Game
from dos_rules.periods import evening_of
from dos_storage.model.players import Roster


def summary(game: Game, roster: Roster, now: datetime, dated: bool = True) -> tuple[ft.Row, str]:
    """The lines, and what a screen reader says for them."""
    names = names_of(game.seats, roster)
    said = [result(game, names), with_commas(scores(game, names))]
    said += [date_and_length(game, now), game.note[:200]]
    # A word longer than the line would break in the middle.
    letters = max(10, int((look().pane_width - 130) / sized(9, 1.5)))
    if longest_word(names) > letters:
        names = short_names(game.seats, roster, letters)
    title, totals = result(game, names), scores(game, names)
    facts = ["\N{NO-BREAK SPACE}".join(total.rsplit(" ", 1)) for total in totals]
    others = [joined(side, names) for side in game.ranked_sides if side[0] not in game.leaders]
    if others and not game.known_totals:
        # Translators: under the name of the winner: whom they beat.
        facts = [_("against {names}").format(names=listed(others))]
    elif game.winner:
        facts = facts[1:]
    if game.winner:
        if game.winner in game.known_totals:
            title += f", {game.totals[game.winner]}"
        tokens = roster.tokens_at(game.seats)
        face = side_avatar([tokens[seat] for seat in game.winners])
    else:
        symbol = icon(ft.Icons.BALANCE if game.is_over else ft.Icons.HOURGLASS_TOP, size=18)
        round_box = {"width": 36, "height": 36, "border_radius": 18}
        face = light.Container(symbol, bgcolor=colors().line, alignment=CENTER, **round_box)  # type: ignore[arg-type]
    facts += kind_of_game(game)
    said[3:3] = kind_of_game(game)
    day = day_of(evening_of(game.started), now)
    lines = [
        text(title, 16, weight=BOLD, max_scale=1.5),
        note(" · ".join([day, *facts] if dated else facts), max_scale=1.5),
    ]
    if game.note:
        lines.append(note(" ".join(game.note[:200].split()), max_scale=1.4, lines=1, italic=True))
    return row([face, column(lines, 0, expand=True)], 12), ". ".join(filter(None, said))


def game_row(
    game: Game, roster: Roster, now: datetime, action: Action, dated: bool = False
) -> ft.Control:
    lines, said = summary(game, roster, now, dated)
    lines.controls.append(icon(ft.Icons.CHEVRON_RIGHT))
    return card_button(lines, action, said, padding=ft.Padding(12, 10, 6, 10))
