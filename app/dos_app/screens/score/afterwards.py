"""Draws what is slow, the chart and the log, only once the totals are on the screen."""

from collections.abc import Callable
from contextlib import suppress

import flet as ft

from dos_app.ui.frame.layout import MARGIN
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import part
from dos_app.ui.widgets.look import colors, look
from dos_rules import Game
from dos_storage.model.players import Roster

CHART_PADDING = 24  # above and below together


def afterwards(
    ui: Ui, build: Callable[[], ft.Control], height: float = 0, *, key: str, at_once: bool = False
) -> ft.Control:
    """`build()`, after the rest of its screen. Until then an empty panel of `height` stands in."""
    return part(_afterwards, ui, build, height, at_once, key=key)


def _afterwards(
    ui: Ui, build: Callable[[], ft.Control], height: float, at_once: bool
) -> ft.Control:
    is_due, set_due = ft.use_state(at_once)

    async def wait_for_the_rest() -> None:
        with suppress(RuntimeError, OSError):  # the connection was lost meanwhile
            await ui.device.until_drawn()
        set_due(True)

    ft.use_effect(wait_for_the_rest, [])
    if is_due and not ui.device.facts.starting:  # the first tap must not wait for it either
        return build()
    return ft.Container(height=height, bgcolor=colors().panel, border_radius=18)


def late_chart(ui: Ui, game: Game, height: float) -> ft.Control:
    roster = ui.stored.roster
    return afterwards(
        ui,
        lambda: ft.Container(part(_chart, game, roster, height)),
        height + CHART_PADDING,
        key="chart",
    )


def _chart(game: Game, roster: Roster, height: float) -> ft.Control:
    from dos_app.screens.shared.result.chart import race_chart  # not needed to resume a game

    return race_chart(game, roster, look().pane_width - 2 * MARGIN, height)
