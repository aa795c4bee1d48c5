"""The race: a row for each player, with their total, which is their "went out" button."""

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.entry.standing import role_badge, total_digits, with_bar, with_button
from dos_app.screens.shared.entry.teams import card_height, team_card
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import BOLD, column, part, row, spoken, text
from dos_app.ui.widgets.look import color_of, colors, look, sized
from dos_app.ui.widgets.people import avatar, trophy
from dos_app.words.standings import Standing, side_standings, spoken_facts
from dos_rules import Game


def row_height(players: int) -> float:
    """The height of a player's row. assets/web/page/early-scores.css repeats these measures."""
    if look().large:
        return 100
    return sized(58 if players > 6 or look().short else 64 if players > 4 else 72, 1.15)


def row_zoom(players: int, can_score: bool) -> float:
    """How much a large screen enlarges the rows. A watcher's grow most, to be read from afar."""
    if look().pane_width < 440:
        return 1
    fitting = (look().height - 200) / players / (row_height(players) + 8)
    return max(1, min(fitting, look().pane_width / 330, 1.35 if can_score else 2))


def race_height(game: Game, can_score: bool) -> float:
    """About how much of the screen's height the rows, or the teams' cards, take."""
    count = len(game.seats)
    usual = sum(map(card_height, game.sides)) if game.teams else count * row_height(count)
    return usual * row_zoom(count, can_score) + 8 * len(game.sides)


def race_rows(ui: Ui, game: Game, is_fresh: bool = False) -> list[ft.Control]:
    """Draw each player's row, or each team's card. With `is_fresh`, new totals stand out."""
    count = len(game.seats)
    zoom = row_zoom(count, ui.can_score)
    height = row_height(count)
    letters = max(8, min(18, int((look().pane_width / zoom - 190) / sized(10, 1.3))))
    gains = game.gains(len(game.rounds) - 1) if is_fresh and look().moves else {}

    def drawn(side: tuple[Standing, ...]) -> ft.Control:
        is_new, key = any(gains.get(player.seat) for player in side), side[0].seat
        if game.teams:
            return part(team_card, ui, game.id, side, zoom, is_new, key=key)
        return part(_row, ui, game.id, side[0], height, zoom, is_new, key=key)

    return [drawn(side) for side in side_standings(game, ui.stored.roster, letters)]


def _row(
    ui: Ui, game_id: str, standing: Standing, usual_height: float, zoom: float, is_new: bool
) -> ft.Control:
    height = usual_height * zoom
    is_low = usual_height < sized(64, 1.15) or standing.total >= 1000
    content = _content(standing, zoom, is_low, is_new, _facts(standing, ui.can_score, zoom))
    content.expand = True
    shown = with_bar(standing, content, zoom, height=height)
    return with_button(ui, game_id, standing, shown, height)


def _content(
    standing: Standing, zoom: float, is_low: bool, is_new: bool, facts: ft.Control
) -> ft.Control:
    palette, large = colors(), look().large
    ink = palette.muted if standing.sits_out else color_of(standing.token)
    name = text(standing.short_name, 18 * zoom, weight=BOLD, max_scale=1.3, lines=1)
    name.expand = name.expand_loose = True
    who = spoken(
        row([name, trophy(15 * zoom) if standing.leads else None], 4),
        f"{standing.name}: {standing.total}",
        expand=large,
    )
    total = total_digits(standing, (30 if is_low else 36) * zoom, ink, is_new)
    face = avatar(standing.token, (38 if is_low else 44) * zoom)
    middle = ft.MainAxisAlignment.CENTER
    if large:
        return column([row([face, who, total], 8 * zoom), facts], 0, alignment=middle)
    return row([face, column([who, facts], zoom, expand=True, alignment=middle), total], 10 * zoom)


def _facts(standing: Standing, can_score: bool, zoom: float) -> ft.Control:
    palette, most = colors(), 1.4 if look().large else 1.15
    invites_back = standing.sits_out and can_score
    distance = _("Tap to rejoin") if invites_back else standing.distance
    parts: list[ft.Control] = [text(distance, 14 * zoom, palette.muted, max_scale=most, lines=1)]
    if role := role_badge(standing, zoom, most):
        parts.insert(0 if invites_back else 1, role)
    parts[-1].expand = parts[-1].expand_loose = True
    return spoken(row(parts, 6 * zoom, height=sized(20, most) * zoom), spoken_facts(standing))
