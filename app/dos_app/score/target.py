"""Changing the target, or playing on past it."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.score.house_rules import TARGETS
from dos_app.session.typed import whole_number
from dos_app.shell.visit import Visit
from dos_app.ui.field import Field
from dos_app.ui.layout import frame, header
from dos_app.ui.screen import GameScreen
from dos_app.ui.widgets import Tone, big_button, button, flow
from dos_app.words.games import first_to


class TargetScreen(GameScreen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._field = Field(number=True)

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
        body = [
            flow(offers),
            ft.Container(),
            self._field.draw(_("Another target"), self._set_typed),
        ]
        foot = [big_button(_("Set target"), self._set_typed, Tone.SOFT)]
        return frame(self.visit, header(title, about, self.visit.back), body, foot)

    def _suggestions(self) -> list[int]:
        target, top = self.game.rules.target, max(self.game.totals.values())
        first = (max(target, top) // 50 + 1) * 50
        usual = [] if self.game.is_over else [n for n in TARGETS if top < n != target]
        return sorted({*usual, first, first + 50, first + 150})

    def _set(self, target: int) -> None:
        self.session.set_target(target)
        self.visit.go_to_scoreboard()

    def _set_typed(self) -> None:
        self._field.read(lambda typed: self._set(whole_number(typed)))
