"""What can I play: entering the Center Row and a hand."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.referee.advice import AdviceScreen
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import (
    MEDIUM,
    column,
    flow,
    handler,
    icon,
    note,
    panel,
    part,
    row,
    text,
)
from dos_app.ui.widgets.buttons import Tone, button, icon_button, pressable
from dos_app.ui.widgets.cards import card_to_tap, outline
from dos_app.ui.widgets.look import TOUCH, colors, look
from dos_app.words.cards import card_name, refuse_too_many
from dos_rules import Card

ROW, HAND = 0, 1


class Position:
    """The referee's second question: it holds the Center Row and the hand as they are entered."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._cards: tuple[list[Card], list[Card]] = ([], [])
        self._adding_to = ROW
        self._chose = False  # or else the third card went to the hand unasked

    @property
    def is_filling_hand(self) -> bool:
        return self._adding_to == HAND

    def pick(self, card: Card) -> None:
        self._check_deck(card)
        self._cards[self._adding_to].append(card)
        # The row usually has two cards; for more, it has a place to tap.
        if not self._chose and len(self._cards[ROW]) == 2:
            self._adding_to = HAND

    def take_back(self) -> None:
        place = self._adding_to if self._cards[self._adding_to] else ROW
        del self._cards[place][-1:]
        self._choose(place)

    def draw(self, height: float) -> ft.Control:
        """Draw the two trays and their buttons, for a space of this height."""
        may_move = not self._chose and len(self._cards[HAND]) == 1
        # A phone's cards are small, so that a hand fits on a line or two.
        width = 80 if look().spacious else 64 if height > 340 and look().pane_width > 460 else 35
        trays = [
            part(self._tray, place, tuple(cards), place == self._adding_to, may_move, width)
            for place, cards in enumerate(self._cards)
        ]
        ready, begun = all(self._cards), any(self._cards)
        clear = icon_button(ft.Icons.REFRESH, _("Clear"), self._clear if begun else None)
        name, advise = _("Show my best turn"), self._advise if ready else None
        if height >= 230:
            show = button(name, advise, Tone.MAIN, max_scale=1.15, expand=1)
            gap = 20 if look().spacious else 10
            return column([ft.Container(), *trays, row([show, clear], 4)], gap)
        # With no room for a line of their own, the buttons stand beside the trays.
        palette = colors()
        arrow = icon(ft.Icons.ARROW_FORWARD, palette.on_accent if ready else None)
        fill = palette.accent if ready else palette.line
        show = pressable(
            arrow, advise, name, width=TOUCH, height=TOUCH, bgcolor=fill, border_radius=22
        )
        lines = zip(trays, (clear, show), strict=True)
        return column([row([ft.Container(tray, expand=True), end], 4) for tray, end in lines], 4)

    def _tray(
        self, place: int, cards: tuple[Card, ...], active: bool, may_move: bool, width: float
    ) -> ft.Control:
        palette, choose = colors(), partial(self._choose, place)
        name = _("Center Row") if place == ROW else _("My hand")
        remove = _("Remove {card} from the row") if place == ROW else _("Remove {card}")
        title = pressable(
            text(name, 14, palette.accent if active else palette.ink, MEDIUM, max_scale=1),
            choose,
            selected=active,
            ink=False,
            width=52,
            height=width * 1.3 + 1.5,
            alignment=ft.Alignment.CENTER_LEFT,
        )
        laid = [
            card_to_tap(
                card,
                remove.format(card=card_name(card)),
                partial(self._remove, place, card),
                width,
            )
            for card in cards
        ]
        if place == HAND and may_move:
            to_row = _("Move to the row")
            symbol, padding = ft.Icons.ARROW_UPWARD, ft.Padding(8, 12, 10, 12)
            laid.append(
                icon_button(symbol, to_row, self._move)
                if look().narrow  # where a second line would push the row out of view
                else button(
                    to_row, self._move, Tone.PLAIN, symbol=symbol, max_scale=1, padding=padding
                )
            )
        elif not active:
            add = _("Add to the row") if place == ROW else _("Add to my hand")
            plus = outline(width, palette.accent, ft.Icons.ADD)
            words = (
                text(add, 14, palette.accent, MEDIUM, max_scale=1)
                if len(cards) < (3 if look().pane_width >= 380 else 1)
                else None
            )
            room = ft.Padding.symmetric(horizontal=4.5, vertical=1)
            laid.append(pressable(row([plus, words], 6, tight=True), choose, add, padding=room))
        # Translators: "its" is the hand or the Center Row.
        hint = note(_("Tap its cards"), max_scale=1.15)
        tray = panel(
            row([title, flow(laid or [hint], 0, expand=True)], 2),
            padding=ft.Padding.only(left=10, right=2, top=1, bottom=1),
            border=ft.Border.all(2.5, palette.accent if active else palette.panel),
        )
        return ft.GestureDetector(tray, on_tap=handler(choose), exclude_from_semantics=True)

    def _choose(self, place: int) -> None:
        self._adding_to, self._chose = place, place == HAND or len(self._cards[ROW]) >= 2

    def _move(self) -> None:
        self._cards[ROW].extend(self._cards[HAND])
        self._cards[HAND].clear()

    def _remove(self, place: int, card: Card) -> None:
        if card in self._cards[place]:
            self._cards[place].remove(card)
        self._choose(place)

    def _clear(self) -> None:
        self._cards, self._adding_to, self._chose = ([], []), ROW, False

    def _check_deck(self, *more: Card) -> None:
        refuse_too_many([*self._cards[ROW], *self._cards[HAND], *more], self._ui.rules.decks)

    def _advise(self) -> None:
        self._check_deck()  # the game may have gone back to one deck
        self._ui.nav.open(AdviceScreen(self._ui, *map(tuple, self._cards)))
