"""Choosing a player: a remembered one, or a name typed in."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.session.players import most_recent, player_named
from dos_app.ui.buttons import Tone, button
from dos_app.ui.context import Ui
from dos_app.ui.field import Field
from dos_app.ui.look import look
from dos_app.ui.people import avatar
from dos_app.ui.widgets import CENTER, column, flow, icon, row
from dos_rules.refusal import Refused, Why
from dos_storage.model import Player, Roster

FIRST_OFFERED = 12


def label_of(player: Player, roster: Roster) -> str:
    """Also for someone who is not stored yet."""
    return roster.label(player.id) if player.id in roster.players else player.name


class PlayerPicker:
    def __init__(
        self, ui: Ui, seated: Callable[[], Sequence[Player]], take: Callable[[Player], None]
    ) -> None:
        self.field = Field()
        self.offered: int | None = FIRST_OFFERED
        self._ui = ui
        self._seated = seated
        self._take = take
        self._recent = most_recent(ui.stored)
        self._seated_before = self._seated_ids()

    def draw(self) -> ft.Control:
        players = self._ui.stored.roster.players
        ordered = (
            players.get(seat) for seat in dict.fromkeys([*self._recent, *list(players)[::-1]])
        )
        # Someone seated here keeps their chip, so that the next chip does not move.
        seated = self._seated_ids()
        listed = [p for p in ordered if p and not (p.removed or p.merged_into)]
        listed = [player for player in listed if player.id not in seated & self._seated_before]
        shown = listed[: self.offered]
        chips = [self._chip(player, player.id in seated) for player in shown]
        if len(shown) < len(listed):
            more = _("Show more ({count})").format(count=len(listed) - len(shown))
            chips.append(button(more, self._show_all, Tone.PLAIN))
        typed = self.field.draw(_("Player's name"), self._add_and_go_on, expand=not look().large)
        add = button(_("Add"), self._add_and_go_on, label=_("Add player"))
        if look().large:
            entry: ft.Control = column([typed, add], key="typed")
        else:
            beside = ft.Container(add, padding=ft.Padding.only(top=2))
            entry = row(
                [typed, beside], key="typed", vertical_alignment=ft.CrossAxisAlignment.START
            )
        return column([entry, flow(chips, 6) if chips else None], 10, key="picker")

    def add_typed(self) -> None:
        self.field.read(self._take_named)
        self.field.set("")

    def _take_named(self, typed: str) -> None:
        roster, seated = self._ui.stored.roster, self._seated()
        player = player_named(roster, typed, [label_of(other, roster) for other in seated])
        if player.id in self._seated_ids():
            raise Refused(Why.SEATED_TWICE, name=roster.label(player.id))
        self._take(player)

    def _seated_ids(self) -> set[str]:
        return {self._ui.stored.roster.person(player.id) for player in self._seated()}

    def _chip(self, player: Player, is_seated: bool) -> ft.Control:
        roster = self._ui.stored.roster
        name = roster.label(player.id)
        label = _("{name} is seated") if is_seated else _("Add {name}")
        tick = ft.Container(icon(ft.Icons.CHECK, size=18), width=24, height=24, alignment=CENTER)
        return button(
            name,
            None if is_seated else partial(self._pick, player),
            label=label.format(name=name),
            picture=tick if is_seated else avatar(roster.token(player.id), 24),
            padding=ft.Padding(10, 10, 14, 10),
        )

    def _show_all(self) -> None:
        self.offered = None

    def _add_and_go_on(self) -> None:
        try:
            self.add_typed()
        finally:
            self._ui.display.spawn(self.field.focus())

    def _pick(self, player: Player) -> None:
        if player.id not in self._seated_ids():  # two taps can arrive before a redraw
            self._take(player)
