"""The first three places of a period."""

from collections.abc import Sequence
from itertools import groupby

import flet as ft

from dos_app.i18n import _
from dos_app.ui.widgets.basics import BOLD, centered, column, row, spoken
from dos_app.ui.widgets.look import color_of, colors, look, sized
from dos_app.ui.widgets.people import avatar
from dos_app.words.cards import listed
from dos_app.words.games import percent, wins_count
from dos_app.words.names import wrapping_names
from dos_rules.scoring import PlayerId
from dos_rules.statistics.ranking import Ranked
from dos_storage.model.players import Roster
from dos_storage.model.tokens import Token

HEIGHTS = {1: 84, 2: 66, 3: 54}
MOST_FACES = 3  # on one step


def has_podium(places: Sequence[Ranked]) -> bool:
    return bool(places and places[0].figures.wins)


def podium(places: Sequence[Ranked], roster: Roster) -> ft.Control:
    top = [placed for placed in places if placed.place <= 3]
    steps = [list(same) for _place, same in groupby(top, lambda placed: placed.place)]
    # Leave out a step that several players share without a single win.
    steps = [s for s in steps if s[0].figures.wins or not s[1:]]
    tokens = roster.tokens_at(placed.player for step in steps for placed in step[:MOST_FACES])
    by_rate = len({step[0].figures.wins for step in steps}) < len(steps)
    drawn = [_step(step, roster, tokens, by_rate) for step in steps]
    said = [
        _("Place {place}: {names}, {wins}").format(
            place=step[0].place,
            names=listed([roster.label(placed.player) for placed in step]),
            wins=wins_count(step[0].figures.wins),
        )
        for step in steps
    ]
    if len(drawn) == 3:
        drawn[:2] = drawn[1::-1]  # the winner stands in the middle
    elif len(drawn) == 1:
        drawn = [ft.Container(expand=1), drawn[0], ft.Container(expand=1)]
    return spoken(row(drawn, 6, vertical_alignment=ft.CrossAxisAlignment.END), ". ".join(said))


def _step(
    step: list[Ranked], roster: Roster, tokens: dict[PlayerId, Token], by_rate: bool
) -> ft.Control:
    place, first, record = step[0]
    shown = [placed.player for placed in step[:MOST_FACES]]
    size = (52 if place == 1 and look().height >= 640 else 40) if len(shown) == 1 else 28
    middle = ft.MainAxisAlignment.CENTER
    faces = row([avatar(tokens[player], size) for player in shown], 2, alignment=middle)
    letters = max(8, int(look().pane_width / 3 / sized(9, 1.15)))
    lines = 2 if len(shown) == 1 else 1
    names = [*wrapping_names(shown, roster, letters * lines, letters).values()]
    names += [f"+{len(step) - len(shown)}"] if step[MOST_FACES:] else []
    palette, is_shared = colors(), len(step) > 1
    ink = palette.ink if is_shared else color_of(tokens[first])
    wins = wins_count(record.wins) + (f" · {percent(record.win_rate)}" if by_rate else "")
    figures = [
        centered(place, 22, ink, BOLD, max_scale=1.1),
        centered(wins, 12 if by_rate else 14, ink, max_scale=1.15, lines=1),
    ]
    block = ft.Container(
        column(figures, 0),
        height=sized(HEIGHTS[place], 1.1),
        padding=ft.Padding.only(top=4),
        bgcolor=palette.soft if is_shared else palette.tint(tokens[first].color),
        border_radius=ft.BorderRadius.only(top_left=14, top_right=14),
    )
    captions = [centered(name, 14, weight=BOLD, max_scale=1.15, lines=lines) for name in names]
    return column([faces, column(captions, 0), block], 3, expand=2)
