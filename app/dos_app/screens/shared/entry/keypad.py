"""The two pads, of ranks and of digits, and their switch. A key press rebuilds none of them."""

from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from dos_app.i18n import _
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import BOLD, CENTER, Action, column, icon, row, text
from dos_app.ui.widgets.buttons import key, pressable
from dos_app.ui.widgets.cards import card_box, paint
from dos_app.ui.widgets.look import TOUCH, colors, look
from dos_app.words.cards import rank_name
from dos_rules import Card, HouseRules, Rank

GAP = 6


def rank_keys(
    press: Callable[[Rank], object], erase: Action | None, rules: HouseRules | None
) -> ft.Control:
    """Draw a key for each rank. With `rules`, the wilds show their points."""
    keys = [_rank_key(rank, partial(press, rank), rules) for rank in Rank]
    return _grid([*keys, _erase_key(_("Remove last card"), erase, _key_height())], 4)


def digit_keys(press: Callable[[int], object], erase: Action) -> ft.Control:
    """Draw the digits as a phone does. Their four rows take the room of the ranks' three."""
    height = max(TOUCH, (3 * _key_height() - GAP) / 4)
    *keys, zero = (
        _key(text(n, 26, weight=BOLD, max_scale=1.2), partial(press, n), str(n), height=height)
        for n in (*range(1, 10), 0)
    )
    last_row = [light.Container(expand=1), zero, _erase_key(_("Remove last digit"), erase, height)]
    return _grid([*keys, *last_row], 3)


def pad_switch(by_points: bool, choose: Callable[[bool], object]) -> ft.Control:
    def half(caption: str, points: bool) -> ft.Control:
        chosen = points == by_points
        return pressable(
            text(caption, 14, colors().on_accent if chosen else colors().muted, BOLD, max_scale=1),
            partial(choose, points),
            selected=chosen,
            width=64,
            height=TOUCH,
            alignment=CENTER,
            bgcolor=colors().accent if chosen else None,
            border_radius=22,
        )

    halves = row([half(_("Cards"), False), half(_("Points"), True)], 0)
    return light.Container(halves, bgcolor=colors().bar, border_radius=22)


def _rank_key(rank: Rank, action: Action, rules: HouseRules | None) -> ft.Control:
    if not rank.is_wild:
        return _key(text(rank, 26, weight=BOLD, max_scale=1.2), action, rank_name(rank))
    card = Card(rank)
    ink = paint(card)[1]
    lines = [text(rank, 18, ink, BOLD, max_scale=1, no_wrap=True)]
    if rules and _key_height() > TOUCH:
        lines.append(text(rules.points([rank]), 12, ink, max_scale=1))
    content = column(lines, 0, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
    return _key(content, action, rank_name(rank), **card_box(card, 14))


def _erase_key(label: str, erase: Action | None, height: float) -> ft.Control:
    symbol = icon(ft.Icons.BACKSPACE_OUTLINED, colors().ink)
    return _key(symbol, erase, label, bgcolor=colors().line, height=height)


def _key(content: ft.Control, action: Action | None, label: str, **box: Any) -> ft.Control:
    plain: dict[str, Any] = {"bgcolor": colors().panel, "border": ft.Border.all(1, colors().line)}
    shape: dict[str, Any] = {"border_radius": 14, "alignment": CENTER, "height": _key_height()}
    return key(content, action, label, **(plain | shape | box))


def _key_height() -> float:
    height = look().height
    return max(TOUCH, min(76, (height - 150) / 3.2 if look().wide else (height - 240) / 7))


def _grid(keys: list[ft.Control], across: int) -> ft.Control:
    return column([row(keys[at : at + across], GAP) for at in range(0, len(keys), across)], GAP)
