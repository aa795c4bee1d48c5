"""Draws the cards of the lesson and of practice: the Center Row on green felt, and a hand."""

from collections.abc import Sequence

import flet as ft

from dos_app.i18n import _
from dos_app.ui.frame.layout import limited, panes, scrolls
from dos_app.ui.frame.strip import messages
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import BOLD, Action, centered, column, panel, row, spoken, text
from dos_app.ui.widgets.buttons import pressable
from dos_app.ui.widgets.cards import face
from dos_app.ui.widgets.look import (
    BOARD_INK,
    FELT,
    HIGHLIGHT,
    MOTION_MILLISECONDS,
    TOUCH,
    colors,
    look,
)
from dos_rules import Card

MIDDLE = ft.MainAxisAlignment.CENTER
RING = 3  # around each card, and part of its touch target
LIFT = 10
WIDEST = 860
# A played card's width, and how far it reaches over its match and below it, in widths of the match.
PLAYED, OVER, BELOW = 0.8, 0.27, 0.82


def _is_sideways() -> bool:
    """Whether the screen is too low for the words to stand above the cards."""
    return look().wide and look().height < 640


def _table_width() -> float:
    return (look().width / 2 if _is_sideways() else min(look().width, WIDEST)) - 26


def _words_height() -> float:
    return max(190, look().height * 0.3) if look().large else max(150, min(172, look().height / 4))


def hand_width(count: int) -> float:
    """The width at which this many cards of a hand fit on one line."""
    tall_enough = look().height / (7 if _is_sideways() else 11 if look().height < 640 else 10)
    return max(TOUCH - 2 * RING, min(tall_enough, _table_width() / max(1, count) - 2 * RING))


def row_width(count: float) -> float:
    """The width at which this many cards fill the felt, with room for those played on them."""
    taken = 64 if _is_sideways() else 142 + _words_height()  # by the header, the words and the foot
    height = look().height - taken - (hand_width(1) * 1.3 + 40) - 44
    across = (_table_width() - 16) / count - 2 * RING - 6
    return max(TOUCH, min(height / (1.3 + BELOW), across, 180))


def _edged(card: Card, width: float) -> ft.Container:
    """Without an edge, a card would sink into the felt, or into one of its own color."""
    shown = face(card, width)
    shown.border = shown.border or ft.Border.all(1.5, BOARD_INK)
    return shown


def table_card(
    card: Card, width: float, label: str, action: Action | None, is_marked: bool = False
) -> ft.Control:
    ring = {"padding": RING, "border_radius": 10, "bgcolor": HIGHLIGHT if is_marked else None}
    return pressable(_edged(card, width), action, label, selected=is_marked, **ring)  # type: ignore[arg-type]


def stack(
    center: ft.Control,
    width: float,
    played: Sequence[Card] = (),
    label: str = "",
    action: Action | None = None,
) -> ft.Control:
    """Draw a card of the row with the cards played on it. With a `label` those can be tapped."""
    outer = width + 2 * RING
    below: ft.Control = ft.Container(width=outer, height=max(TOUCH, width * BELOW))
    if played and label:
        below = pressable(below, action, label, ink=False)
    # Both places are always there, out of sight towards the hand, so that a card can glide in.
    glide = ft.Animation(MOTION_MILLISECONDS, ft.AnimationCurve.EASE_OUT) if look().moves else None
    places = []
    for place in range(2):
        card = played[place] if place < len(played) else None
        lean = 2 * place - 1 if len(played) == 2 else 0.4
        shown = (
            ft.Semantics(content=_edged(card, width * PLAYED), exclude_semantics=True)
            if card
            else None
        )
        places.append(
            ft.Container(
                shown,
                left=RING + width * ((1 - PLAYED) / 2 + 0.33 * lean),
                top=RING + width * (1.3 - OVER),
                rotate=0.12 * lean,
                offset=ft.Offset(0, 0 if card else 1.5),
                animate_offset=glide,
                ignore_interactions=True,
            )
        )
    under = column([center, below], 0, width=outer, tight=True)
    return ft.Stack([under, *places], clip_behavior=ft.ClipBehavior.NONE)


def felt(stacks: Sequence[ft.Control], gap: float) -> ft.Control:
    """Draw the Center Row on a felt that takes all the room that is left."""
    title = spoken(centered(_("Center Row"), 14, BOARD_INK, max_scale=1.15), header=True)
    laid = row(stacks, gap, alignment=MIDDLE, vertical_alignment=ft.CrossAxisAlignment.START)
    both = column([title, laid], 6, alignment=MIDDLE)
    return panel(both, FELT, padding=4, expand=True, key="felt")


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
    """Lay out a scene. The words have a fixed room, so no card moves as they change."""
    below = [ft.Container(foot, key="foot"), ft.Container(height=2)]
    said = column([scrolls(words, alignment=MIDDLE), messages(ui)], 4)
    if _is_sideways():
        said.expand = True
        left = column([said, *below], expand=True)
        return limited(column([top, panes(left, column(cards, 2, expand=True))], 4), 1100)
    said.height = _words_height()
    return limited(column([top, said, *cards, *below], 6), WIDEST)
