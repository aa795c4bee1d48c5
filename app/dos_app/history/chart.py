"""The race to the target. Each line has its own dashes, shown again in the legend."""

from collections.abc import Sequence
from itertools import cycle

import flet as ft
import flet_charts as charts  # type: ignore[import-untyped]

from dos_app.i18n import _
from dos_app.ui.look import color_of, colors
from dos_app.ui.people import avatar
from dos_app.ui.widgets import column, note, panel, row, spoken, text
from dos_app.words.games import scores
from dos_app.words.names import Names
from dos_rules import Game
from dos_rules.scoring import PlayerId
from dos_storage.tokens import Token

DASHES = (
    *(None, [10, 5], [3, 4], [12, 4, 3, 4], [18, 4]),
    *([6, 6], [2, 8], [12, 3, 2, 3, 2, 3], [6, 3, 6, 10], [3, 3, 3, 10]),
)
MAX_POINTS = 60  # on a line; a longer game shows every so many rounds
SAMPLE = 32  # the length of a line in the legend


def race_chart(game: Game, names: Names, tokens: dict[PlayerId, Token]) -> ft.Control:
    last, highest = max(1, len(game.rounds)), max(game.totals.values())
    lines = [_line(game, seat, color_of(tokens[seat])) for seat in game.seats]
    if game.stated_rules.rounds:
        mark = max(20, -(-highest // 20) * 20)
        said = _("Chart of the scores: {scores}")
    else:
        mark, said = game.rules.target, _("Chart of the race to {target}: {scores}")
        ends = [charts.LineChartDataPoint(x, mark) for x in (0, last)]
        lines.insert(0, charts.LineChartData(ends, color=colors().edge, stroke_width=1))
    top, half = max(mark, highest), mark if mark % 2 else mark // 2
    step = max(1, -(-last // 8))
    chart = charts.LineChart(
        data_series=lines,
        min_x=0,
        max_x=last,
        min_y=-top * 0.04,
        max_y=top * 1.06,
        left_axis=_axis([0, half, mark], half, 8 * len(str(mark)) + 16),
        bottom_axis=_axis(list(range(step, last + 1, step)), step, 22),
        interactive=False,
        height=180,
    )
    keys = [_legend(game, seat, names[seat], tokens[seat]) for seat in game.seats]
    legend = row(keys, 14, wrap=True, run_spacing=6)
    return spoken(
        panel(column([chart, legend]), padding=ft.Padding(10, 16, 18, 12)),
        said.format(target=mark, scores=", ".join(scores(game, names))),
        image=True,
    )


def _axis(values: Sequence[float], spacing: float, size: int) -> charts.ChartAxis:
    labels = [
        charts.ChartAxisLabel(value, text(f"{value:g}", 12, colors().muted, max_scale=1))
        for value in values
    ]
    return charts.ChartAxis(labels=labels, label_spacing=spacing, label_size=size)


def _line(game: Game, seat: PlayerId, color: str) -> charts.LineChartData:
    last = len(game.rounds)
    numbers = [*range(game.joined_after(seat), last, last // MAX_POINTS + 1), last]
    points = [charts.LineChartDataPoint(n, game.running_totals[n][seat]) for n in numbers]
    points[-1].point = charts.ChartCirclePoint(color=color, radius=4)
    return charts.LineChartData(
        points, color=color, stroke_width=3, dash_pattern=DASHES[game.seats.index(seat)]
    )


def _legend(game: Game, seat: PlayerId, name: str, token: Token) -> ft.Control:
    lengths: list[int] = []
    for length in cycle(DASHES[game.seats.index(seat)] or [SAMPLE]):
        if sum(lengths) >= SAMPLE:
            break
        lengths.append(min(length, SAMPLE - sum(lengths)))
    dashes = [
        ft.Container(width=length, height=3, bgcolor=None if place % 2 else color_of(token))
        for place, length in enumerate(lengths)
    ]
    words = note(name, max_scale=1.5, expand=True, expand_loose=True)
    return row([avatar(token, 20), words, row(dashes, 0, tight=True)], 5, tight=True)
