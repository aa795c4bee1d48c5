"""The race to the target. Each line has its own dashes, shown again in the legend."""

from collections.abc import Sequence
from itertools import cycle

import flet as ft
import flet_charts as charts  # type: ignore[import-untyped]

from dos_app.i18n import _
from dos_app.ui.look import colors, seat_color
from dos_app.ui.widgets import column, flow, note, panel, row, spoken, text
from dos_app.words.games import Names, scores
from dos_rules import Game
from dos_rules.scoring import PlayerId

DASHES = (None, [10, 5], [3, 4], [12, 4, 3, 4])
MAX_POINTS = 60  # on a line; a longer game shows every so many rounds
SAMPLE = 32  # the length of a line in the legend


def race_chart(game: Game, names: Names) -> ft.Control:
    target, last = game.rules.target, max(1, len(game.rounds))
    top = max(target, *game.totals.values())
    goal = charts.LineChartData(
        [charts.LineChartDataPoint(x, target) for x in (0, last)],
        color=colors().edge,
        stroke_width=1,
    )
    half = target if target % 2 else target // 2
    step = max(1, -(-last // 8))
    chart = charts.LineChart(
        data_series=[goal, *(_line(game, seat) for seat in game.seats)],
        min_x=0,
        max_x=last,
        min_y=-top * 0.04,
        max_y=top * 1.06,
        left_axis=_axis([0, half, target], half, 8 * len(str(target)) + 16),
        bottom_axis=_axis(list(range(step, last + 1, step)), step, 22),
        interactive=False,
        height=180,
    )
    legend = flow([_legend(game, seat, names[seat]) for seat in game.seats], 12)
    said = _("Chart of the race to {target}: {scores}").format(
        target=target, scores=", ".join(scores(game, names))
    )
    return spoken(
        panel(column([chart, legend]), padding=ft.Padding(10, 16, 18, 12)), said, image=True
    )


def _axis(values: Sequence[float], spacing: float, size: int) -> charts.ChartAxis:
    labels = [
        charts.ChartAxisLabel(value, text(f"{value:g}", 12, colors().muted, max_scale=1))
        for value in values
    ]
    return charts.ChartAxis(labels=labels, label_spacing=spacing, label_size=size)


def _line(game: Game, seat: PlayerId) -> charts.LineChartData:
    last = len(game.rounds)
    numbers = [*range(game.joined_after(seat), last, last // MAX_POINTS + 1), last]
    points = [charts.LineChartDataPoint(n, game.running_totals[n][seat]) for n in numbers]
    color = seat_color(game, seat)
    points[-1].point = charts.ChartCirclePoint(color=color, radius=4)
    return charts.LineChartData(
        points, color=color, stroke_width=3, dash_pattern=DASHES[game.seats.index(seat)]
    )


def _legend(game: Game, seat: PlayerId, name: str) -> ft.Control:
    lengths: list[int] = []
    for length in cycle(DASHES[game.seats.index(seat)] or [SAMPLE]):
        if sum(lengths) >= SAMPLE:
            break
        lengths.append(min(length, SAMPLE - sum(lengths)))
    dashes = [
        ft.Container(width=length, height=3, bgcolor=None if place % 2 else seat_color(game, seat))
        for place, length in enumerate(lengths)
    ]
    return row(
        [row(dashes, 0, tight=True), note(name, max_scale=1.5, expand=True, expand_loose=True)],
        6,
        tight=True,
    )
