"""The list of groups, and the form that makes, changes or deletes one."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.setup.form import Form
from dos_app.session import groups
from dos_app.session.players import most_recent
from dos_app.ui.frame.layout import empty_state, frame, header
from dos_app.ui.frame.undo import undo_buttons
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import CENTER, flow, heading, icon, remark
from dos_app.ui.widgets.buttons import Tone, big_button, button, chip, icon_button, menu_row
from dos_app.ui.widgets.field import Field, ShownAtField
from dos_app.ui.widgets.look import colors
from dos_app.ui.widgets.people import avatar, side_avatar
from dos_app.words.groups import how_games_count, some_names, usual_names
from dos_rules.scoring import PlayerId
from dos_storage.model.change import Edit
from dos_storage.model.ids import new_id
from dos_storage.model.players import Group

FIRST_OFFERED = 24


class Groups(Screen):
    """The screen that lists the groups. Tapping one opens its form."""

    has_undo = True

    def draw(self) -> ft.Control:
        ui = self.ui
        top = header(_("Groups"), back=ui.nav.back, actions=undo_buttons(ui))
        about = _("A group seats its players with one tap, and has a ranking of its own.")
        rows = [self._row(group) for group in self.stored.roster.groups_by_name]
        body = rows or [empty_state(ft.Icons.GROUPS_OUTLINED, _("No groups yet"), about)]
        new = big_button(_("New group"), lambda: ui.nav.open(EditGroup(ui)))
        return frame(ui, top, body, [new] if ui.can_score else [])

    def _row(self, group: Group) -> ft.Control:
        ui, roster = self.ui, self.stored.roster
        members = roster.members(group)
        faces = side_avatar([roster.token(member) for member in members[:4]], 44)
        names = some_names(members, roster)
        return menu_row(
            faces,
            group.name,
            lambda: ui.nav.open(EditGroup(ui, group)),
            names,
            label=f"{group.name}: {names}",
            key=group.id,
        )


class EditGroup(Form):
    """The form for one group's name and players."""

    full = True

    def __init__(
        self,
        ui: Ui,
        group: Group | None = None,
        players: Sequence[PlayerId] = (),
        saved: Callable[[str], object] | None = None,
    ) -> None:
        """A new group begins with these `players`. `saved` is told the group's id."""
        super().__init__(ui)
        self._id = group.id if group else new_id("group")
        self._is_new, self._saved = group is None, saved
        self._first_name, self._first_players = group.name if group else "", tuple(players)
        self._name = Field(self._first_name)
        # Only the taps are kept, so that what another phone changes meanwhile is not overwritten.
        self._tapped: dict[PlayerId, bool] = {}
        self._first_offered = [*self._members(), *most_recent(ui.stored)]
        self._shows_all = False
        self._refused_names = 0

    @property
    def gone(self) -> bool:
        return not self._is_new and self._id not in self.stored.roster.groups

    def why_gone(self) -> str:
        return _("That group has been deleted.")

    @property
    def is_edited(self) -> bool:
        return self._name.value != self._first_name or bool(self._tapped)

    def draw(self) -> ft.Control:
        ui, roster, members = self.ui, self.stored.roster, self._members()
        delete = icon_button(ft.Icons.DELETE_OUTLINE, _("Delete group"), self._delete)
        title = _("New group") if self._is_new else _("Change the group")
        top = header(title, back=ui.nav.back, actions=[] if self._is_new else [delete])
        free = [name for name in usual_names() if self._is_new and not roster.group_named(name)]
        names = [button(name, partial(self._name.set, name)) for name in free]
        chips = self._chips(members)
        body = [
            ft.Container(height=2),  # room for the field's floating label
            self._name.draw(_("Group's name"), capitalization=ft.TextCapitalization.SENTENCES),
            flow(names, 6) if names else None,
            heading(_("Who is in it? ({count})").format(count=len(members))),
            flow(chips, 6) if chips else remark(_("Players appear here after their first game.")),
            remark(how_games_count()),
        ]
        foot = [big_button(_("Save group"), self._save)]
        # A refused name scrolls to the top, or its error could be out of sight above the players.
        return frame(ui, top, body, foot, again=self._refused_names)

    def _players(self) -> tuple[PlayerId, ...]:
        """A member keeps the id under which they joined, in case a merge is taken back."""
        roster = self.stored.roster
        group = roster.groups.get(self._id)
        before = group.players if group else self._first_players
        kept = [p for p in before if self._tapped.get(roster.person(p), True)]
        added = [player for player, is_in in self._tapped.items() if is_in]
        return tuple(player for player in (*kept, *added) if player in roster.players)

    def _members(self) -> list[PlayerId]:
        return list(dict.fromkeys(map(self.stored.roster.person, self._players())))

    def _chips(self, members: list[PlayerId]) -> list[ft.Control]:
        roster = self.stored.roster
        listed = [player.id for player in roster.listed]
        offered = {*listed, *members, *self._tapped}.intersection(roster.labels)
        ordered = dict.fromkeys([*self._first_offered, *listed, *members, *self._tapped])
        everyone = [player for player in ordered if player in offered]
        shown = everyone if self._shows_all else everyone[:FIRST_OFFERED]
        shown = list(dict.fromkeys([*shown, *members]))
        chips = [self._chip(player, player in members) for player in shown]
        if hidden := len(everyone) - len(shown):
            more = _("Show more ({count})").format(count=hidden)
            chips.append(button(more, self._show_all, Tone.PLAIN))
        return chips

    def _chip(self, player: PlayerId, is_in: bool) -> ft.Control:
        roster = self.stored.roster
        # The tick takes the face's place, so that no chip moves under the finger.
        tick = icon(ft.Icons.CHECK, colors().on_accent, 18)
        picture = tick if is_in else avatar(roster.token(player), 24)
        return chip(
            roster.label(player),
            partial(self._toggle, player),
            is_in,
            symbol=None,
            picture=ft.Container(picture, width=24, height=24, alignment=CENTER),
            label=roster.label(player),
            padding=ft.Padding(10, 10, 14, 10),
        )

    def _toggle(self, player: PlayerId) -> None:
        if self._tapped.pop(player, None) is None:
            self._tapped[player] = player not in self._members()

    def _show_all(self) -> None:
        self._shows_all = True

    def _save(self) -> None:
        roster = self.stored.roster
        if (old := roster.groups.get(self._id)) and self._name.value == self._first_name:
            name = old.name
        else:
            try:
                name = self._name.read(partial(groups.free_name, roster, self._id))
            except ShownAtField:
                self._refused_names += 1
                raise
        change = self.ui.apply(groups.save, Group(self._id, name, self._players()))
        self._close(change, _("Saved the group {name}.").format(name=name))
        if self._saved:
            self._saved(self._id)

    def _delete(self) -> None:
        said = _("Deleted the group {name}. Its players and games stay.")
        self._close(self.ui.apply(groups.delete, self._id), said.format(name=self._first_name))

    def _close(self, change: Edit, said: str) -> None:
        self.ui.nav.close(self)
        if change.step:
            self.ui.messages.say(said, step=change.step)
