"""The race: a row for each player, which fills as they score and is their "went out" button."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.entry.opening import went_out
from dos_app.session import seats
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import BOLD, Action, badge, column, part, row, spoken, text
from dos_app.ui.widgets.buttons import pressable
from dos_app.ui.widgets.look import MOTION_MILLISECONDS, color_of, colors, look, sized
from dos_app.ui.widgets.people import avatar, filled, trophy
from dos_app.words.standings import Standing, standings
from dos_rules import Game


def row_height(players: int) -> float:
    """The height of a player's row. assets/web/page/early-scores.css repeats these measures."""
    if look().large:
        return 92
    return sized(54 if players > 6 or look().short else 64 if players > 4 else 72, 1.15)


def row_zoom(players: int, can_score: bool) -> float:
    """How much a large screen enlarges the rows. A watcher's grow most, to be read from afar."""
    if look().pane_width < 440:
        return 1
    fitting = (look().height - 200) / players / (row_height(players) + 8)
    return max(1, min(fitting, look().pane_width / 330, 1.35 if can_score else 2))


def race_rows(ui: Ui, game: Game, is_fresh: bool = False) -> list[ft.Control]:
    """Draw each player's row. With `is_fresh`, the totals that have just changed stand out."""
    count = len(game.seats)
    zoom = row_zoom(count, ui.can_score)
    height = row_height(count)
    letters = max(8, min(18, int((look().pane_width / zoom - 190) / sized(10, 1.3))))
    before = game.running_totals[-2] if is_fresh and look().moves else game.totals
    return [
        part(_row, ui, game.id, s, height, zoom, before[s.seat] != s.total, key=s.seat)
        for s in standings(game, ui.stored.roster, letters)
    ]


def _row(
    ui: Ui, game_id: str, standing: Standing, usual_height: float, zoom: float, is_new: bool
) -> ft.Control:
    height = usual_height * zoom
    is_low = usual_height < sized(64, 1.15) or standing.total >= 1000
    shown = filled(
        standing,
        _content(standing, zoom, is_low, is_new, _facts(standing, ui.can_score, zoom)),
        height=height,
        padding=ft.Padding.only(left=10 * zoom, right=14 * zoom),
        animate=MOTION_MILLISECONDS if look().moves else None,
    )
    if not ui.can_score:
        return shown
    action: Action = partial(went_out, ui, game_id, standing.seat)
    label = _("{name} went out").format(name=standing.name)
    if standing.sits_out:
        action = partial(ui.apply, seats.sit_out, game_id, standing.seat, False)
        label = f"{standing.name}: " + _("Come back")
    # The button lies over the row, so that a screen reader still finds the scores by themselves.
    button = pressable(ft.Container(), action, label, height=height, border_radius=18)
    return ft.Stack([shown, button], height=height, fit=ft.StackFit.EXPAND)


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
    digits = text(
        standing.total, (30 if is_low else 36) * zoom, ink, BOLD, max_scale=1.15, no_wrap=True
    )
    digits.scale = 1.3 if is_new else 1
    digits.animate_scale = MOTION_MILLISECONDS if look().moves else None
    total = ft.Semantics(content=digits, exclude_semantics=True)
    face = avatar(standing.token, (38 if is_low else 44) * zoom)
    middle = ft.MainAxisAlignment.CENTER
    if large:
        return column([row([face, who, total], 8 * zoom), facts], 0, alignment=middle)
    return row([face, column([who, facts], zoom, expand=True, alignment=middle), total], 10 * zoom)


def _facts(standing: Standing, can_score: bool, zoom: float) -> ft.Control:
    palette, most = colors(), 1.4 if look().large else 1.15
    invites_back = standing.sits_out and can_score
    distance = _("Tap to come back") if invites_back else standing.distance
    parts: list[ft.Control] = [text(distance, 14 * zoom, palette.muted, max_scale=most, lines=1)]
    if standing.role:
        fill, ink = (None, None) if standing.deals else (palette.line, palette.ink)
        role = badge(standing.role, fill, ink, zoom, max_scale=most, lines=1)
        parts.insert(0 if invites_back else 1, role)
    parts[-1].expand = parts[-1].expand_loose = True
    leads = _("Leads") if standing.leads else ""
    said = dict.fromkeys(filter(None, (standing.distance, standing.role, leads)))
    return spoken(row(parts, 6 * zoom, height=sized(20, most) * zoom), ", ".join(said))
