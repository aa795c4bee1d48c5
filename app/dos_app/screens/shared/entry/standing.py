"""What a player's row, a team's card and Table view have in common."""

from functools import partial
from typing import Any

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.entry.opening import went_out
from dos_app.session import seats
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import BOLD, Action, badge, column, panel, text
from dos_app.ui.widgets.buttons import pressable
from dos_app.ui.widgets.look import MOTION_MILLISECONDS, color_of, colors, look
from dos_app.words.standings import Standing


def tap_of(ui: Ui, game_id: str, standing: Standing) -> tuple[Action, str]:
    """What a tap on this player does, and the button's name."""
    if standing.sits_out:
        come_back = partial(ui.apply, seats.sit_out, game_id, standing.seat, False)
        return come_back, f"{standing.name}: " + _("Come back")
    name = _("{name} went out").format(name=standing.name)
    return partial(went_out, ui, game_id, standing.seat), name


def with_button(
    ui: Ui, game_id: str, standing: Standing, shown: ft.Control, height: float | None = None
) -> ft.Control:
    """Lay the player's button over their scores, which a screen reader then finds apart."""
    if not ui.can_score:
        return shown
    action, name = tap_of(ui, game_id, standing)
    button = pressable(light.Container(), action, name, height=height, border_radius=18)
    return ft.Stack([shown, button], height=height, fit=ft.StackFit.EXPAND)


def with_bar(
    standing: Standing, content: ft.Control, zoom: float = 1, inset: float = 14, **box: Any
) -> ft.Control:
    """A panel with a bar under its `content`, filled as far as the side has come."""
    own, track, reach = color_of(standing.token), colors().line, standing.progress
    bar = light.Container(height=5 * zoom, border_radius=3 * zoom)
    if 0 < reach < 1:  # a gradient with a hard edge is one control, where two parts are four
        bar.gradient = ft.LinearGradient([own, own, track, track], stops=[0, reach, reach, 1])
    else:
        bar.bgcolor = own if reach > 0 else track
    padding = ft.Padding(inset * zoom, 0, inset * zoom, 6 * zoom)
    return panel(column([content, bar], 0), padding=padding, **box)


def total_digits(standing: Standing, size: float, ink: str, is_new: bool) -> ft.Control:
    digits = text(standing.shown_total, size, ink, BOLD, max_scale=1.15, no_wrap=True)
    digits.scale = 1.3 if is_new else 1
    digits.animate_scale = MOTION_MILLISECONDS if look().moves else None
    return light.Semantics(content=digits, exclude_semantics=True)


def role_badge(standing: Standing, zoom: float, max_scale: float) -> ft.Control | None:
    if not standing.role:
        return None
    fill, ink = (None, None) if standing.deals else (colors().line, colors().ink)
    return badge(standing.role, fill, ink, zoom, max_scale=max_scale, lines=1)
