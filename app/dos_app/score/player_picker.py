"""Choosing a player: a remembered one, or a name typed in."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.session.players import player_named
from dos_app.session.typed import MAX_NAME, clean_name
from dos_app.ui.context import Ui
from dos_app.ui.field import Field
from dos_app.ui.look import look
from dos_app.ui.widgets import button, chip, column, flow, row
from dos_app.words.games import names_of
from dos_storage.model import Player

OFFERED = 12  # the most recent; anyone else is found by typing their name


class PlayerPicker:
    def __init__(
        self, ui: Ui, seated: Callable[[], Sequence[str]], take: Callable[[Player], None]
    ) -> None:
        """`seated` gives the names already at the table."""
        self.field = Field()
        self._ui = ui
        self._seated = seated
        self._take = take

    def draw(self) -> ft.Control:
        roster = self._ui.stored.roster
        taken = self._seated()
        recent = [
            player
            for player in reversed(list(roster.players.values()))
            if not (player.removed or player.merged_into or player.name in taken)
        ][:OFFERED]
        names = names_of((player.id for player in recent), roster)
        chips = [
            chip(
                names[player.id],
                partial(self._pick, player),
                label=_("Add {name}").format(name=names[player.id]),
                symbol=ft.Icons.ADD,
            )
            for player in sorted(recent, key=lambda player: player.name.casefold())
        ]
        typed = self.field.draw(_("Player's name"), self._add_and_go_on, expand=not look().large)
        add = button(_("Add"), self._add_and_go_on, label=_("Add player"))
        if look().large:
            entry: ft.Control = column([typed, add], key="typed")
        else:
            beside = ft.Container(add, padding=ft.Padding.only(top=2))
            entry = row(
                [typed, beside], key="typed", vertical_alignment=ft.CrossAxisAlignment.START
            )
        return column([entry, flow(chips) if chips else None], 10, key="picker")

    def add_typed(self) -> None:
        roster = self._ui.stored.roster
        self._take(self.field.read(lambda typed: player_named(roster, typed, self._seated())))
        self.field.clear()

    def _add_and_go_on(self) -> None:
        try:
            self.add_typed()
        finally:
            self._ui.display.spawn(self.field.focus())

    def _pick(self, player: Player) -> None:
        clean_name(player.name[:MAX_NAME], self._seated())
        self._take(player)
