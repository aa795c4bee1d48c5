"""Choosing who won a game with no rounds, where its scores are missing or do not say."""

from functools import partial

import flet as ft

from dos_app.errors import UserError
from dos_app.i18n import _
from dos_app.screens.shared.setup.seating import Place, Seating
from dos_app.ui.widgets.basics import panel
from dos_app.ui.widgets.buttons import chip, choices
from dos_app.words.games import of_side
from dos_app.words.names import side_name
from dos_rules.game import MIN_PLAYERS


class WinnerChoice:
    """A chip for each side. A tap moves the win, so a tie has to be asked for."""

    def __init__(self, seating: Seating) -> None:
        self._seating = seating
        self._is_tie = len(self._chosen) > 1

    @property
    def _chosen(self) -> list[list[Place]]:
        return [side for side in self._seating.sides if any(place.won for place in side)]

    def draw(self) -> ft.Control | None:
        if len(sides := self._seating.sides) < MIN_PLAYERS:
            return None
        chips = [self._chip(side) for side in sides]
        chips.append(chip(_("A tie"), self._toggle_tie, self._is_tie))
        title = (
            _("Who tied for the win") if self._is_tie else _("Who won, if the scores do not say")
        )
        return panel(choices(title, chips), key="winner")

    def _chip(self, side: list[Place]) -> ft.Control:
        names = {place.player.id: self._seating.label(place) for place in side}
        won, tied = (_("{name} won"), _("{names} won")), (_("{name} tied"), _("{names} tied"))
        label = of_side((*names,), names, *(tied if self._is_tie else won))
        choose = partial(self._choose, side)
        return chip(side_name((*names,), names), choose, side in self._chosen, label=label)

    def check(self) -> None:
        if self._is_tie and len(self._chosen) < 2:
            raise UserError(_("Choose the players who tied."))

    def _choose(self, side: list[Place]) -> None:
        won = side not in self._chosen
        if not self._is_tie:
            self._set_all(won=False)
        for place in side:
            place.won = won

    def _toggle_tie(self) -> None:
        self._is_tie = not self._is_tie
        if not self._is_tie:
            self._set_all(won=False)
        elif len(self._seating.sides) == 2:  # a tie can only be between these two
            self._set_all(won=True)

    def _set_all(self, won: bool) -> None:
        for place in self._seating.places:
            place.won = won
