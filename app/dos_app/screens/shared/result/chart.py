"""The race as a chart. Each line ends in its side's name, so color is never the only sign."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from textwrap import wrap

import flet as ft
import flet.canvas as canvas

from dos_app.i18n import _
from dos_app.ui.widgets.basics import BOLD, panel, spoken, text
from dos_app.ui.widgets.look import color_of, colors, sized
from dos_app.words.games import joined, scores, with_minus
from dos_app.words.names import names_of, short_names
from dos_rules import Game
from dos_rules.scoring import Side
from dos_storage.model.players import Roster

MAX_POINTS = 60  # on a line; a longer game shows every so many rounds
PADDING, TOP, BOTTOM, LEFT = 12, 18, 20, 4
LABEL_SCALE = 1.15

Spot = tuple[float, float]


def race_chart(game: Game, roster: Roster, width: float, height: float = 170) -> ft.Control:
    """Draw each side's total after each round. `width` includes the panel's padding."""
    width, line_height = width - 2 * PADDING, sized(19, LABEL_SCALE)
    letters = max(7, int(width * 0.42 / sized(8, LABEL_SCALE)) - 4)
    # Partners have the same totals, so the first of each side stands for it.
    sides = {game.side_of[side[0]][0]: side for side in game.ranked_sides}
    seats, tokens = [*sides], roster.tokens_at(game.seats)
    labels = {s: _label(sides[s], game.totals[s], roster, letters) for s in seats}
    level_with = {seat: seat for seat in seats}  # whose label each line leads to
    for total in {*game.totals.values()}:
        alike = [s for s in seats if game.totals[s] == total and sides[s][0] not in game.leaders]
        if len(alike) > 3:
            level_with |= dict.fromkeys(alike, alike[0])
            # Translators: on a chart: four or more players with the same total. Short.
            others = _("{count} others: {points}").format(count=len(alike), points=total)
            labels[alike[0]] = [others]
    labels = {seat: label for seat, label in labels.items() if level_with[seat] == seat}
    lines = [line for label in labels.values() for line in label]
    room = min(width / 2, sized(8.4, LABEL_SCALE) * max(map(len, lines)) + 6)
    height = max(height, line_height * len(lines) + TOP + BOTTOM / 2)
    last, end = max(1, len(game.rounds)), width - room - 16
    target = None if game.stated_rules.rounds else game.rules.target
    courses = {seat: course(game, side) for seat, side in sides.items()}
    reached = [total for points in courses.values() for _number, total in points]
    lowest, highest = min(0, *reached), max(1, target or 0, *reached)

    def spot(number: int, total: int) -> Spot:
        up = (height - TOP - BOTTOM) * (total - lowest) / (highest - lowest)
        return LEFT + (end - LEFT) * number / last, height - BOTTOM - up

    palette = colors()
    shapes: list[canvas.Shape] = [stroke([spot(0, 0), spot(last, 0)], palette.line, 1)]
    words: list[ft.Control] = []
    if target:
        shapes.append(stroke([spot(0, target), spot(last, target)], palette.edge, 1, [3, 4]))
        words.append(tick(target, left=0, top=spot(0, target)[1] - 18))
    if lowest < 0 and (not target or spot(0, 0)[1] - spot(0, target)[1] > 18):
        words.append(tick(0, left=12 if game.head_starts else 0, top=spot(0, 0)[1] - 18))
    step = -(-last // 6)
    for number in range(last, 0, -step) if game.rounds else ():
        middle = ft.TextAlign.CENTER
        words.append(
            tick(number, left=spot(number, 0)[0] - 18, bottom=0, width=36, text_align=middle)
        )
    by_height = [s for s in sorted(labels, key=lambda s: -game.totals[s]) for _line in labels[s]]
    wanted = [spot(last, game.totals[seat])[1] for seat in by_height]
    placed = spread(wanted, line_height, height - line_height / 2)
    levels = {seat: placed[by_height.index(seat)] for seat in labels}  # of a label's first line
    for seat in reversed(seats):  # the winner's line lies on top
        ink, line = color_of(tokens[seat]), [spot(*point) for point in courses[seat]]
        steps = [after for before, after in pairwise(line) if before[0] == after[0]]
        line += [] if game.rounds else [spot(last, game.totals[seat])]
        shapes += [
            stroke(line, ink, 3.5 if sides[seat][0] in game.winners else 2.2),
            stroke([line[-1], (end + 13, levels[level_with[seat]])], palette.line, 1),
            canvas.Circle(*line[-1], 4, ft.Paint(color=ink)),
        ]
        if courses[seat][0][0]:  # a latecomer
            shapes.append(canvas.Circle(*line[0], 3, ft.Paint(color=ink)))
        for place_of_step in steps:
            for radius, fill in ((4.5, ink), (2.5, palette.panel)):
                shapes.append(canvas.Circle(*place_of_step, radius, ft.Paint(color=fill)))
        if seat not in labels:
            continue
        ink = palette.muted if [*level_with.values()].count(seat) > 1 else ink
        place = {"left": end + 16, "top": levels[seat] - line_height / 2, "width": room}
        label, count = "\n".join(labels[seat]), len(labels[seat])
        words.append(text(label, 14, ink, BOLD, max_scale=LABEL_SCALE, lines=count, **place))
    drawn = ft.Stack(
        [canvas.Canvas(shapes, width=width, height=height), *words], width=width, height=height
    )
    said = (
        _("Chart of the race to {target}: {scores}")
        if target
        else _("Chart of the scores: {scores}")
    )
    totals = ", ".join(scores(game, names_of(game.seats, roster)))
    return spoken(
        panel(drawn, padding=PADDING), said.format(target=target, scores=totals), image=True
    )


def course(game: Game, side: Side) -> list[tuple[int, int]]:
    """A side's line, as rounds played and totals.

    A head start, a penalty or a bonus is an upright step, so that it takes no round's width.
    """
    members, rounds = game.side_of[side[0]], len(game.rounds)
    first, every = min(map(game.joined_after, members)), rounds // MAX_POINTS + 1
    points = []
    if not first and (ahead := sum(game.head_starts.get(seat, 0) for seat in members)):
        points.append((0, game.running_totals[0][side[0]] - ahead))
    for number in range(first, rounds + 1):
        given = [one.points for one in game.adjustments_after(number) if one.player in members]
        if given or number in (first, rounds) or number % every == 0:
            totals = accumulate(given, initial=game.running_totals[number][side[0]])
            points += [(number, total) for total in totals]
    return points


def _label(side: Side, total: int, roster: Roster, letters: int) -> list[str]:
    """A side's name and total, on as many lines as it takes to name every partner."""
    *lines, last = wrap(joined(side, short_names(side, roster, letters)), letters + 2) or [""]
    return [*lines, f"{last} {with_minus(total)}"]


def spread(wanted: Sequence[float], gap: float, lowest: float) -> list[float]:
    """Levels from the top down, moved as little as keeps them `gap` apart and above `lowest`."""
    levels: list[float] = []
    for level in wanted:
        levels.append(max(level, levels[-1] + gap) if levels else level)
    return [min(level, lowest - gap * below) for below, level in enumerate(levels[::-1])][::-1]


def tick(value: int | str, **place: object) -> ft.Control:
    return text(value, 12, colors().muted, max_scale=1, no_wrap=True, **place)  # type: ignore[arg-type]


def stroke(
    spots: Sequence[Spot], ink: str, width: float, dashes: list[float] | None = None
) -> canvas.Path:
    paint = ft.Paint(
        color=ink,
        stroke_width=width,
        stroke_dash_pattern=dashes,
        style=ft.PaintingStyle.STROKE,
        stroke_cap=ft.StrokeCap.ROUND,
        stroke_join=ft.StrokeJoin.ROUND,
    )
    moves = [canvas.Path.MoveTo(*spots[0]), *(canvas.Path.LineTo(*spot) for spot in spots[1:])]
    return canvas.Path(moves, paint)
