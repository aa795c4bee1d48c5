"""The end of a game: who won, and the final scores."""

import flet as ft

from dos_app.entry.race import filled
from dos_app.i18n import _
from dos_app.ui.look import color_of, colors, look
from dos_app.ui.people import avatar, trophy
from dos_app.ui.widgets import BOLD, MEDIUM, centered, column, flow, panel, row, spoken, text
from dos_app.words.cards import listed
from dos_app.words.games import rounds_count, scores
from dos_app.words.standings import Standing, standings
from dos_rules import Game
from dos_storage.model import Roster


def finish(game: Game, roster: Roster) -> ft.Control:
    players = {standing.seat: standing for standing in standings(game, roster)}
    names = {seat: standing.name for seat, standing in players.items()}
    ink, about = colors().on_gold, rounds_count(len(game.rounds))
    if game.winner:
        title = _("{name} wins!").format(name=names[game.winner])
    else:
        title = _("It's a tie")
        about = " · ".join(filter(None, [listed([names[seat] for seat in game.leaders]), about]))
    faces = [avatar(players[seat].token, 64 if game.winner else 48) for seat in game.leaders]
    hero = [
        None if look().short else flow(faces, alignment=ft.MainAxisAlignment.CENTER),
        centered(title, 30, ink, BOLD, max_scale=1.25),
        centered(about, 15, ink, max_scale=1.4),
    ]
    lines = [_line(players[seat], seat == game.winner) for seat in game.ranking]
    return column(
        [
            spoken(panel(column(hero, 2), colors().gold), title, live_region=True),
            spoken(column(lines, 6), ", ".join(scores(game, names))),
        ]
    )


def _line(standing: Standing, won: bool) -> ft.Control:
    name = text(standing.name, 17, weight=BOLD if won else MEDIUM, max_scale=1.3, lines=2)
    name.expand = name.expand_loose = True
    parts = [
        avatar(standing.token, 32),
        row([name, trophy() if won else None], 4, expand=True),
        text(standing.total, 24, color_of(standing.token), BOLD, max_scale=1.3),
    ]
    return filled(standing, row(parts, 10), padding=ft.Padding(10, 6, 14, 6))
