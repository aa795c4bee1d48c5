"""The first three places of a period."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

import flet as ft

from dos_app.i18n import _
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import BOLD, centered, column, row
from dos_app.ui.widgets.look import color_of, colors, look, sized
from dos_app.ui.widgets.people import avatar
from dos_app.words.cards import listed
from dos_app.words.dates import percent
from dos_app.words.games import wins_count
from dos_app.words.names import wrapping_names
from dos_app.words.ranking import lead_figure, named_figure, podium_place
from dos_rules.scoring import PlayerId
from dos_rules.statistics.ranking import Measure, Ranked
from dos_storage.model.players import Roster
from dos_storage.model.tokens import Token

HEIGHTS = {1: 76, 2: 63, 3: 52}
MOST_FACES = 3  # on one step


class PodiumStep(NamedTuple):
    """What one step of the podium shows."""

    players: list[PlayerId]
    level: int  # 1 is the highest
    figure: str
    about: str
    said: str  # to a screen reader


def has_podium(places: Sequence[Ranked]) -> bool:
    return any(placed.figures.wins for placed in places)


def podium_steps(
    places: Sequence[Ranked], roster: Roster, by: Measure, is_early: bool
) -> list[PodiumStep]:
    """The best first. While it `is_early` to say who is best, nobody stands out."""
    top = takewhile(lambda placed: placed.place <= 3, places)
    equals = [list(same) for _place, same in groupby(top, lambda placed: placed.place)]
    # Leave out a lower step that several players share without a single win.
    equals[1:] = [same for same in equals[1:] if has_podium(same) or not same[1:]]
    by_rate = by is Measure.WINS and len({same[0].figures.wins for same in equals}) < len(equals)

    def step(same: list[Ranked]) -> PodiumStep:
        place, _player, figures = same[0]
        players = [placed.player for placed in same]
        said = _("Place {place}: {names}, {wins}").format(
            place=place, names=listed([*map(roster.label, players)]), wins=named_figure(figures, by)
        )
        figure = wins_count(figures.wins) if by is Measure.WINS else lead_figure(figures, by)
        about = podium_place(place) + (f" · {percent(figures.win_rate)}" if by_rate else "")
        return PodiumStep(players, 3 if is_early else place, figure, about, said)

    return [*map(step, equals)]


def podium(steps: list[PodiumStep], roster: Roster) -> ft.Semantics:
    tokens = roster.tokens_at(player for step in steps for player in step.players[:MOST_FACES])
    drawn = [_step(step, roster, tokens) for step in steps]
    if len(drawn) == 3 and steps[0].level == 1:
        drawn[:2] = drawn[1::-1]  # the winner stands in the middle
    elif len(drawn) == 1:
        drawn = [light.Container(expand=1), drawn[0], light.Container(expand=1)]
    shown = row(drawn, 6, vertical_alignment=ft.CrossAxisAlignment.END)
    said = ". ".join(step.said for step in steps)
    return light.Semantics(content=shown, label=said, container=True, exclude_semantics=True)


def _step(step: PodiumStep, roster: Roster, tokens: dict[PlayerId, Token]) -> ft.Control:
    players, level, figure, about, _said = step
    first, shown = players[0], players[:MOST_FACES]
    size = (52 if level == 1 and look().height >= 640 else 40) if len(shown) == 1 else 28
    middle = ft.MainAxisAlignment.CENTER
    faces = row([avatar(tokens[player], size) for player in shown], 2, alignment=middle)
    letters = max(8, int(look().pane_width / 3 / sized(9, 1.15)))
    lines = 2 if len(shown) == 1 else 1
    names = [*wrapping_names(shown, roster, letters * lines, letters).values()]
    names += [f"+{len(players) - len(shown)}"] if players[MOST_FACES:] else []
    palette, is_shared = colors(), len(players) > 1
    ink = palette.ink if is_shared else color_of(tokens[first])
    figures = [
        centered(figure, 22 if len(figure) < 8 else 16, ink, BOLD, max_scale=1, lines=1),
        centered(about, 12, ink, max_scale=1.15, lines=1),
    ]
    block = light.Container(
        column(figures, 0),
        height=sized(HEIGHTS[level], 1.1),
        padding=ft.Padding.only(top=4),
        bgcolor=palette.soft if is_shared else palette.tint(tokens[first].color),
        border_radius=ft.BorderRadius.only(top_left=14, top_right=14),
    )
    captions = [centered(name, 14, weight=BOLD, max_scale=1.15, lines=lines) for name in names]
    return column([faces, column(captions, 0), block], 3, expand=2)
