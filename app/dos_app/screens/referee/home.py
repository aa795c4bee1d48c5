"""The Referee tab's first screen: two questions that share a card picker, and the disputes."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.referee.check import MatchCheck
from dos_app.screens.referee.disputes import Disputes
from dos_app.screens.referee.picker import picker, picker_height
from dos_app.screens.referee.position import Position
from dos_app.screens.shared.second_edition import open_second_edition
from dos_app.ui.frame.layout import (
    empty_state,
    frame,
    header,
    limited,
    panes,
    scroller,
    scrolls,
    tabs,
)
from dos_app.ui.frame.strip import messages
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import centered, column, part, row
from dos_app.ui.widgets.buttons import big_button, icon_button
from dos_app.ui.widgets.cards import RANK_KEYS
from dos_app.ui.widgets.look import BAR_HEIGHT, colors, look
from dos_rules import Card, Color

TABS_HEIGHT = 80


class RefereeHome(Screen):
    """The screen that switches between the match check, the best turn and the disputes."""

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._questions = (MatchCheck(ui), Position(ui))
        self._disputes = Disputes(ui)
        self._chosen = 0
        self._color: Color | None = None

    @property
    def takes_keys(self) -> bool:
        return self.ui.rules.knows_cards and self._chosen < len(self._questions)

    def draw(self) -> ft.Control:
        if not self.ui.rules.knows_cards:
            return ft.Container(self._no_ruling(), key="no-ruling")
        top = part(self._tabs, self._chosen, self.ui.nav.is_visiting, key="tabs")
        if self._chosen == len(self._questions):
            return ft.Container(self._disputes.draw(top), key="disputes")
        question = self._questions[self._chosen]
        answer = ft.Container(question.draw(), key=f"question-{self._chosen}")
        keys = part(picker, self._pick, key="picker")
        if look().wide:
            left = column([top, scrolls([answer]), messages(self.ui)], expand=38)
            above = ft.Padding.only(top=12 if look().spacious else 4)
            right = ft.Container(scrolls([keys]), expand=62, padding=above)
            if look().width < 700 or look().large or look().spacious:
                left.expand, right.expand = 1, 1
            return limited(panes(left, right), 1100)
        # The answer takes what room the keys leave, so that they never move under the thumb.
        room = look().height - BAR_HEIGHT - TABS_HEIGHT
        keys_height = picker_height(room - min(question.height, room * 0.6))
        parts = [
            top,
            scrolls([answer]),
            messages(self.ui),
            ft.Container(scroller([keys], spacing=0), height=keys_height, key="keys"),
        ]
        return limited(column(parts, 4), 640)

    def on_key(self, key: str) -> None:
        """A color's letter, then ranks: `r5`, `34`, `d`. The color holds until another is typed."""
        if key in list(Color):
            self._color = Color(key)
        elif key == "Backspace":
            self._questions[self._chosen].take_back()
        elif key in RANK_KEYS and not (card := Card(RANK_KEYS[key], self._color)).lacks_color:
            self._pick(card)

    def _no_ruling(self) -> ft.Control:
        ui = self.ui
        why = _("This table plays the Second Edition, which has other rules.")
        said = empty_state(ft.Icons.SPORTS, _("The referee is for the first edition"), why)
        known = big_button(_("See the known rules"), partial(open_second_edition, ui))
        top = header(_("Referee"), back=ui.nav.back if ui.nav.is_visiting else None)
        return frame(ui, top, [said], [known])

    def _tabs(self, chosen: int, with_back: bool) -> ft.Control:
        captions = [_("Check a match"), _("What can I play?"), _("Disputes")]
        strip = tabs(captions, chosen, self._choose)
        if with_back:
            back = icon_button(ft.Icons.ARROW_BACK, _("Back"), self.ui.nav.back)
            both = [back, ft.Container(strip, expand=True)]
            strip = row(both, 0, vertical_alignment=ft.CrossAxisAlignment.END)
        edition = centered(_("For the first edition"), 12, colors().muted, max_scale=1)
        return column([strip, edition], 2)

    def _choose(self, index: int) -> None:
        self._chosen = index

    def _pick(self, card: Card) -> None:
        for question in self._questions[self._chosen : self._chosen + 1]:
            question.pick(card)
