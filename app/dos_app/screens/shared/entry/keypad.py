"""The keypad: the eleven ranks, or ten digits. Its keys never move and are never rebuilt."""

from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from dos_app.i18n import _
from dos_app.ui.widgets.basics import BOLD, CENTER, Action, column, icon, row, text
from dos_app.ui.widgets.buttons import key
from dos_app.ui.widgets.cards import card_box, paint
from dos_app.ui.widgets.look import TOUCH, colors, look
from dos_app.words.cards import rank_name
from dos_rules import Card, HouseRules, Rank


def rank_keys(
    press: Callable[[Rank], object], erase: Action | None, rules: HouseRules | None
) -> ft.Control:
    """Draw a key for each rank. With `rules`, the wilds show their points."""
    keys = [_rank_key(rank, partial(press, rank), rules) for rank in Rank]
    return _grid([*keys, _erase_key(_("Remove last card"), erase)])


def digit_keys(press: Callable[[int], object], erase: Action) -> ft.Control:
    keys = [
        _key(text(digit, 26, weight=BOLD, max_scale=1.2), partial(press, digit), str(digit))
        for digit in (*range(1, 10), 0)
    ]
    return _grid([*keys, ft.Container(expand=1), _erase_key(_("Remove last digit"), erase)])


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


def _erase_key(label: str, erase: Action | None) -> ft.Control:
    return _key(
        icon(ft.Icons.BACKSPACE_OUTLINED, colors().ink), erase, label, bgcolor=colors().line
    )


def _key(content: ft.Control, action: Action | None, label: str, **box: Any) -> ft.Control:
    plain: dict[str, Any] = {"bgcolor": colors().panel, "border": ft.Border.all(1, colors().line)}
    shape: dict[str, Any] = {"border_radius": 14, "alignment": CENTER, "height": _key_height()}
    return key(content, action, label, **(plain | shape | box))


def _key_height() -> float:
    height = look().height
    return max(TOUCH, min(76, (height - 150) / 3.2 if look().wide else (height - 240) / 7))


def _grid(keys: list[ft.Control]) -> ft.Control:
    return column([row(keys[start : start + 4], 6) for start in range(0, len(keys), 4)], 6)
