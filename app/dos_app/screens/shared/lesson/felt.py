"""Draws the cards of the lesson and of practice: the Center Row on green felt, and a hand."""

from collections.abc import Sequence

import flet as ft

from dos_app.i18n import _
from dos_app.ui.frame.layout import limited, panes, scroller
from dos_app.ui.frame.strip import messages
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import BOLD, Action, centered, column, panel, row, spoken, text
from dos_app.ui.widgets.buttons import pressable
from dos_app.ui.widgets.cards import face
from dos_app.ui.widgets.look import BOARD_INK, FELT, HIGHLIGHT, TOUCH, colors, look
from dos_rules import Card

MIDDLE = ft.MainAxisAlignment.CENTER
RING = 3  # around each card, and part of its touch target
LIFT = 10


def card_width(count: float, most: float) -> float:
    """The width at which this many cards fit on one line."""
    room = (min(look().width, 1100) / 2 if look().wide else look().pane_width) - 26
    tall_enough = look().height / (7 if look().wide else 10 if look().height < 640 else 8.5)
    return max(TOUCH - 2 * RING, min(most, tall_enough, room / max(1, count) - 2 * RING))


def table_card(
    card: Card, width: float, label: str, action: Action | None, is_marked: bool = False
) -> ft.Control:
    shown = face(card, width)
    # Without an edge, a green card would sink into the felt.
    shown.border = shown.border or ft.Border.all(1.5, BOARD_INK)
    ring = {"padding": RING, "border_radius": 10, "bgcolor": HIGHLIGHT if is_marked else None}
    return pressable(shown, action, label, selected=is_marked, **ring)  # type: ignore[arg-type]


def felt(stacks: Sequence[ft.Control]) -> ft.Control:
    title = spoken(centered(_("Center Row"), 14, BOARD_INK, max_scale=1.15), header=True)
    laid = row(stacks, 6, alignment=MIDDLE, vertical_alignment=ft.CrossAxisAlignment.START)
    return panel(
        column([title, laid], 4),
        FELT,
        padding=ft.Padding(4, 6, 4, 8 if look().height < 640 else 16),
        key="felt",
    )


def hand(title: str, cards: Sequence[ft.Control], lifted: Sequence[int] = ()) -> ft.Control:
    places = [
        ft.Container(card, padding=ft.Padding(0, *((0, 0, LIFT) if n in lifted else (LIFT, 0, 0))))
        for n, card in enumerate(cards)
    ]
    caption = spoken(centered(title, 14, colors().muted, max_scale=1.15), header=True)
    return column([row(places, 0, alignment=MIDDLE), caption], 0, key="hand")


def empty_place(width: float) -> ft.Control:
    return ft.Container(width=width + 2 * RING, height=width * 1.3 + 2 * RING)


def feedback(title: str, words: str, is_right: bool | None) -> ft.Control:
    """Draw the answer to a try. A wrong one is gold, not red, so as not to scold."""
    palette = colors()
    fill, ink = {
        True: (palette.good, palette.on_good),
        False: (palette.gold, palette.on_gold),
        None: (palette.panel, palette.ink),
    }[is_right]
    lines = [text(title, 18, ink, BOLD, max_scale=1.15), text(words, 16, ink, max_scale=1.3)]
    shown = panel(column(lines, 2), fill, padding=ft.Padding.symmetric(horizontal=14, vertical=10))
    return spoken(shown, f"{title} {words}", live_region=True)


def felt_frame(
    ui: Ui,
    top: ft.Control,
    words: Sequence[ft.Control | None],
    cards: Sequence[ft.Control],
    foot: ft.Control,
) -> ft.Control:
    """Lay out a scene. The words take the room that is left, so no card moves as they change."""
    below = [messages(ui), ft.Container(foot, key="foot"), ft.Container(height=2)]
    middle = ft.Container(scroller(words, tight=True), alignment=ft.Alignment.CENTER, expand=True)
    if look().wide:
        left = column([middle, *below], expand=True)
        right = column(cards, expand=True, alignment=MIDDLE)
        return limited(column([top, panes(left, right)], 4), 1100)
    return limited(column([top, middle, *cards, *below], 6), 640)
