"""The scores in type that can be read across a room."""

import flet as ft

from dos_app.screens.shared.entry.standing import with_button
from dos_app.screens.shared.entry.teams import TILE_HEIGHT, partner_tiles
from dos_app.ui.frame.layout import header
from dos_app.ui.frame.strip import messages
from dos_app.ui.page.screen import GameScreen
from dos_app.ui.widgets.basics import BOLD, column, panel, progress, row, spoken, text
from dos_app.ui.widgets.look import color_of, colors, look
from dos_app.ui.widgets.people import avatar, filled, trophy
from dos_app.words.games import result, round_name
from dos_app.words.house_rules import goal
from dos_app.words.names import names_of
from dos_app.words.standings import Standing, side_standings

GAP, PADDING = 8, 10
PARTNER_WIDTH, LEAST_HEIGHT = 135, 28  # of a partner's tile, and of a team's name and total


class TableView(GameScreen):
    """The full screen of large scores, with a tile for each side and a button for each player."""

    full = True

    @property
    def gone(self) -> bool:
        return self.stored.game is None  # it stays for the next game

    def draw(self) -> ft.Control:
        game = self.game
        names = names_of(game.seats, self.stored.roster)
        title = result(game, names) if game.is_over else round_name(len(game.rounds) + 1)
        count, largest = len(game.sides), max(map(len, game.sides))
        room = look().width - 24 + GAP, look().height - 72 + GAP
        digits = max(3, *(len(str(score)) for score in game.totals.values()))

        def tile_size(across: int) -> tuple[float, float]:
            """The room in a tile for the name and the total."""
            spare = GAP + 2 * PADDING
            width, height = room[0] / across - spare, room[1] / -(-count // across) - spare
            if game.teams:
                height -= -(-largest // _partners_across(width)) * (TILE_HEIGHT + GAP) + 2 * GAP
            return width, height

        fitting = (n for n in range(2, 6) if not game.teams or tile_size(n)[0] >= PARTNER_WIDTH)
        across = max([1, *fitting], key=lambda n: _score_size(*tile_size(n), digits))
        width, height = tile_size(across)
        lacking = max(0, LEAST_HEIGHT - height) if game.teams else 0
        sides = side_standings(game, self.stored.roster, 12)
        tiles = [self._tile(side, width, height + lacking, digits) for side in sides]
        tiles += [ft.Container(expand=True) for _blank in range(-count % across)]
        stretch = ft.CrossAxisAlignment.STRETCH
        rows: list[ft.Control] = [
            row(tiles[start : start + across], GAP, expand=True, vertical_alignment=stretch)
            for start in range(0, count, across)
        ]
        if lacking:  # many teams on a small phone
            tall = column(rows, GAP, height=room[1] + lacking * len(rows))
            rows = [column([tall], scroll=ft.ScrollMode.AUTO, expand=True)]
        top = header(f"{title} · {goal(game.stated_rules)}", back=self.ui.nav.back)
        whole = column([top, *rows, messages(self.ui)], GAP)
        return ft.Container(whole, padding=ft.Padding(12, 0, 12, 12))

    def _tile(
        self, side: tuple[Standing, ...], width: float, height: float, digits: int
    ) -> ft.Control:
        game, first = self.game, side[0]
        game_id = None if game.is_over else game.id
        if game.teams:
            bar = progress(first.progress, color_of(first.token))
            partners = partner_tiles(self.ui, game_id, side, _partners_across(width))
            total = ft.Container(_score(first, True, width, height, digits), expand=True)
            return panel(column([total, bar, *partners], GAP), padding=PADDING, expand=True)
        score = _score(first, False, width, height, digits)
        tile = filled(first, score, padding=ft.Padding.symmetric(horizontal=PADDING))
        shown = with_button(self.ui, game_id, first, tile) if game_id else tile
        return ft.Container(shown, expand=True)


def _partners_across(width: float) -> int:
    return max(1, int(width // PARTNER_WIDTH))


def _is_low(width: float, height: float) -> bool:
    """Whether a tile is so low that the name goes beside the total, not above it."""
    return width > 2.6 * height


def _score_size(width: float, height: float, digits: int) -> float:
    room = (width * 0.42, height) if _is_low(width, height) else (width, height * 0.6)
    return min(room[0] / digits / 0.6, room[1] / 1.05)


def _score(
    standing: Standing, is_team: bool, width: float, height: float, digits: int
) -> ft.Control:
    big, middle = max(8, _score_size(width, height, digits)), ft.MainAxisAlignment.CENTER
    # In a tall tile the face stands above the name, and leaves it the width.
    is_tall = height > 1.5 * width and not is_team
    small = max(13, min(big * 0.34, width / (7 if is_tall else 8.5)))
    says = standing.role if (standing.deals or standing.sits_out) and not is_team else ""
    shown_name = standing.side_name if is_team else standing.short_name
    small = max(13, min(small, width / (0.6 * len(shown_name) + 2))) if is_team else small
    name = text(shown_name, small, weight=BOLD, max_scale=1, lines=1)
    role = text(says, small * 0.75, colors().muted, max_scale=1, lines=1) if says else None
    centered, start = ft.CrossAxisAlignment.CENTER, ft.CrossAxisAlignment.START
    words = column([name, role], 0, tight=True, horizontal_alignment=centered if is_tall else start)
    words.expand = words.expand_loose = True
    face = None if is_team else avatar(standing.token, small * (2.4 if is_tall else 1.7))
    cup = trophy(small) if standing.leads else None
    parts: list[ft.Control | None] = [words] if is_tall else [face, words, cup]
    style, ink = ft.TextStyle(height=1), color_of(standing.token)
    score = text(standing.shown_total, big, ink, BOLD, max_scale=1, no_wrap=True, style=style)
    if _is_low(width, height):
        content: ft.Control = row([row(parts, 6, expand=True), score])
    else:
        named = row(parts, 6, alignment=middle, height=small * 2.3)  # room for "Deals" in all
        lines = [row([face, cup], 6, alignment=middle) if is_tall else None, named, score]
        content = column(lines, 0, alignment=middle, horizontal_alignment=centered)
    said = f"{standing.side_name}: {standing.shown_total} {says}".strip()
    return spoken(content, said, live_region=True)
