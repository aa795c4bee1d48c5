"""The list behind the keypad's title, for when the wrong name was tapped."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.entry.round_taps import RoundTaps
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import Screen
from dos_app.ui.widgets.basics import BOLD, icon, row, text
from dos_app.ui.widgets.buttons import card_button
from dos_app.ui.widgets.look import colors
from dos_app.ui.widgets.people import avatar
from dos_rules.scoring import PlayerId


class WhoWentOut(Screen):
    """The screen that changes a round's winner, and returns to the keypad with its cards kept."""

    full = True

    def __init__(self, keypad: Screen, taps: RoundTaps) -> None:
        super().__init__(keypad.ui)
        self._keypad, self._taps = keypad, taps
        self._draft, self._game = taps.current

    @property
    def gone(self) -> bool:
        return self._keypad.gone

    def why_gone(self) -> str:
        return self._keypad.why_gone()

    def update(self) -> None:
        self._draft, self._game = self._taps.current

    def draw(self) -> ft.Control:
        present, roster = self._draft.present(self._game), self.stored.roster
        tokens = roster.tokens_at(self._game.seats)

        def player(seat: PlayerId) -> ft.Control:
            name, is_winner = roster.label(seat), seat == self._draft.round.winner
            parts = [
                avatar(tokens[seat]),
                text(name, 18, weight=BOLD, max_scale=1.4, expand=True),
                icon(ft.Icons.CHECK, colors().ink) if is_winner else None,
            ]
            said = _("{name} went out").format(name=name)
            choose = partial(self._choose, seat)
            return card_button(row(parts, 12), choose, said, selected=is_winner, padding=12)

        top = header(_("Who went out?"), back=self.ui.nav.back)
        return frame(self.ui, top, [player(seat) for seat in self._game.seats if seat in present])

    def _choose(self, seat: PlayerId) -> None:
        if seat != self._taps.current[0].round.winner:
            self._taps.set_winner(seat)
        self.ui.nav.back()
