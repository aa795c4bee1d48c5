"""New game's row of chips, each of which seats a whole table: the last game's, or a group."""

from functools import partial
from typing import NamedTuple

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.setup.seating import Seating
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import column, flow, remark
from dos_app.ui.widgets.buttons import Tone, button, chip
from dos_rules.game import MAX_PLAYERS
from dos_storage.model.players import Player

FIRST_OFFERED = 6


class Lineup(NamedTuple):
    """The players whom one chip stands for."""

    group_id: str | None  # None for the last game's
    name: str
    players: list[Player]

    @property
    def fits(self) -> bool:
        return len(self.players) <= MAX_PLAYERS


class Lineups:
    """Draws the chips, and seats the players of the one that is tapped."""

    def __init__(self, ui: Ui, seating: Seating) -> None:
        self._ui, self._seating = ui, seating
        self._chosen: Lineup | None = None
        self._offered: int | None = FIRST_OFFERED

    @property
    def has_seated(self) -> bool:
        """Whether a chip's players were seated, so that adding more is not the main job."""
        return bool(self._chosen and self._chosen.fits)

    def seat_last_time(self) -> None:
        self._seat(next((one for one in self._all() if one.group_id is None), None))

    def recognize_seated(self) -> None:
        """Choose the chip whose players are seated, in a form that was kept over a reload."""
        self._chosen = next(filter(self._is_seated, self._all()), None)
        if self._chosen:
            self._seating.picker.start_again(self._chosen.players)

    def draw(self) -> ft.Control | None:
        lineups = self._all()
        shown = lineups[: self._offered]
        chips = [chip(one.name, partial(self._seat, one), self._is_chosen(one)) for one in shown]
        if hidden := len(lineups) - len(shown):
            more = _("More groups ({count})").format(count=hidden)
            chips.append(button(more, self._show_all, Tone.PLAIN))
        if lineups:
            empty = partial(self._seat, None) if self._seating.places else None
            # Translators: a button that empties the table, to seat other people.
            chips.append(button(_("Other players"), empty))
        too_many = _("{name} has more than ten players. Tap those who are playing.")
        large = (one for one in lineups if self._is_chosen(one) and not one.fits)
        said = [remark(too_many.format(name=one.name)) for one in large]
        return column([flow(chips, 6), *said], key="lineups") if chips else None

    def _all(self) -> list[Lineup]:
        roster, last = self._ui.stored.roster, self._seating.last
        seats = dict.fromkeys(map(roster.person, last.seats if last else ()))
        # Translators: the players of the last game.
        named: list[tuple[str | None, str, tuple[str, ...]]] = [(None, _("Last time"), (*seats,))]
        named += [(group.id, group.name, roster.members(group)) for group in roster.groups_by_name]
        lineups = []
        for group_id, name, people in named:
            known = filter(None, map(roster.players.get, people))
            if players := [player for player in known if not player.removed]:
                lineups.append(Lineup(group_id, name, players))
        return lineups

    def _is_chosen(self, lineup: Lineup) -> bool:
        if self._chosen is None or self._chosen.group_id != lineup.group_id:
            return False
        return not lineup.fits or self._is_seated(lineup)

    def _is_seated(self, lineup: Lineup) -> bool:
        return {one.id for one in self._seating.players} == {one.id for one in lineup.players}

    def _seat(self, lineup: Lineup | None) -> None:
        """A group that is too large for one table has its players offered one by one instead."""
        self._chosen = lineup
        players = lineup.players if lineup else []
        self._seating.seat_only(players if self.has_seated else [])
        self._seating.picker.start_again(players)

    def _show_all(self) -> None:
        self._offered = None
