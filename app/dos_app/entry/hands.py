"""The opponents' leftover cards, as they are entered."""

from functools import partial
from typing import Protocol

import flet as ft

from dos_app.i18n import _
from dos_app.ui.cards import card_to_tap
from dos_app.ui.look import colors, look
from dos_app.ui.widgets import (
    BOLD,
    MEDIUM,
    column,
    flow,
    handler,
    note,
    panel,
    part,
    pressable,
    row,
    scroll_key,
    text,
)
from dos_app.words.cards import rank_name
from dos_app.words.games import points_count
from dos_rules import Card, Rank
from dos_rules.scoring import PlayerId


class Hands(Protocol):
    def pick_hand(self, seat: PlayerId) -> None: ...

    def remove_card(self, seat: PlayerId, position: int, rank: Rank) -> None: ...


def hand_panel(
    hands: Hands, seat: PlayerId, name: str, cards: tuple[Rank, ...], points: int, active: bool
) -> ft.Control:
    pick = partial(hands.pick_hand, seat)
    palette, stacked = colors(), look().large
    who = text(name, 16, palette.accent if active else palette.ink, MEDIUM, max_scale=1.5, lines=2)
    subtotal = text(points, 18, weight=BOLD, max_scale=1.5)
    who.expand = stacked
    owner = pressable(
        row([who, subtotal]) if stacked else column([who, subtotal], 0),
        pick,
        _("{name}'s hand, {points}").format(name=name, points=points_count(points)),
        selected=active,
        ink=False,
        width=None if stacked else 84,
        padding=ft.Padding.symmetric(vertical=5),
    )
    laid = [part(_card, hands, seat, name, *placed) for placed in enumerate(cards)]
    hint = note(_("Tap their cards") if active else _("No cards yet"), max_scale=1.25)
    tray = flow(laid or [hint], 0, expand=not stacked)
    edge = palette.accent if active else palette.panel
    return ft.GestureDetector(
        panel(
            column([owner, tray], 0) if stacked else row([owner, tray], 4),
            padding=ft.Padding.only(left=12, right=6, top=4, bottom=4),
            border=ft.Border.all(2.5, edge),
        ),
        on_tap=handler(pick),
        exclude_from_semantics=True,
        key=scroll_key(seat),
    )


def _card(hands: Hands, seat: PlayerId, name: str, position: int, rank: Rank) -> ft.Control:
    label = _("Remove {name}'s {card}").format(name=name, card=rank_name(rank))
    return card_to_tap(Card(rank), label, partial(hands.remove_card, seat, position, rank))
