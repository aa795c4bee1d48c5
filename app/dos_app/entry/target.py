"""Changing the target, or playing on past it."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.session import games
from dos_app.session.typed import whole_number
from dos_app.ui.context import Ui
from dos_app.ui.field import Field
from dos_app.ui.layout import frame, header
from dos_app.ui.screen import Screen
from dos_app.ui.widgets import Tone, big_button, button, flow, remark
from dos_app.words.games import first_to
from dos_rules import Game, HouseRules

TARGETS = (HouseRules().target, 222)


def play_on(ui: Ui, game: Game) -> None:
    if game.won_in is None:
        ui.apply(games.reopen, game.id)
        ui.nav.go_to_scoreboard()
    else:
        ui.nav.open(TargetScreen(ui, game.id))


class TargetScreen(Screen):
    def __init__(self, ui: Ui, game_id: str) -> None:
        super().__init__(ui)
        self._id = game_id
        self._field = Field(number=True)

    @property
    def gone(self) -> bool:
        return self.stored.find(self._id) is None

    @property
    def game(self) -> Game:
        return games.find(self.stored, self._id)

    def draw(self) -> ft.Control:
        game = self.game
        title = _("Play on") if game.is_over else _("Target")
        top = _("The top score is {score}").format(score=max(game.totals.values()))
        about = f"{first_to(game.rules)} · {top}"
        offers = [
            button(
                _("Play to {target}").format(target=target), partial(self._set, target), Tone.MAIN
            )
            for target in self._suggestions()
        ]
        warning = remark(_("Playing on gives up the win: the new target decides."))
        body = [
            warning if game.is_over else None,
            flow(offers),
            ft.Container(),
            self._field.draw(_("Another target"), self._set_typed),
        ]
        foot = [big_button(_("Set target"), self._set_typed, Tone.SOFT)]
        return frame(self.ui, header(title, about, self.ui.nav.back), body, foot)

    def _suggestions(self) -> list[int]:
        target, top = self.game.rules.target, max(self.game.totals.values())
        first = (max(target, top) // 50 + 1) * 50
        usual = [] if self.game.is_over else [n for n in TARGETS if top < n != target]
        return sorted({*usual, first, first + 50, first + 150})

    def _set(self, target: int) -> None:
        self.ui.apply(games.set_target, self._id, target)
        self.ui.nav.go_to_scoreboard()

    def _set_typed(self) -> None:
        self._field.read(lambda typed: self._set(whole_number(typed)))
