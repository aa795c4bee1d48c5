"""The scores in type that can be read across a room, from which a whole game can be scored."""

import flet as ft

from dos_app.i18n import _
from dos_app.screens.score import game_over
from dos_app.screens.score.board import Board
from dos_app.screens.score.news import record_banner
from dos_app.screens.shared.entry.standing import role_badge, with_bar, with_button
from dos_app.screens.shared.entry.teams import TILE_HEIGHT, partner_tiles
from dos_app.ui.frame.layout import header
from dos_app.ui.frame.strip import messages, messages_to_show
from dos_app.ui.frame.undo import undo_buttons
from dos_app.ui.page.screen import GameScreen, Ui
from dos_app.ui.widgets.basics import BOLD, column, panel, progress, row, spoken, text
from dos_app.ui.widgets.buttons import big_button
from dos_app.ui.widgets.look import color_of, look
from dos_app.ui.widgets.people import avatar, trophy
from dos_app.words.awards import highlights
from dos_app.words.games import result, round_name
from dos_app.words.house_rules import goal
from dos_app.words.names import names_of, side_name
from dos_app.words.records import round_record_words
from dos_app.words.standings import Standing, not_saved_yet, side_standings

GAP, PADDING = 8, 10
HEADER_HEIGHT, BANNER_HEIGHT, STRIP_HEIGHT = 76, 170, 64  # about, each with its gap
PARTNER_WIDTH, LEAST_HEIGHT = 135, 28  # of a partner's tile, and of a team's name and total


class TableView(GameScreen):
    """The full screen of large scores, with a tile for each side and a button for each player."""

    full = True
    has_undo = True
    takes_keys = True
    keys_are_buttons = True

    def __init__(self, ui: Ui, board: Board) -> None:
        super().__init__(ui)
        self._board = board

    @property
    def gone(self) -> bool:
        return self.stored.game is None  # it stays for the next game

    def update(self) -> None:
        self._board.update()

    def on_key(self, key: str) -> None:
        self._board.on_key(key)

    def draw(self) -> ft.Control:
        ui, game = self.ui, self.game
        has_banner = game.is_over and look().height >= 640
        foot = self._foot()
        taken = HEADER_HEIGHT + has_banner * BANNER_HEIGHT + len(foot) * STRIP_HEIGHT
        taken += STRIP_HEIGHT * sum(map(bool, messages_to_show(ui)))
        banner = game_over.banner(ui, game, self._board) if has_banner else None
        tiles = column(self._tiles(look().height - taken), GAP, expand=True, key="tiles")
        whole = column([self._header(has_banner), banner, tiles, messages(ui), *foot], GAP)
        return ft.Container(whole, padding=ft.Padding(12, 0, 12, 12))

    def _header(self, has_banner: bool) -> ft.Control:
        game, roster = self.game, self.stored.roster
        title = round_name(len(game.rounds) + 1)
        if game.is_over:
            title = _("Game over") if has_banner else result(game, names_of(game.seats, roster))
        unsaved = self.stored.table.next_round(game.id)
        if unsaved and unsaved.has_work and not game.is_over:  # a tap on a tile goes on with it
            about = not_saved_yet(unsaved, game, roster)
        else:
            about = goal(game.stated_rules)
        return header(title, about, self.ui.nav.back, undo_buttons(self.ui))

    def _foot(self) -> list[ft.Control]:
        """The record that has just fallen, or the game's records and the way to the next game."""
        game, roster, board = self.game, self.stored.roster, self._board
        if not game.is_over:
            words = round_record_words(game, board.records_to_announce, roster)
            return [record_banner(*words, board.close_record)] if words else []
        names, foot = names_of(game.seats, roster), []
        records = [one for one in highlights(game, board.news.records, roster) if one.mark]
        for side, title, figures, mark in records[: int(look().height // 340)]:
            about = f"{side_name(side, names)}: {figures}"
            foot.append(record_banner(f"{mark} · {title}", about, None))
        if self.ui.can_score:
            foot.append(big_button(*game_over.next_step(self.ui, game)))
        return foot

    def _tiles(self, all_height: float) -> list[ft.Control]:
        game = self.game
        count, largest = len(game.sides), max(map(len, game.sides))
        room = look().width - 24 + GAP, all_height + GAP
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
        stretch = ft.CrossAxisAlignment.STRETCH
        rows: list[ft.Control] = [
            row(tiles[start : start + across], GAP, expand=True, vertical_alignment=stretch)
            for start in range(0, count, across)
        ]
        if lacking:  # many teams on a small phone
            tall = column(rows, GAP, height=room[1] + lacking * len(rows))
            rows = [column([tall], scroll=ft.ScrollMode.AUTO, expand=True)]
        return rows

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
        score = ft.Container(_score(first, False, width, height, digits), expand=True)
        zoom = max(1, min(2.4, height / 110))
        tile = with_bar(first, score, zoom, PADDING / zoom)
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
    role = role_badge(standing, max(0.92, small / 22), 1) if says else None
    centered, start = ft.CrossAxisAlignment.CENTER, ft.CrossAxisAlignment.START
    face = None if is_team else avatar(standing.token, small * (2.4 if is_tall else 1.7))
    cup = trophy(small) if standing.leads else None
    style, ink = ft.TextStyle(height=1), color_of(standing.token)
    score = text(standing.shown_total, big, ink, BOLD, max_scale=1, no_wrap=True, style=style)
    # "Deals" goes under the total in a roomy tile, after the name in a wide one, and otherwise
    # under the name. Each tile keeps that place, so the names stay level.
    role_height = max(19, small)
    is_roomy = not (is_team or _is_low(width, height)) and height >= big + 3.3 * role_height
    is_wide = not (is_roomy or _is_low(width, height)) and width >= 10.5 * small
    under_name = None if is_roomy or is_wide else role
    words = column([name, under_name], 0, tight=True, horizontal_alignment=start)
    words.expand = words.expand_loose = True
    parts = [None if is_tall else face, words, cup, role if is_wide else None]
    if _is_low(width, height):
        content: ft.Control = row([row(parts, 6, expand=True), score])
    else:
        name_height = small * 1.3 + (small * 0.4 if is_roomy or is_wide else role_height)
        named = row(parts, 6, alignment=middle, height=name_height)
        under = row([role], alignment=middle, height=role_height) if is_roomy else None
        lines = [face if is_tall else None, named, score, under]
        content = column(lines, 0, alignment=middle, horizontal_alignment=centered)
    said = f"{standing.side_name}: {standing.shown_total} {says}".strip()
    return spoken(content, said, live_region=True)
