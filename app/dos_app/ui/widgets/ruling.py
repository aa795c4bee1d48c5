"""Draws the cards that illustrate a ruling."""

from itertools import zip_longest

import flet as ft

from dos_app.i18n import _, ngettext
from dos_app.ui.widgets.basics import BOLD, centered, column, row, spoken
from dos_app.ui.widgets.cards import face, outline
from dos_app.words.cards import card_name, card_names
from dos_app.words.rulings import Picture


def pictured(picture: Picture, width: float, ink: str) -> ft.Control:
    def sign(symbol: ft.IconData) -> ft.Control:
        return ft.Container(ft.Icon(symbol, color=ink, size=width / 2), height=width * 1.3)

    def group(parts: list[ft.Control]) -> ft.Control:
        return row(parts, 4, tight=True, vertical_alignment=ft.CrossAxisAlignment.START)

    def named(cards: ft.Control, name: str) -> ft.Control:
        both = [cards, centered(name, 12, ink, max_scale=1.15)]
        return column(both, 2, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER)

    groups, said = [], []
    for play in picture.turn.plays:
        played = [face(card, width) for card in play.cards]
        groups.append(group([*played, sign(ft.Icons.ARROW_FORWARD), face(play.center, width)]))
        words = _("{cards} on {center}")
        said.append(words.format(cards=card_names(play.cards), center=card_name(play.center)))
    held: list[ft.Control] = []
    for card, count in zip_longest(picture.cards, picture.captions):
        assert card
        caption = None if count is None else centered(count, width / 2.4, ink, BOLD, max_scale=1)
        held.append(column([face(card, width), caption], 2, width=width))
        said.append(card_name(card) + ("" if count is None else f": {count}"))
    if held:
        groups.append(named(group(held), _("in the hand")) if groups else group(held))
    if picture.drawn:
        new = ngettext("{count} new card", "{count} new cards", picture.drawn)
        said.append(new := new.format(count=picture.drawn))
        groups.append(
            named(group([outline(width, ink, ft.Icons.ADD) for _card in range(picture.drawn)]), new)
        )
    shown = row(
        groups, 22, wrap=True, run_spacing=8, vertical_alignment=ft.CrossAxisAlignment.START
    )
    return spoken(shown, ", ".join(said), image=True)
