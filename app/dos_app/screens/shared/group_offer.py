"""Offers to make a group of people who keep playing together."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.session import groups
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import column, flow, panel, spoken, text
from dos_app.ui.widgets.buttons import Tone, button
from dos_app.words.groups import some_names
from dos_rules.scoring import PlayerId


class GroupOffer:
    """A small panel for any screen, which calls `update` and `draw` from its own."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._players: tuple[PlayerId, ...] = ()
        self._read_at: object = None

    def update(self) -> None:
        stored = self._ui.stored
        if self._ui.can_score and self._read_at != (now := (stored.version, stored.roster)):
            self._players, self._read_at = groups.regulars(stored), now

    def draw(self) -> ft.Control | None:
        if not self._players:
            return None
        ui, players = self._ui, self._players
        words = _("{names} often play together. As a group they get a ranking of their own.")
        said = text(words.format(names=some_names(players, ui.stored.roster)), 14, max_scale=1.5)
        answers = [
            button(_("Make a group"), partial(self._make, players)),
            button(_("No thanks"), lambda: ui.apply(groups.decline, players), Tone.PLAIN),
        ]
        return panel(column([spoken(said), flow(answers, 6)]), key="group offer")

    def _make(self, players: tuple[PlayerId, ...]) -> None:
        from dos_app.screens.shared.groups import EditGroup

        self._ui.nav.open(EditGroup(self._ui, players=players))
