"""The scores in type that can be read across a room."""

import flet as ft

from dos_app.entry.standings import role
from dos_app.ui.layout import header
from dos_app.ui.look import colors, look, seat_color
from dos_app.ui.screen import GameScreen
from dos_app.ui.widgets import BOLD, MEDIUM, column, panel, progress, row, spoken, text
from dos_app.words.games import first_to, names_of, result, round_name
from dos_rules.scoring import PlayerId


class TableView(GameScreen):
    full = True

    @property
    def gone(self) -> bool:
        return self.stored.game is None  # it stays for the next game

    def draw(self) -> ft.Control:
        game = self.game
        names = names_of(game.seats, self.stored.roster)
        title = result(game, names) if game.is_over else round_name(len(game.rounds) + 1)
        count = len(game.seats)
        across = 1 if look().width < look().height else 3 if count == 3 else 2
        down = count // across
        width = (look().width - 16) / across - 36
        height = (look().height - 80) / down - 36
        tiles = [self._tile(seat, names[seat], width, height) for seat in game.seats]
        stretch = ft.CrossAxisAlignment.STRETCH
        rows = [
            row(tiles[start : start + across], expand=True, vertical_alignment=stretch)
            for start in range(0, count, across)
        ]
        top = header(f"{title} · {first_to(game.rules)}", back=self.ui.nav.back)
        return ft.Container(column([top, *rows]), padding=ft.Padding(12, 0, 12, 12))

    def _tile(self, seat: PlayerId, name: str, width: float, height: float) -> ft.Control:
        game = self.game
        total = game.totals[seat]
        digits = max(3, *(len(str(score)) for score in game.totals.values()))
        says = role(game, seat) if seat == game.dealer or seat in game.sitting_out else ""
        beside = width > 2.2 * height  # a low tile has the name beside the total, not above it
        room = (width * 0.55, height - 10) if beside else (width, height * 0.62)
        big = min(room[0] / digits / 0.6, room[1] / 1.1)
        small = max(14, min(big * 0.36, width / 9))
        align = ft.TextAlign.START if beside else ft.TextAlign.CENTER
        who = column(
            [
                text(name, small, weight=MEDIUM, max_scale=1, lines=1, text_align=align),
                text(says, small * 0.7, colors().muted, max_scale=1, lines=1, text_align=align),
            ],
            0,
            tight=True,
            expand=beside,
        )
        score = text(
            total, big, weight=BOLD, max_scale=1, text_align=align, style=ft.TextStyle(height=1)
        )
        middle = ft.MainAxisAlignment.CENTER
        words = row([who, score]) if beside else column([who, score], 0, alignment=middle)
        words.expand = True
        bar = progress(total / game.rules.target, seat_color(game, seat))
        tile = panel(column([words, bar], 2), colors().gold if seat == game.winner else None)
        return spoken(tile, f"{name}: {total} {says}".strip(), live_region=True, expand=True)
