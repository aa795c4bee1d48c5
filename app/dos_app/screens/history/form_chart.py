"""A player's form as a chart: their skill after each game, against the line of chance."""

from datetime import date, datetime
from typing import NamedTuple

import flet as ft
import flet.canvas as canvas

from dos_app.i18n import _
from dos_app.screens.shared.result.chart import MAX_POINTS, Spot, stroke, tick
from dos_app.ui.widgets.basics import BOLD, spoken, text
from dos_app.ui.widgets.look import colors
from dos_app.words.dates import day_of
from dos_rules.statistics.player import BY_CHANCE, PlayerStatistics

LEAST_GAMES = 3  # for a line to have a shape
LEAST_REACH = 25  # of the scale on each side of chance, so that a lucky game looks small
HEIGHT, TOP, BOTTOM, LEFT, RIGHT = 156, 32, 26, 2, 52


class Form(NamedTuple):
    """A player's skill over time."""

    first: date
    last: date
    points: list[tuple[int, float]]  # games played, and the skill by then; thinned out if many
    lowest: float
    highest: float


def form_of(figures: PlayerStatistics) -> Form | None:
    if (games := figures.finished) < LEAST_GAMES:
        return None
    skills = [BY_CHANCE, *figures.form()]
    steps = min(games, MAX_POINTS)
    points = [(number := step * games // steps, skills[number]) for step in range(steps + 1)]
    first, last = figures.games[0].evening, figures.games[-1].evening
    return Form(first, last, points, min(skills[1:]), max(skills[1:]))


def form_chart(form: Form, ink: str, width: float, now: datetime) -> ft.Control:
    palette, (games, latest) = colors(), form.points[-1]
    skills = [BY_CHANCE - LEAST_REACH, BY_CHANCE + LEAST_REACH, *(s for _n, s in form.points)]
    low, high, end = min(skills), max(skills), width - RIGHT

    def spot(number: int, skill: float) -> Spot:
        up = (HEIGHT - TOP - BOTTOM) * (skill - low) / (high - low)
        return LEFT + (end - LEFT) * number / games, HEIGHT - BOTTOM - up

    line, chance = [spot(*point) for point in form.points], spot(games, BY_CHANCE)
    shapes: list[canvas.Shape] = [
        stroke([line[0], chance], palette.edge, 1, [3, 4]),
        stroke(line, ink, 2.5),
        canvas.Circle(*line[-1], 4, ft.Paint(color=ink)),
    ]
    # The two lines' labels stand at their ends, and the figure gives way if they would touch.
    above = chance[1] - line[-1][1]
    level = chance[1] - (max(above, 16) if above >= 0 else min(above, -16))
    first, last = day_of(form.first, now), day_of(form.last, now)
    words = [
        tick(_("Skill after each game"), left=0, top=4),
        # Translators: labels a chart's line: the skill that luck alone gives. Short.
        tick(_("chance"), left=end + 9, top=chance[1] - 8),
        text(round(latest), 14, ink, BOLD, max_scale=1, left=end + 9, top=level - 9),
        tick(first, left=0, bottom=0),
        *([tick(last, right=RIGHT - 4, bottom=0)] if last != first else ()),
    ]
    drawn = canvas.Canvas(shapes, width=width, height=HEIGHT)
    said = _(
        "Chart of skill from {first} to {last}: between {lowest} and {highest}, "
        "ending at {latest}. Chance is 100."
    )
    figures = {
        "lowest": round(form.lowest),
        "highest": round(form.highest),
        "latest": round(latest),
    }
    whole = ft.Stack([drawn, *words], width=width, height=HEIGHT)
    return spoken(whole, said.format(first=first, last=last, **figures), image=True)
