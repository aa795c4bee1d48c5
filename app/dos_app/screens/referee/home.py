"""The Referee tab's first screen: two questions that share a card picker, and the disputes."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.referee.check import MatchCheck
from dos_app.screens.referee.picker import grid_for, picker
from dos_app.screens.referee.position import Position
from dos_app.screens.shared.disputes import Disputes
from dos_app.screens.shared.second_edition import open_second_edition
from dos_app.ui.frame.layout import (
    MARGIN,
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
from dos_app.ui.widgets.look import BAR_HEIGHT, RAIL_WIDTH, colors, look
from dos_rules import Card, Color

TABS_HEIGHT = 80
LEAST_ANSWER = 156  # the height in which the cards picked and a verdict fit
WIDEST = 1100


class RefereeHome(Screen):
    """The screen that switches between the match check, the best turn and the disputes."""

    starts_afresh = True  # the next argument is about other cards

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
            return ft.Container(self._disputes.draw(top, self.ui.rules), key="disputes")
        return self._beside_keys(top) if look().wide else self._above_keys(top)

    def _answer(self, height: float) -> ft.Control:
        question = self._questions[self._chosen]
        drawn = ft.Container(question.draw(height), key=f"question-{self._chosen}")
        # A long hand on a small phone scrolls by itself, so that its newest card shows.
        follows = isinstance(question, Position) and question.is_filling_hand
        return scrolls([drawn], auto_scroll=follows)

    def _beside_keys(self, top: ft.Control) -> ft.Control:
        width = min(look().width - RAIL_WIDTH, WIDEST) - 3 * MARGIN
        gap = 12 if look().spacious else 4
        room = look().height - 2 * gap
        keys = part(picker, self._pick, grid_for(width / 2, room, room), key="picker")
        answer = self._answer(look().height - TABS_HEIGHT)
        left = column([top, answer, messages(self.ui)], 4, expand=1)
        right = ft.Container(
            scroller([keys], spacing=0), expand=1, padding=ft.Padding.only(top=gap)
        )
        return limited(panes(left, right), WIDEST)

    def _above_keys(self, top: ft.Control) -> ft.Control:
        """The answer takes what room the keys leave, so that they never move under the thumb."""
        room = look().height - BAR_HEIGHT - TABS_HEIGHT
        grid = grid_for(look().pane_width - 2 * MARGIN, room - LEAST_ANSWER, room * 0.6)
        height = min(grid.height + 4, room * 0.75)  # on the very smallest screen the keys scroll
        keys = scroller([part(picker, self._pick, grid, key="picker")], spacing=0)
        below = [messages(self.ui), ft.Container(keys, height=height, key="keys")]
        return limited(column([top, self._answer(room - height), *below], 4), 640)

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
        # Translators: a match is a play of cards on a Center Row card, never a game.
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
