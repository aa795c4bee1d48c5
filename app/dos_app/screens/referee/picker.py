"""The card picker, with a key for each of the 41 different cards."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import NamedTuple

import flet as ft

from dos_app.ui.widgets.basics import column, row
from dos_app.ui.widgets.buttons import key
from dos_app.ui.widgets.cards import card_box, print_on
from dos_app.ui.widgets.look import TOUCH
from dos_app.words.cards import card_name
from dos_rules import FACES, Card
from dos_rules.cards import WILD_DOS

COLORED = [card for card in FACES if card.color]
TALLEST_KEY = 97


class Grid(NamedTuple):
    """How the picker's keys are laid out."""

    across: int
    rows: int
    has_side_key: bool  # Wild DOS stands beside the rows, so that each color keeps its own
    key_height: float = TOUCH

    @property
    def height(self) -> float:
        return self.rows * self.key_height


def grid_for(width: float, most: float, liked: float) -> Grid:
    """Choose the tidiest grid that shows every key within `width` and the height `most`.

    Its keys then grow until it has the height `liked`.
    """
    fit = max(1, int(width // TOUCH))
    tidy = (Grid(across, len(COLORED) // across, True) for across in (5, 10) if across < fit)
    packed = Grid(fit, ceil(len(FACES) / fit), False)
    grid = next((each for each in tidy if each.height <= most), packed)
    return grid._replace(key_height=max(TOUCH, min(TALLEST_KEY, min(most, liked) // grid.rows)))


def picker(pick: Callable[[Card], object], grid: Grid) -> ft.Control:
    def card_key(card: Card, height: float) -> ft.Control:
        # The gap between keys is inside each key's own touch target.
        size = 30 if grid.key_height > 66 else 21
        shown = ft.Container(print_on(card, size), **card_box(card, 9))
        return key(shown, partial(pick, card), card_name(card), height=height, padding=2)

    cards = COLORED if grid.has_side_key else [*COLORED, WILD_DOS]
    keys = [card_key(card, grid.key_height) for card in cards]
    if not grid.has_side_key:  # Wild DOS takes the rest of the last row
        keys[-1].expand = grid.across * grid.rows - len(COLORED)
    rows = [row(keys[start : start + grid.across], 0) for start in range(0, len(keys), grid.across)]
    if grid.has_side_key:
        return row([column(rows, 0, expand=grid.across), card_key(WILD_DOS, grid.height)], 0)
    return column(rows, 0)
