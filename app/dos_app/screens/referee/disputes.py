"""What tables argue about, each with a ruling to hold up."""

import re
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.ui.frame.layout import frame
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import (
    BOLD,
    MEDIUM,
    badge,
    column,
    flow,
    heading,
    icon,
    panel,
    part,
    row,
    scroll_key,
    spoken,
    text,
)
from dos_app.ui.widgets.buttons import card_button
from dos_app.ui.widgets.look import BOARD, BOARD_INK, HIGHLIGHT, colors, look
from dos_app.ui.widgets.ruling import pictured
from dos_app.words.rulings import Ruling, Topic, basis_name, rulings

_SYMBOLS = {
    Topic.FORGOT_DOS: ft.Icons.CAMPAIGN_OUTLINED,
    Topic.KEEP_BONUS: ft.Icons.CARD_GIFTCARD,
    Topic.TWO_BONUSES: ft.Icons.FILTER_2,
    Topic.OUT_ON_BONUS: ft.Icons.LOGOUT,
    Topic.EMPTY_HAND: ft.Icons.WAVING_HAND_OUTLINED,
    Topic.TWO_ONES: ft.Icons.FILTER_1,
    Topic.AFTER_DRAWING: ft.Icons.LIBRARY_ADD_OUTLINED,
    Topic.PASSING_TWO: ft.Icons.TIMER_OUTLINED,
    Topic.WILD_FOR_DEAL: ft.Icons.EXPOSURE_ZERO,
    Topic.TIE_FOR_DEAL: ft.Icons.BALANCE,
    Topic.PILE_EMPTY: ft.Icons.LAYERS_CLEAR_OUTLINED,
    Topic.NUMBER_IN_ROW: ft.Icons.TAG,
    Topic.DOS_IN_ROW: ft.Icons.PALETTE_OUTLINED,
    Topic.WONT_MATCH: ft.Icons.BACK_HAND_OUTLINED,
    Topic.WILD_POINTS: ft.Icons.CALCULATE_OUTLINED,
    Topic.WHO_DEALS: ft.Icons.STYLE_OUTLINED,
    Topic.WHO_WINS: ft.Icons.EMOJI_EVENTS_OUTLINED,
}


class Disputes:
    """The list of common arguments. Tapping one shows its ruling in large type."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._chosen: Topic | None = None
        self._taps = 0  # counted so that each tap scrolls the ruling into view again

    def draw(self, top: ft.Control) -> ft.Control:
        every = rulings(self._ui.rules)
        listed = [
            part(self._row, topic, ruling.title, topic is self._chosen, key=topic.name)
            for topic, ruling in every.items()
        ]
        key = f"ruling-{self._taps}"
        shown = self._ruling(every[self._chosen]) if self._chosen else heading(_("What happened?"))
        body = [ft.Container(shown, key=scroll_key(key))]
        if self._chosen is None:
            return frame(self._ui, top, [*body, *listed])
        return frame(self._ui, top, body, side=listed, reveal=key)

    def _ruling(self, ruling: Ruling) -> ft.Control:
        answer, width = ruling.answer.rstrip("."), look().pane_width
        longest = max(map(len, answer.split()))
        size = min(44 if width > 460 else 32, (width - 60) / longest / 0.6)
        is_short, is_long = look().short, len(answer) > 36 and width < 460
        size = min(size, 22 if is_short else 26) if is_short or is_long else size
        parts = [
            spoken(text(ruling.title, 14, BOARD_INK, max_scale=1.3)),
            spoken(
                text(re.sub(r"(?<=\d), ", "\n", answer), size, HIGHLIGHT, BOLD, max_scale=1),
                answer,
                live_region=True,
            ),
            pictured(ruling.picture, 30 if is_short else 54 if width > 460 else 42, BOARD_INK),
            spoken(text(ruling.reason, 14 if is_short else 16, BOARD_INK, max_scale=1.4)),
            spoken(flow([badge(basis_name(ruling.basis), BOARD_INK, BOARD, max_scale=1.3)])),
        ]
        return panel(
            column(parts, 6 if is_short else 10),
            BOARD,
            padding=16,
            border=ft.Border.all(1, colors().line),
        )

    def _row(self, topic: Topic, title: str, is_chosen: bool) -> ft.Control:
        parts = [
            icon(_SYMBOLS[topic], colors().accent if is_chosen else None, 22),
            text(title, 16, weight=MEDIUM, max_scale=1.5, expand=True),
            icon(ft.Icons.CHECK if is_chosen else ft.Icons.CHEVRON_RIGHT),
        ]
        choose = partial(self._choose, topic)
        padding = ft.Padding(14, 12, 8, 12)
        return card_button(row(parts, 12), choose, title, selected=is_chosen, padding=padding)

    def _choose(self, topic: Topic) -> None:
        self._chosen, self._taps = topic, self._taps + 1
