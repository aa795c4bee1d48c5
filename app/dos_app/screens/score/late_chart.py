"""The race's chart on the Score tab, where it is drawn only once the totals are on the screen."""

import flet as ft

from dos_app.ui.frame.afterwards import afterwards
from dos_app.ui.frame.layout import MARGIN
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import panel, part
from dos_app.ui.widgets.look import look
from dos_rules import Game
from dos_storage.model.players import Roster

CHART_PADDING = 24  # above and below together


def late_chart(ui: Ui, game: Game, height: float) -> ft.Control:
    roster = ui.stored.roster
    return afterwards(
        ui,
        lambda: light.Container(part(_chart, game, roster, height)),
        lambda: panel(light.Container(), height=height + CHART_PADDING),
        key="chart",
    )


def _chart(game: Game, roster: Roster, height: float) -> ft.Control:
    from dos_app.screens.shared.result.chart import race_chart  # not needed to resume a game

    return race_chart(game, roster, look().pane_width - 2 * MARGIN, height)
