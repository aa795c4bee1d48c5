"""Choosing who won a game with no rounds, where its scores are missing or do not say."""

from functools import partial

import flet as ft

from dos_app.errors import UserError
from dos_app.i18n import _
from dos_app.screens.shared.setup.seating import Place, Seating
from dos_app.ui.widgets.basics import panel
from dos_app.ui.widgets.buttons import chip, choices
from dos_rules.game import MIN_PLAYERS


class WinnerChoice:
    """A chip for each seat. A tap moves the win, so a tie has to be asked for."""

    def __init__(self, seating: Seating) -> None:
        self._seating = seating
        self._is_tie = len(self._chosen) > 1

    @property
    def _chosen(self) -> list[Place]:
        return [place for place in self._seating.places if place.won]

    def draw(self) -> ft.Control | None:
        if len(places := self._seating.places) < MIN_PLAYERS:
            return None
        said = _("{name} tied") if self._is_tie else _("{name} won")
        chips = [
            chip(name, partial(self._choose, place), place.won, label=said.format(name=name))
            for place, name in zip(places, map(self._seating.label, places), strict=True)
        ]
        chips.append(chip(_("A tie"), self._toggle_tie, self._is_tie))
        title = (
            _("Who tied for the win") if self._is_tie else _("Who won, if the scores do not say")
        )
        return panel(choices(title, chips), key="winner")

    def check(self) -> None:
        if self._is_tie and len(self._chosen) < 2:
            raise UserError(_("Choose the players who tied."))

    def _choose(self, place: Place) -> None:
        won = not place.won
        if not self._is_tie:
            self._set_all(won=False)
        place.won = won

    def _toggle_tie(self) -> None:
        self._is_tie = not self._is_tie
        if not self._is_tie:
            self._set_all(won=False)
        elif len(self._seating.places) == 2:  # a tie can only be between these two
            self._set_all(won=True)

    def _set_all(self, won: bool) -> None:
        for place in self._seating.places:
            place.won = won
