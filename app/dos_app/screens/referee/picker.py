"""The card picker, with a key for each of the 41 different cards."""

from collections.abc import Callable
from functools import partial

import flet as ft

from dos_app.ui.widgets.basics import column, row
from dos_app.ui.widgets.buttons import key
from dos_app.ui.widgets.cards import card_box, print_on
from dos_app.ui.widgets.look import TOUCH, look
from dos_app.words.cards import card_name
from dos_rules import FACES, Card
from dos_rules.cards import WILD_DOS


def picker(pick: Callable[[Card], object]) -> ft.Control:
    room = look().width - 104
    across = 10 if look().wide and room * 0.62 >= 10 * TOUCH else 5
    height = _key_height(9 if across == 5 else 5)
    if look().spacious:
        across, height = 5, min(96, (look().height - 32) / 8)
    colored = [_key(card, pick, height) for card in FACES if card.color]
    rows = [row(colored[start : start + across], 0) for start in range(0, len(colored), across)]
    if across == 5 and look().wide and look().width >= 700:  # a ninth row would be off the screen
        tall = _key(WILD_DOS, pick, len(rows) * height)
        return row([column(rows, 0, expand=5), tall], 0)
    return column([*rows, row([_key(WILD_DOS, pick, height)])], 0)


def picker_height(room: float) -> float:
    """The picker's height under the answer. If it must scroll, half a row shows that."""
    one = _key_height(9)
    if room >= 9 * one + 4:
        return 9 * one + 4
    whole_rows = int(room / one - 0.35)
    return min(room, (whole_rows + 0.5) * one)


def _key_height(rows: int) -> float:
    return max(TOUCH, min(72, (look().height - 350) / rows))


def _key(card: Card, pick: Callable[[Card], object], height: float) -> ft.Control:
    # The gap between keys is inside each key's own touch target.
    shown = ft.Container(print_on(card, 30 if look().spacious else 21), **card_box(card, 9))
    return key(shown, partial(pick, card), card_name(card), height=height, padding=2)
