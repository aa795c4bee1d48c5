"""The app's own card faces. Each color has a shape, so color is never the only sign."""

import math
from collections.abc import Sequence
from typing import Any

import flet as ft

from dos_app.i18n import _
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import BOLD, CENTER, Action, column, row, spoken, text
from dos_app.ui.widgets.buttons import pressable
from dos_app.ui.widgets.look import (
    BOARD,
    BOARD_INK,
    CARD_COLORS,
    WILD_INK,
    WILD_STRIPE,
    colors,
    look,
    sized,
)
from dos_app.words.cards import card_name, card_names
from dos_rules import Card, Color, Rank

# What each key of a real keyboard stands for.
RANK_KEYS = {str(rank): rank for rank in Rank} | {
    "0": Rank.TEN,
    "2": Rank.WILD_DOS,
    "D": Rank.WILD_DOS,
}

_SHAPES = {
    Color.RED: ft.Icons.CIRCLE,
    Color.YELLOW: ft.Icons.STAR,
    Color.GREEN: ft.Icons.PLAY_ARROW,
    Color.BLUE: ft.Icons.SQUARE,
}


def paint(card: Card) -> tuple[str, str]:
    """The face's color and its ink."""
    if card.color:
        return CARD_COLORS[card.color]
    return (colors().wild, WILD_INK) if card.rank.is_wild else (colors().panel, colors().ink)


def print_on(card: Card, size: float) -> ft.Control:
    ink = paint(card)[1]
    is_dos = card.rank is Rank.WILD_DOS
    number = text(card.rank, size * (0.68 if is_dos else 1), ink, BOLD, max_scale=1, no_wrap=True)
    if card.color is None:
        return number
    shape = light.Icon(_SHAPES[card.color], color=ink, size=size * 0.5, left=size / 7, top=size / 7)
    if card.color is Color.GREEN:  # the icons have no filled triangle that points up
        shape.rotate, shape.scale = -math.pi / 2, 1.5
    return ft.Stack([light.Container(number, alignment=ft.Alignment(0, 0.3)), shape])


def card_box(card: Card, radius: float = 7) -> dict[str, Any]:
    """What makes a container look like this card."""
    if card.rank is Rank.WILD_DOS:
        border: ft.Border | None = ft.Border.all(2, WILD_STRIPE)
    else:
        border = None if card.color else ft.Border.all(1, colors().edge)
    return {
        "bgcolor": paint(card)[0],
        "border": border,
        "border_radius": radius,
        "alignment": CENTER,
    }


def face(card: Card, width: float = 36) -> ft.Container:
    return light.Container(
        print_on(card, width * 0.5), width=width, height=width * 1.3, **card_box(card)
    )


def outline(width: float, color: str, symbol: ft.IconData | None = None) -> ft.Container:
    """The place of a card that is still to come."""
    inside = light.Icon(symbol, color=color, size=width * 0.55) if symbol else None
    edge = ft.Border.all(1.5, color)
    return light.Container(
        inside, width=width, height=width * 1.3, border=edge, border_radius=7, alignment=CENTER
    )


def card_back(width: float) -> ft.Control:
    back = outline(width, BOARD_INK, ft.Icons.STYLE)
    back.bgcolor = BOARD
    return back


def small_card(rank: Rank) -> ft.Control:
    """For the round log, where a whole round shares a line."""
    card, is_dos = Card(rank), rank is Rank.WILD_DOS
    number = text(rank, 11 if is_dos else 12, paint(card)[1], BOLD, max_scale=1.4, no_wrap=True)
    width = sized(30 if is_dos else 20, 1.4)
    return light.Container(number, width=width, height=sized(27, 1.4), **card_box(card, 4))


def shown_card(card: Card, width: float = 36) -> ft.Control:
    return spoken(face(card, width), card_name(card))


def card_to_tap(card: Card, label: str, action: Action, width: float = 35) -> ft.Control:
    """A small card inside a full-size touch target."""
    return pressable(
        face(card, width),
        action,
        label,
        ink=False,
        padding=ft.Padding.symmetric(horizontal=4.5, vertical=1),
    )


def fan(cards: list[Card]) -> ft.Control:
    faces = [face(card, 42) for card in cards]
    for place, held in enumerate(faces):
        turn = place - (len(cards) - 1) / 2
        held.left, held.top, held.rotate = 6 + 28 * place, 2 + 4 * abs(turn), turn * 0.22
    return ft.Stack([*faces], width=26 + 28 * len(cards), height=66)


def shown_play(
    center: Card, cards: Sequence[Card], words: ft.Control, stacked: bool = False
) -> ft.Control:
    """The cards played, an arrow, and the Center Row card that they go on, with words."""
    arrow = light.Icon(ft.Icons.ARROW_FORWARD, color=colors().muted, size=18)
    faces = [*(face(card, 34) for card in cards), arrow, face(center, 34)]
    said = _("{cards} on {center}").format(cards=card_names(cards), center=card_name(center))
    if stacked or look().large or look().pane_width < 340:
        return column([spoken(row(faces, 4), said), spoken(words)], 4)
    picture = row(faces, 4, width=132, alignment=ft.MainAxisAlignment.END)
    return row([spoken(picture, said), spoken(words, expand=True)], 12)
