"""The first three places of a period."""

from collections.abc import Sequence
from itertools import groupby, takewhile

import flet as ft

from dos_app.i18n import _
from dos_app.ui.widgets.basics import BOLD, centered, column, row
from dos_app.ui.widgets.look import color_of, colors, look, sized
from dos_app.ui.widgets.people import avatar
from dos_app.words.cards import listed
from dos_app.words.dates import percent
from dos_app.words.games import wins_count
from dos_app.words.names import wrapping_names
from dos_app.words.ranking import lead_figure, named_figure, place_name
from dos_rules.scoring import PlayerId
from dos_rules.statistics.ranking import Measure, Ranked
from dos_storage.model.players import Roster
from dos_storage.model.tokens import Token

HEIGHTS = {1: 76, 2: 63, 3: 52}
MOST_FACES = 3  # on one step


def has_podium(places: Sequence[Ranked]) -> bool:
    return any(placed.figures.wins for placed in places)


def podium(places: Sequence[Ranked], roster: Roster, by: Measure, is_early: bool) -> ft.Semantics:
    """While it `is_early` to say who is best, the steps are level and nobody stands out."""
    top = takewhile(lambda placed: placed.place <= 3, places)
    steps = [list(same) for _place, same in groupby(top, lambda placed: placed.place)]
    # Leave out a lower step that several players share without a single win.
    steps[1:] = [step for step in steps[1:] if has_podium(step) or not step[1:]]
    tokens = roster.tokens_at(placed.player for step in steps for placed in step[:MOST_FACES])
    by_rate = by is Measure.WINS and len({step[0].figures.wins for step in steps}) < len(steps)

    def drawn_step(step: list[Ranked]) -> ft.Control:
        place, _player, figures = step[0]
        about = place_name(place) + (f" · {percent(figures.win_rate)}" if by_rate else "")
        figure = wins_count(figures.wins) if by is Measure.WINS else lead_figure(figures, by)
        return _step(step, roster, tokens, figure, about, 3 if is_early else place)

    drawn = [*map(drawn_step, steps)]
    said = [
        _("Place {place}: {names}, {wins}").format(
            place=step[0].place,
            names=listed([roster.label(placed.player) for placed in step]),
            wins=named_figure(step[0].figures, by),
        )
        for step in steps
    ]
    if len(drawn) == 3 and not is_early:
        drawn[:2] = drawn[1::-1]  # the winner stands in the middle
    elif len(drawn) == 1:
        drawn = [ft.Container(expand=1), drawn[0], ft.Container(expand=1)]
    shown = row(drawn, 6, vertical_alignment=ft.CrossAxisAlignment.END)
    return ft.Semantics(
        content=shown, label=". ".join(said), container=True, exclude_semantics=True
    )


def _step(
    step: list[Ranked],
    roster: Roster,
    tokens: dict[PlayerId, Token],
    figure: str,
    about: str,
    level: int,
) -> ft.Control:
    first = step[0].player
    shown = [placed.player for placed in step[:MOST_FACES]]
    size = (52 if level == 1 and look().height >= 640 else 40) if len(shown) == 1 else 28
    middle = ft.MainAxisAlignment.CENTER
    faces = row([avatar(tokens[player], size) for player in shown], 2, alignment=middle)
    letters = max(8, int(look().pane_width / 3 / sized(9, 1.15)))
    lines = 2 if len(shown) == 1 else 1
    names = [*wrapping_names(shown, roster, letters * lines, letters).values()]
    names += [f"+{len(step) - len(shown)}"] if step[MOST_FACES:] else []
    palette, is_shared = colors(), len(step) > 1
    ink = palette.ink if is_shared else color_of(tokens[first])
    figures = [
        centered(figure, 22 if len(figure) < 8 else 16, ink, BOLD, max_scale=1, lines=1),
        centered(about, 12, ink, max_scale=1.15, lines=1),
    ]
    block = ft.Container(
        column(figures, 0),
        height=sized(HEIGHTS[level], 1.1),
        padding=ft.Padding.only(top=4),
        bgcolor=palette.soft if is_shared else palette.tint(tokens[first].color),
        border_radius=ft.BorderRadius.only(top_left=14, top_right=14),
    )
    captions = [centered(name, 14, weight=BOLD, max_scale=1.15, lines=lines) for name in names]
    return column([faces, column(captions, 0), block], 3, expand=2)
